"""The error that is worded for whoever hosts the bot, as a `Refusal` is for a player."""


class HostError(Exception):
    """Something that stops a `babcom` command. Its message is one line that says what to do."""


class TokenRejected(HostError):
    """Discord does not know the bot's token."""
