"""What a dice roller cannot do: exact odds, an autopilot and simulation."""
