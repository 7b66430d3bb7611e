"""The tactical picture. It is drawn large and bold, since a phone shows it a third the size."""
