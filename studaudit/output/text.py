"""Names and chat are untrusted, and must stay text wherever they are written."""

import re

# Control characters, line separators, and the marks that reverse the direction of writing.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line that a terminal will show and not obey."""
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\t", " "))


def spreadsheet_safe(text: str) -> str:
    """A CSV cell that a spreadsheet will not take for a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def counted(count: int, noun: str) -> str:
    """`1 hand`, `1,200 hands`"""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
