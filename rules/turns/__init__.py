"""Running the game: who is due, the call, and the moves that hand a go to Babcom."""
