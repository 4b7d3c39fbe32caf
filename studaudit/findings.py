"""A finding: one fault, with the place where it shows."""

from typing import Literal, NamedTuple

from studaudit.money import Money

Severity = Literal["error", "warning"]

# Each is explained beside its check. The names are here so that a rules file can be read alone.
FAMILIES = {
    "ante": ("ante-missing", "ante-amount"),
    "bring-in": ("bring-in-player", "bring-in-amount", "bring-in-missing"),
    "order": ("first-to-act", "out-of-turn", "dead-hand", "round-unfinished"),
    "bet sizing": (
        "bet-size",
        "call-amount",
        "raise-cap",
        "raise-not-reopened",
        "check-facing-bet",
        "over-stack",
    ),
    "showdown": ("showdown-order", "hand-misdescribed"),
    "cards": ("duplicate-card", "card-changed", "card-count", "community-card"),
    "money": ("wrong-winner", "payout-amount", "odd-chip", "uncalled-bet", "pot-total", "rake"),
    "record": ("unreadable-hand", "unknown-line", "incomplete-hand", "ambiguous-date"),
    "across hands": ("duplicate-hand", "conflicting-copy", "stack-continuity"),
}
CODE_NAMES = tuple(code for codes in FAMILIES.values() for code in codes)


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
