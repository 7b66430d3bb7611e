"""Babcom on Discord: slash commands, replies, the board and the store."""
