"""KingsClub. Every amount is a street total, and the summary's nets record the payout."""

import re

from studaudit.events import Event, Habits
from studaudit.money import Money
from studaudit.reading.fields import FIELDS
from studaudit.reading.late_markers import LateMarkers
from studaudit.reading.lines import Line
from studaudit.reading.payouts import pay_by_summary

_TOURNAMENT_TABLE = re.compile(r"T(\d+) \[\d+\]")


class KingsClub(LateMarkers):
    site = "kingsclub"
    grammar = "kingsclub"
    habits = Habits(uncalled="silent", lists_showdown=False, orders_showdown=False)
    opening = r"#\d+:[ \xa0]+(?:No[ \xa0]|Pot[ \xa0])?Limit[ \xa0]"
    fields = FIELDS | {"lost": bool}
    closing = frozenset({"collect"})

    _payouts: list[Event]

    def begin(self) -> None:
        self.hand.currency, self.hand.rake, self._payouts = "USD", 0, []

    def on_table(self, line: Line, number: int) -> None:
        self.note(line, number)
        if table := _TOURNAMENT_TABLE.fullmatch(line.facts["table_name"]):
            self.hand.tournament_id = table[1]

    def on_summary_seat(self, line: Line, number: int) -> None:
        assert line.player is not None
        player = self.names[line.player]
        net = (line.amount or 0) * (-1 if "lost" in line.facts else 1)
        if (payout := net + _matched(self.hand.events, player)) > 0:
            self._payouts.append(Event(number, self.street, player, "collect", payout))

    def finish(self) -> None:
        super().finish()
        pay_by_summary(self.hand, self._payouts)


def _matched(events: list[Event], player: str) -> Money:
    """The player's ante and bets, less what no one else matched."""
    rounds: dict[int, dict[str | None, Money]] = {}
    for event in events:
        if event.kind == "ante":
            rounds.setdefault(0, {})[event.player] = event.amount or 0
        elif event.total is not None:
            rounds.setdefault(event.street, {})[event.player] = event.total
    return sum(
        min(totals.pop(player, 0), max(totals.values(), default=0)) for totals in rounds.values()
    )
