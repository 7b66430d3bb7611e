"""What a fleet battle stores: ships, their weapons, and all else that is in the battle."""
