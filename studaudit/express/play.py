"""The state of a hand in the fast lane."""

from itertools import chain
from typing import Any

from studaudit.cards import Card, Cards
from studaudit.engine.players import Player, seated
from studaudit.events import Event, Hand, Kind
from studaudit.games import GAMES
from studaudit.money import Money
from studaudit.profiles import Rules

END = Event(0, 0, None, "kill")  # follows the last event, and fits nowhere


class Unusual(Exception):
    """This hand is for the referee."""


class Play:
    def __init__(self, hand: Hand, rules: Rules) -> None:
        self.hand, self.rules = hand, rules
        self.game = GAMES[str(hand.game)]
        self.events = chain(hand.events, [END])
        self.street = self.game.first_street
        self.players = seated(sorted(hand.seats), self.game)
        self.by_name: dict[str | None, Player] = {player.name: player for player in self.players}
        self.live: list[Player] = []
        self.active: list[Player] = []  # live, and not all-in
        self.pot: Money = 0
        self.ante: Money = 0
        self.bring_in: Money | None = None
        self.opener: Player | None = None  # of the latest round
        self.aggressor: Player | None = None
        self.community: Cards = ()
        self.seen: list[Card] = []
        self.steps: list[tuple[Any, ...]] = []  # each with the fields of the engine's `Step`
        self.turns: dict[int, list[tuple[Player, Kind]]] = {}  # by street
        self.passed: set[str] = set()
        self.unchecked: dict[str, str] = {}
