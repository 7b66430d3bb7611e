"""The wording of firefights."""
