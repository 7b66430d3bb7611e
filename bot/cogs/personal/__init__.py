"""The commands of firefights."""
