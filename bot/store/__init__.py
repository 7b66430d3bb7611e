"""SQLite: the schema and its migrations, and each channel's records and history."""
