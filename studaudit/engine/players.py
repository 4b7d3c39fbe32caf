"""The players of a hand, and the way round the table."""

from studaudit.cards import UNKNOWN, Card, Cards
from studaudit.events import Event, Hand
from studaudit.games import Game
from studaudit.money import Money

DEEP: Money = 10**30  # the chips of a player whose stack is not known


class Player:
    # Defaults are on the class, since a hand touches few of them and there are millions of hands.
    dealt_in = True
    ante: Money | None = None
    put_in: Money = 0
    all_in = False
    all_in_street = 0  # 0 for the ante
    folded = False
    folded_street: int | None = None
    left_at = 0  # the line of the fold or muck
    reported = False  # their dead hand has been noted once
    ghost = False  # played on with a dead hand: no turn is owed to them or asked of them

    # In the current round
    bet: Money = 0
    slip: Money = 0  # how far a wrong call fell short; it counts as matched
    acted = -1  # the ladder's level when they last acted
    excused = False  # was skipped, and may still act

    last_dealt = 0  # the street
    revealed: Cards = ()  # known to be theirs, but not from which street
    shown: Cards | None = None
    shown_street = 0
    mucked = False

    won: Money | None = 0
    due: Money | None = None

    def __init__(self, name: str, seat: int, stack: Money | None, game: Game) -> None:
        self.name = name
        self.seat = seat
        self.stack = stack
        self.chips = DEEP if stack is None else stack
        self.cards: list[Card] = [UNKNOWN] * game.last_street  # in dealing order
        self.paid: dict[int, Money] = {}  # by street, without the ante

    def __repr__(self) -> str:
        return f"Player({self.name!r})"

    @property
    def has_known_stack(self) -> bool:
        return self.chips < DEEP // 2

    @property
    def net(self) -> Money | None:
        return None if self.won is None else self.won - self.put_in

    def known_cards(self) -> Cards:
        return (*[card for card in self.cards if card != UNKNOWN], *self.revealed)

    def holding(self, game: Game, street: int) -> list[Card]:
        """The cards held on a street. Revealed cards fill the gaps, the down cards first."""
        cards = self.cards[: self.folded_street or street]
        if self.revealed:
            gaps = [place for place, card in enumerate(cards) if card == UNKNOWN]
            gaps.sort(key=lambda place: game.hole_cards <= place < game.last_upcard)
            for place, card in zip(gaps, self.revealed, strict=False):
                cards[place] = card
            cards += self.revealed[len(gaps) :]
        return cards


def seat_players(hand: Hand, game: Game) -> list[Player]:
    """Those dealt in, clockwise. A listed player who neither antes nor gets cards is not."""
    seats = sorted(hand.seats)
    if not hand.habits.lists_players:
        present = _dealt_in(hand.events, game.first_street, hand.habits.lists_upcards)
        seats = [seat for seat in seats if seat.player in present]
    return [Player(seat.player, seat.number, seat.stack, game) for seat in seats]


def _dealt_in(events: list[Event], first_street: int, lists_upcards: bool) -> set[str | None]:
    present = set()
    for event in events:
        if event.street > first_street:
            break
        # Where deals are not listed, a player who acts must have had cards.
        if event.kind in ("ante", "deal") or not lists_upcards:
            present.add(event.player)
    return present


def clockwise(players: list[Player], first: Player) -> list[Player]:
    """`players`, who are in seat order, starting from the seat of `first`."""
    for place, player in enumerate(players):
        if player.seat >= first.seat:
            return players[place:] + players[:place]
    return players[:]
