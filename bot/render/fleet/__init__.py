"""The wording of fleet battles."""
