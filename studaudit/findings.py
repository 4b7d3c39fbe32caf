"""A finding: one fault, with the place where it shows."""

from typing import Literal, NamedTuple

from studaudit.money import Money

Severity = Literal["error", "warning"]


class Finding(NamedTuple):
    code: str
    line: int
    message: str
    street: int | None = None
    player: str | None = None  # who acted, or was paid, wrongly
    expected: str | None = None
    actual: str | None = None
    amount: Money | None = None  # the money at issue
    setting: str | None = None  # the house-rule key on which the finding rests
    severity: Severity = "error"  # the referee sets it, from the code and the profile
    column: int | None = None  # from 1, where a line could not be read
