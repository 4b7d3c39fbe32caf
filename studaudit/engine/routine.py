"""Short cuts for runs of events that go by the book, which most do.

Each plays from `start` for as long as it can, and gives the position at which it stopped. It
writes down what `Replay` would, with fewer questions. A thorough replay takes none of them, and
a test holds the two ways to the same results.
"""

from studaudit.cards import UNKNOWN
from studaudit.engine.betting import Round
from studaudit.engine.record import Ante, Standing, Step, Turn
from studaudit.engine.table import Table

_new = tuple.__new__  # a NamedTuple's own constructor takes twice as long
_RISES = frozenset({"bet", "complete", "raise"})


def post_antes(table: Table) -> int:
    """Stated antes that leave their players with chips."""
    find, steps, antes = table.by_name.get, table.steps, table.antes
    for line, street, name, kind, amount, _, _, all_in, _, _ in table.hand.events:
        player = find(name)
        if kind != "ante" or all_in or not (amount and player) or street != table.street:
            break
        if player.put_in or amount >= (chips := player.chips):
            break
        player.chips = chips - amount
        player.put_in = player.ante = amount
        table.pot += amount
        step = _new(Step, (line, street, name, kind, amount, None, (), False, table.pot, True))
        steps.append(step)
        antes.append(_new(Ante, (step, player, chips)))
    return len(steps)


def deal_cards(table: Table, start: int) -> int:
    """One fresh card each to live players, whose earlier cards are repeated rightly, if at all."""
    find, seen, steps, pot, now = (
        table.by_name.get,
        table.deck.seen,
        table.steps,
        table.pot,
        table.street,
    )
    before, place = len(steps), now - 1
    for event in table.hand.events[start:]:
        line, street, name, kind, _, _, cards, _, held, _ = event
        player = find(name)
        if kind != "deal" or not player or player.folded or len(cards) != 1:
            break
        if (
            street != now
            or player.last_dealt == now
            or (card := cards[0]) in seen
            or card == UNKNOWN
        ):
            break
        if held:
            if [*held] != player.cards[place - len(held) : place]:
                break
            table.deck.compared = True
        seen[card], player.cards[place], player.last_dealt = event, card, now
        steps.append(_new(Step, (line, now, name, kind, None, None, cards, False, pot, False)))
    return start + len(steps) - before


def take_turns(table: Table, round: Round, start: int) -> int:
    """Folds, checks, exact calls and regular limit raises, by the players who are due."""
    ladder, steps, turns, kinds = round.ladder, table.steps, round.turns, table.routine
    before, pending, now = len(steps), round.pending, round.street
    for line, street, name, verb, amount, total, cards, all_in, _, _ in table.hand.events[start:]:
        if not pending or name != (player := pending[0]).name or cards or all_in or street != now:
            break
        kind, chips, owed, stated = verb, player.chips, ladder.bet - player.bet, True
        if verb == "call":
            if amount != owed or total is not None or not 0 < owed < chips:
                break
            del pending[0]
        elif verb == "fold" or (verb == "check" and not owed):
            if amount is not None or total is not None:
                break
            amount, stated = 0, False
            del pending[0]
            if verb == "fold":
                table.fold(player, line)
                round.leave(player)
                pending = round.pending
        elif verb in _RISES and table.has_stated_limits and (due := round.regular_raise(player)):
            total = player.bet + amount if total is None and amount else total
            if total != due or (amount := due - player.bet) >= chips:
                break
            kind = "raise" if ladder.bets else "complete" if owed else "bet"
            pending = round.raise_regularly(player, due)
        else:
            break
        if amount:
            player.chips = chips - amount
            player.bet += amount
            player.put_in += amount
            table.pot += amount
        player.acted = ladder.level
        standing: Standing = "in-turn" if round.opener else "opening"
        step = _new(Step, (line, now, name, kind, amount, player.bet, (), False, table.pot, stated))
        turn = _new(Turn, (step, player, verb, standing, player, (owed,), chips, None))
        steps.append(step)
        turns.append(turn)
        kinds.add(kind)
        if not round.opener:
            round.opener = player
            round.notable.append(turn)
    return start + len(steps) - before
