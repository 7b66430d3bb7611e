"""A campaign's admin commands. The moves of player characters are in `rules/campaign/`."""
