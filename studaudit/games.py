"""The stud games. A game is a row of data."""

from dataclasses import dataclass
from typing import Literal

Betting = Literal["limit", "spread-limit", "pot-limit", "no-limit"]
Ranking = Literal["high", "ace-to-five", "eight-or-better", "deuce-to-seven"]

BETTINGS: tuple[Betting, ...] = ("limit", "spread-limit", "pot-limit", "no-limit")


@dataclass(frozen=True, slots=True)
class Game:
    """A street is named by the number of cards that each player holds on it."""

    name: str
    title: str
    first_street: int
    last_street: int
    last_upcard: int  # the street on which the last face-up card comes
    bring_in: Literal["lowest", "highest", "highest-ace-low"]
    board: Ranking  # whose board opens the later streets
    halves: tuple[Ranking, ...]  # the pot is split among these

    @property
    def hole_cards(self) -> int:
        """The down cards dealt before the door card."""
        return self.first_street - 1


GAMES = {
    game.name: game
    for game in (
        Game("stud", "seven-card stud", 3, 7, 6, "lowest", "high", ("high",)),
        Game("stud8", "stud high-low", 3, 7, 6, "lowest", "high", ("high", "eight-or-better")),
        Game(
            "stud-hilo-nq",
            "stud high-low with no qualifier",
            3,
            7,
            6,
            "highest",
            "ace-to-five",
            ("high", "ace-to-five"),
        ),
        Game("razz", "razz", 3, 7, 6, "highest-ace-low", "ace-to-five", ("ace-to-five",)),
        Game(
            "razz27",
            "deuce-to-seven razz",
            3,
            7,
            6,
            "highest",
            "deuce-to-seven",
            ("deuce-to-seven",),
        ),
        Game("stud5", "five-card stud", 2, 5, 5, "lowest", "high", ("high",)),
    )
}

_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}


def street_name(street: int) -> str:
    return f"{_ORDINALS[street]} street"
