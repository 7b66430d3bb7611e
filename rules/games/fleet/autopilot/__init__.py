"""What the autopilot does with a fleet: its courses, its other orders, and when it gives up."""
