"""Users' files: homebrew, rosters and exported encounters. Readers refuse, and name the place."""
