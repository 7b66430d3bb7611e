"""What the table does with its store: playing an order, history, encounters, homebrew."""
