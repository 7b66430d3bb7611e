"""Commands that work on the store and not on a game: start, undo, import, help and the like."""
