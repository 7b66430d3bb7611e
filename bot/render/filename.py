"""Naming an attachment."""

import re
import unicodedata


def file_name(title: str, ending: str) -> str:
    """Discord keeps only ASCII letters, figures and a few marks in a file's name."""
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return f"{'-'.join(re.findall('[a-z0-9]+', letters.lower())) or 'babcom'}.{ending}"
