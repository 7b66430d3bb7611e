"""The wording of fighter combat."""
