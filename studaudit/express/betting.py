"""A betting round that goes by the book."""

from studaudit.cards import rank
from studaudit.checks import money, order, sizing
from studaudit.engine import openers
from studaudit.engine.players import Player, clockwise
from studaudit.events import Event
from studaudit.express.play import Play, Unusual
from studaudit.money import Money

_RISES = frozenset({"bet", "complete", "raise"})
_SIZE_CODES = (sizing.BET_SIZE, sizing.RAISE_CAP, sizing.NOT_REOPENED)


def bet_round(play: Play, event: Event) -> Event:
    hand, now, active, steps, pot = play.hand, play.street, play.active, play.steps, play.pot
    number, events, passed = now - play.game.first_street, play.events, play.passed
    if not (hand.small_bet and hand.big_bet):
        raise Unusual
    unit = hand.small_bet if number < 2 else hand.big_bet
    play.opener, play.aggressor = _opener(play, event), None
    pending = clockwise(active, play.opener)
    turns = play.turns[now] = []
    bet = bets = matched = 0  # `matched` is the second-highest total
    for player in pending:
        player.bet = 0
    while pending:
        player = pending.pop(0)
        line, street, name, kind, amount, total, shown, all_in, _, _ = event
        if name != player.name or street != now or shown:
            raise Unusual
        if kind == "fold" or kind == "check":
            if amount is not None or total is not None or all_in or not (bet or number):
                raise Unusual
            if kind == "fold":
                player.folded, player.folded_street = True, now
                play.live.remove(player)
                active.remove(player)
            elif bet:
                raise Unusual
            else:
                passed.add(sizing.CHECK_FACING_BET)
            steps.append((line, now, name, kind, 0, player.bet, (), False, pot, False))
        else:
            chips = player.chips - player.put_in
            if total is None:
                total = player.bet + (amount or 0)
            elif kind not in _RISES:
                raise Unusual
            amount = total - player.bet
            if not 0 < amount < chips or all_in:
                if amount != chips:
                    raise Unusual
                player.all_in = all_in = True
            if kind == "call" and (total == bet or (total < bet and all_in)):
                passed.add(sizing.CALL_AMOUNT)
                matched = total if total > matched else matched
            elif kind == "bring-in" and not (number or bet or all_in) and total < unit:
                play.bring_in = bet = total
            elif kind in _RISES and bets <= play.rules.raises:
                kind = "raise" if bets else "complete" if bet else "bet"
                full = bet if bets else 0
                if total == full + unit:
                    bets += 1
                elif all_in and bet < total < full + unit and (bet or number):
                    bets = play.rules.raises + 1  # who may raise after this is for the referee
                elif number == 1 and total == full + hand.big_bet and _has_open_pair(play):
                    unit, bets = hand.big_bet, bets + 1
                else:
                    raise Unusual
                passed.update(_SIZE_CODES[:1] if kind == "bet" else _SIZE_CODES)
                matched, bet, play.aggressor = bet, total, player
                pending = clockwise(active, player)[1:]
            else:
                raise Unusual
            player.bet = total
            player.put_in += amount
            pot += amount
            if all_in:
                active.remove(player)
            steps.append((line, now, name, kind, amount, total, (), all_in, pot, True))
        turns.append((player, kind))
        event = next(events)
        if len(active) == 1 and active[0].bet == bet:
            break
    play.pot = pot
    return event if matched == bet else _give_back(play, event, bet - matched)


def _opener(play: Play, event: Event) -> Player:
    game, live, player = play.game, play.live, play.by_name.get(event.player)
    if play.opener is None:
        opening = openers.bring_in(live, game)
    else:
        shared = bool(play.community)
        opening = openers.later_street(live, game, play.rules, play.street, [play.opener], shared)
        play.passed.add(order.FIRST_TO_ACT)
    if player is None or player not in opening.players:
        raise Unusual
    return player


def _has_open_pair(play: Play) -> bool:
    rules, door = play.rules, play.game.hole_cards
    is_allowed = play.game.name in rules.open_pair and rules.open_pair_by == "anyone"
    return is_allowed and any(rank(p.cards[door]) == rank(p.cards[door + 1]) for p in play.live)


def _give_back(play: Play, event: Event, uncalled: Money) -> Event:
    bettor = play.aggressor or play.opener
    if not bettor or event[1:5] != (play.street, bettor.name, "return", uncalled):
        raise Unusual
    bettor.put_in -= uncalled
    play.pot -= uncalled
    play.steps.append((*event[:5], None, (), False, play.pot, True))
    play.passed.add(money.UNCALLED)
    return next(play.events)
