"""The commands of fighter combat."""
