"""The games that Babcom runs, with no Discord, SQL, clock or global randomness."""
