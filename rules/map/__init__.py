"""The map: placing units, moving them, and the standing orders that they follow."""
