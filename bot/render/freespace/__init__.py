"""The wording of the Freespace conversion."""
