"""The uncalled bet, the showdown and the payout of a hand that goes by the book."""

from studaudit.cards import UNKNOWN
from studaudit.checks import bring_in, cards, money, record, showdown, sizing
from studaudit.engine.players import Player, clockwise
from studaudit.events import Event
from studaudit.express.play import Play, Unusual
from studaudit.games import Ranking
from studaudit.money import Money
from studaudit.ranking import EVALUATORS

_ALWAYS_PASSED = (
    *(money.POT_TOTAL, money.WRONG_WINNER, money.PAYOUT_AMOUNT),
    *(record.UNREADABLE, record.UNKNOWN_LINE, record.INCOMPLETE),
)


def end(play: Play, events: list[Event]) -> None:
    hand = play.hand
    if len(play.live) == 1:
        events = _give_back(play, events)
    heard = _hear(play, events)
    if hand.rake is None or hand.pot != play.pot or hand.rake >= play.pot:
        raise Unusual
    if len(set(play.seen)) < len(play.seen):
        raise Unusual
    if len(play.live) > 1:
        _check_order(play, heard)
    dues = _dues(play, play.pot - hand.rake)
    for player in play.players:
        if player.won != (due := dues.get(player, 0)):
            raise Unusual
        player.due = due
    _note_verdicts(play)


def _give_back(play: Play, events: list[Event]) -> list[Event]:
    """Gives the events that are left."""
    (winner,) = play.live
    others = [player.bet for player, _ in play.turns[play.street] if player is not winner]
    if not (uncalled := winner.bet - max(others)):
        return events
    if not events or events[0][1:5] != (play.street, winner.name, "return", uncalled):
        raise Unusual
    winner.put_in -= uncalled
    play.pot -= uncalled
    play.steps.append((*events[0][:5], None, (), False, play.pot, True))
    play.passed.add(money.UNCALLED)
    return events[1:]


def _hear(play: Play, events: list[Event]) -> list[Player]:
    """Follow the showdown and the payments. Gives the players as they showed or mucked."""
    heard: list[Player] = []
    for event in events:
        line, street, name, kind, amount, _, held, _, _, _ = event
        if kind == "showdown":
            continue
        player = play.by_name.get(name)
        if player is None or player.folded or street != play.street:
            raise Unusual
        if kind == "collect" and amount:
            player.won = (player.won or 0) + amount
            play.steps.append((line, street, name, kind, amount, None, (), False, play.pot, True))
        elif kind == "reveal" and player in heard:
            if held != player.shown:
                _turn_up(play, player, event)
        elif kind == ("show" if held else "muck") and play.live[1:] and player not in heard:
            heard.append(player)
            if held:
                _show(play, player, event)
            play.steps.append((line, street, name, kind, None, None, held, False, play.pot, False))
        else:
            raise Unusual
    return heard


def _turn_up(play: Play, player: Player, event: Event) -> None:
    dealt = player.known_cards()
    new = tuple([card for card in event.cards if card not in dealt])
    if not len(event.cards) == len({*event.cards}) == len(dealt) + len(new) == play.street:
        raise Unusual
    if UNKNOWN in new:
        raise Unusual
    player.revealed += new
    play.seen += new
    play.passed.add(cards.CHANGED)


def _show(play: Play, player: Player, event: Event) -> None:
    _turn_up(play, player, event)
    player.shown = event.cards
    if claim := event.claim:
        is_read = claim.category is not None or claim.low
        if not is_read or showdown.misdescription(event.cards, claim, play.game.halves):
            raise Unusual
        play.passed.add(showdown.MISDESCRIBED)


def _check_order(play: Play, heard: list[Player]) -> None:
    rule = play.rules.checked_showdown
    if len(heard) < len(play.live) or play.rules.showdown_first != "aggressor":
        raise Unusual
    if first := play.aggressor or {"opener": play.opener, "lowest-seat": play.live[0]}.get(rule):
        if heard != clockwise(play.live, first):
            raise Unusual
        play.passed.add(showdown.ORDER)
    else:
        play.unchecked[showdown.ORDER] = showdown.no_known_order("checked_showdown")


def _dues(play: Play, net: Money) -> dict[Player, Money]:
    claimants = [player for player in play.live if player.shown] if play.live[1:] else play.live
    if len(claimants) == 1:
        return {claimants[0]: net}
    winners = [_best(claimants, ranking) for ranking in play.game.halves]
    high, low = winners[0], winners[1] if winners[1:] else None
    if high is None:
        raise Unusual
    if low is None:
        return {high: net}
    hand = play.hand
    amounts = (net, play.pot, play.ante, play.bring_in, hand.small_bet, hand.big_bet)
    is_whole = hand.currency == "chips"
    if hand.chip or play.rules.chip or (is_whole and any(a % 100 for a in amounts if a)):
        raise Unusual
    half = net // 200 * 100 if is_whole else net // 2
    if net != 2 * half:
        play.passed.add(money.ODD_CHIP)
    return {high: net} if high is low else {high: net - half, low: half}


def _best(claimants: list[Player], ranking: Ranking) -> Player | None:
    values = [EVALUATORS[ranking](player.shown or ()) for player in claimants]
    best = (max if ranking == "high" else min)(filter(None, values), default=None)
    if best is not None and values.count(best) > 1:
        raise Unusual
    return None if best is None else claimants[values.index(best)]


def _note_verdicts(play: Play) -> None:
    play.passed.update(_ALWAYS_PASSED)
    for kind in {turn[1] for turns in play.turns.values() for turn in turns}:
        play.passed.update(sizing.PASSED_BY_THE_BOOK.get(kind, ()))
    if play.bring_in:
        play.unchecked[bring_in.AMOUNT] = bring_in.NOT_STATED
    else:
        play.passed.add(bring_in.AMOUNT)
