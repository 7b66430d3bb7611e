"""Each game's actions and timers."""
