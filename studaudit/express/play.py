"""The antes, the deal and the betting of a hand that goes by the book."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from studaudit.cards import UNKNOWN, Card, rank
from studaudit.checks import ante, bring_in, cards, order, sizing
from studaudit.engine import openers
from studaudit.engine.players import Player, clockwise, seated
from studaudit.events import Event, Hand, Kind
from studaudit.games import GAMES, Game
from studaudit.money import Money
from studaudit.profiles import Rules

_END = Event(0, 0, None, "kill")
_RISES = frozenset({"bet", "complete", "raise"})
_DEEPEST = 10**16  # keeps any pot within what the tables hold
_ALWAYS_PASSED = frozenset(
    (
        *(ante.MISSING, ante.AMOUNT, bring_in.PLAYER, bring_in.MISSING, sizing.OVER_STACK),
        *(order.OUT_OF_TURN, order.DEAD_HAND, order.UNFINISHED, cards.DUPLICATE, cards.COUNT),
    )
)


class Unusual(Exception):
    """This hand is for the referee."""


@dataclass(slots=True)
class Play:
    hand: Hand
    rules: Rules
    game: Game
    players: list[Player]
    live: list[Player]
    by_name: dict[str | None, Player]
    steps: list[tuple[Any, ...]]  # each with the fields of the engine's `Step`
    turns: dict[int, list[tuple[Player, Kind]]]  # by street
    seen: list[Card]
    passed: set[str]
    unchecked: dict[str, str]
    street: int
    pot: Money = 0
    ante: Money = 0
    bring_in: Money | None = None
    opener: Player | None = None  # of the latest round
    aggressor: Player | None = None


def play(hand: Hand, rules: Rules) -> tuple[Play, list[Event]]:
    """Gives the hand as it stands when the betting is over, and the events that are left."""
    game = GAMES[str(hand.game)]
    players = seated(sorted(hand.seats), game)
    by_name: dict[str | None, Player] = {player.name: player for player in players}
    state = Play(
        *(hand, rules, game, players, players[:], by_name),
        *([], {}, [], set(_ALWAYS_PASSED), {}, game.first_street),
    )
    events = iter([*hand.events, _END])
    event = _antes(state, events)
    for street in range(game.first_street, game.last_street + 1):
        if event.kind != "street" or event.street != street:
            raise Unusual
        state.street = street
        event = _betting(state, _deal(state, events), events)
        if len(state.live) == 1:
            break
    for player in players:
        if not player.put_in < (player.stack or 0) < _DEEPEST:
            raise Unusual
    return state, [event, *events][:-1]


def _antes(state: Play, events: Iterator[Event]) -> Event:
    event, first = next(events), state.street
    due = event.amount
    if not due or state.hand.ante not in (None, due) or len(state.players) < 2:
        raise Unusual
    for _ in range(len(state.players)):
        line, street, name, kind, amount, _, _, _, _, _ = event
        player = state.by_name.get(name)
        if kind != "ante" or not player or player.put_in or amount != due or street != first:
            raise Unusual
        player.put_in = due
        state.pot += due
        state.steps.append((line, street, name, kind, due, None, (), False, state.pot, True))
        event = next(events)
    state.ante = due
    return event


def _deal(state: Play, events: Iterator[Event]) -> Event:
    """Gives the event after the deal."""
    now, pot, steps, seen, find = (
        state.street,
        state.pot,
        state.steps,
        state.seen,
        state.by_name.get,
    )
    before, place = len(steps), now - 1
    for event in events:
        line, street, name, kind, _, _, new, _, held, _ = event
        if kind != "deal":
            break
        player = find(name)
        if player is None or player.folded or player.last_dealt == now or street != now:
            raise Unusual
        own, player.last_dealt = player.cards, now
        if held and [*held] != own[place - len(held) : place]:
            raise Unusual
        if len(new) == 1:
            own[place] = new[0]
        elif len(new) == now == state.game.first_street:
            own[:now] = new
        else:
            raise Unusual
        if held:
            state.passed.add(cards.CHANGED)
        seen += new
        steps.append((line, now, name, kind, None, None, new, False, pot, False))
    is_short = now <= state.game.last_upcard and len(steps) - before < len(state.live)
    if is_short or UNKNOWN in seen:
        raise Unusual
    return event


def _opener(state: Play, event: Event) -> Player:
    game, street, live, player = (
        state.game,
        state.street,
        state.live,
        state.by_name.get(event.player),
    )
    if state.opener is None:
        opening = openers.bring_in(live, game)
    else:
        opening = openers.later_street(live, game, state.rules, street, [state.opener], False)
        state.passed.add(order.FIRST_TO_ACT)
    if player is None or player not in opening.players:
        raise Unusual
    return player


def _has_open_pair(state: Play) -> bool:
    rules, door = state.rules, state.game.hole_cards
    is_allowed = state.game.name in rules.open_pair and rules.open_pair_by == "anyone"
    return is_allowed and any(rank(p.cards[door]) == rank(p.cards[door + 1]) for p in state.live)


def _betting(state: Play, event: Event, events: Iterator[Event]) -> Event:
    """One round, from its first action. Gives the event after its last."""
    hand, now, live, steps, pot = state.hand, state.street, state.live, state.steps, state.pot
    number = now - state.game.first_street
    if not (hand.small_bet and hand.big_bet):
        raise Unusual
    unit = hand.small_bet if number < 2 else hand.big_bet
    state.opener, state.aggressor = _opener(state, event), None
    pending = clockwise(live, state.opener)
    turns = state.turns[now] = []
    bet = bets = 0
    for player in live:
        player.bet = 0
    while pending and len(live) > 1:
        player = pending.pop(0)
        line, street, name, kind, amount, total, shown, _, _, _ = event
        if name != player.name or street != now or shown:
            raise Unusual
        stated = True
        if kind == "call" and amount == bet - player.bet and amount and total is None:
            pass
        elif kind == "fold" or kind == "check":
            if amount is not None or total is not None or not (bet or number):
                raise Unusual
            amount, stated = 0, False
            if kind == "fold":
                player.folded, player.folded_street = True, now
                live.remove(player)
            elif bet:
                raise Unusual
        elif kind == "bring-in" and not (number or bet) and total is None and amount:
            state.bring_in = bet = amount
        elif kind in _RISES and bets <= state.rules.raises:
            kind = "raise" if bets else "complete" if bet else "bet"
            total = player.bet + (amount or 0) if total is None else total
            full = bet if bets else 0
            if total != full + unit:
                if number != 1 or total != full + hand.big_bet or not _has_open_pair(state):
                    raise Unusual
                unit = hand.big_bet
            bet, bets = total, bets + 1
            amount, state.aggressor, pending = bet - player.bet, player, clockwise(live, player)[1:]
        else:
            raise Unusual
        if amount:
            player.bet = bet
            player.put_in += amount
            pot += amount
        steps.append((line, now, name, kind, amount, player.bet, (), False, pot, stated))
        turns.append((player, kind))
        event = next(events)
    if not number and (state.bring_in or 0) >= unit:
        raise Unusual
    state.pot = pot
    return event
