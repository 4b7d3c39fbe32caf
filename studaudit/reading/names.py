"""Hides players' names from the grammar, since no grammar could tell `Mr folds` from a verb.

Each name becomes one control character, which the terminal PLAYER matches.
"""

import re
from collections.abc import Iterator

from studaudit.reading.lines import Line, LineParser, Misread

MAX_SEATS = 16
MARKS = [chr(0x80 + index) for index in range(MAX_SEATS)]
_NOT_PLAIN = re.compile("[\x80-\x8f\xa0\u2009\u202f]")
_TRIES = 4


def seat_of(mark: str) -> int:
    return ord(mark) - 0x80


def plain(text: str) -> str:
    """Text with ordinary spaces, and nothing that could pass for a hidden name."""
    if text.isascii():
        return text
    return _NOT_PLAIN.sub(lambda match: "\ufffd" if match[0] < "\xa0" else " ", text)


def hide_names(text: str, names: list[str]) -> str:
    """Hide every name at once, the longest first.

    A name such as `2` or `folds` takes too much with it. That line then fails to parse, and
    `parse_with_care` reads it.
    """
    for name in sorted(names, key=len, reverse=True):
        text = text.replace(name, MARKS[names.index(name)])
    return text


def parse_with_care(parser: LineParser, text: str, names: list[str]) -> Line | Misread:
    """Try each name at each place, the longest first. Failing all, the try that got furthest."""
    furthest = Misread(0, "", False)
    for attempt, place, length in _attempts(text, names):
        line = parser.parse(attempt)
        if isinstance(line, Line):
            return line
        column = line.column + (length - 1 if line.column > place + 1 else 0)
        if column > furthest.column:
            furthest = line._replace(column=column)
    return furthest


def _attempts(text: str, names: list[str]) -> Iterator[tuple[str, int, int]]:
    for name in sorted(names, key=len, reverse=True):
        place = -1
        for _ in range(_TRIES):
            if (place := text.find(name, place + 1)) < 0:
                break
            mark = MARKS[names.index(name)]
            yield text[:place] + mark + text[place + len(name) :], place, len(name)
    yield text, 0, 1
