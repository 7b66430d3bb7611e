"""The commands of fleet battles."""
