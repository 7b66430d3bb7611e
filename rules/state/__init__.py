"""Every kind of unit, the encounter that holds them, and what a player may see of it."""
