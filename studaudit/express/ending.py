"""The showdown and the payout of a hand that goes by the book."""

from studaudit.cards import UNKNOWN, Cards
from studaudit.checks import ante, bring_in, cards, money, order, record, showdown, sizing
from studaudit.engine.payout import smallest_chip
from studaudit.engine.players import Player, clockwise
from studaudit.engine.pots import Pot
from studaudit.engine.showdown import showing_order
from studaudit.events import Event
from studaudit.express.play import END, Play, Unusual
from studaudit.games import Ranking
from studaudit.money import Money
from studaudit.ranking import EVALUATORS

_ALWAYS_PASSED = frozenset(
    (
        *(ante.MISSING, ante.AMOUNT, bring_in.PLAYER, bring_in.MISSING, sizing.OVER_STACK),
        *(order.OUT_OF_TURN, order.DEAD_HAND, order.UNFINISHED, cards.DUPLICATE, cards.COUNT),
        *(money.POT_TOTAL, money.WRONG_WINNER, money.PAYOUT_AMOUNT),
        *(record.UNREADABLE, record.UNKNOWN_LINE, record.INCOMPLETE),
    )
)


def end(play: Play, event: Event) -> None:
    hand, heard = play.hand, _hear(play, event)
    if hand.rake is None or hand.pot != play.pot or hand.rake >= play.pot:
        raise Unusual
    seen = set(play.seen)
    if len(seen) < len(play.seen) or UNKNOWN in seen:
        raise Unusual
    for player in play.players:
        player.due = 0
    if len(play.live) == 1:
        play.live[0].due = play.pot - hand.rake
    else:
        pots = _pots(play)
        _check_order(play, heard, pots)
        chip = smallest_chip(hand, play.rules, hand.rake, (step[4] for step in play.steps))
        for pot, net in zip(pots, _after_rake(play, pots, hand.rake), strict=True):
            _award(play, [player for player in pot.players if player.shown], net, chip)
    for player in play.players:
        if player.won != player.due:
            raise Unusual
    play.passed |= _ALWAYS_PASSED
    if play.bring_in:
        play.unchecked[bring_in.AMOUNT] = bring_in.NOT_STATED
    else:
        play.passed.add(bring_in.AMOUNT)


def _hear(play: Play, event: Event) -> list[Player]:
    """Follow the showdown and the payments. Gives the players as they showed or mucked."""
    heard: list[Player] = []
    while event is not END:
        line, street, name, kind, amount, _, held, _, _, _ = event
        player = play.by_name.get(name)
        if kind == "showdown":
            pass
        elif player is None or player.folded or street != play.street:
            raise Unusual
        elif kind == "collect" and amount:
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
        event = next(play.events)
    return heard


def _turn_up(play: Play, player: Player, event: Event) -> Cards:
    """Gives the whole hand, with any community card that the log leaves out."""
    whole = event.cards if len(event.cards) == play.street else event.cards + play.community
    dealt, shown = {*player.cards, *player.revealed} - {UNKNOWN}, {*whole}
    if UNKNOWN in shown or not (dealt <= shown and len(shown) == len(whole) == play.street):
        raise Unusual
    new = tuple([card for card in whole if card not in dealt])
    player.revealed += new
    play.seen += new
    play.passed.add(cards.CHANGED)
    return whole


def _show(play: Play, player: Player, event: Event) -> None:
    player.shown = _turn_up(play, player, event)
    if claim := event.claim:
        is_read = claim.category is not None or claim.low
        if not is_read or showdown.misdescription(player.shown, claim, play.game.halves):
            raise Unusual
        play.passed.add(showdown.MISDESCRIBED)


def _pots(play: Play) -> list[Pot]:
    if len(play.active) == len(play.live):
        return [Pot(play.pot, play.live, {})]
    pots, below = [], 0
    for level in sorted({player.put_in for player in play.live}):
        within = sum([min(player.put_in, level) for player in play.players])
        pots.append(Pot(within - below, [p for p in play.live if p.put_in >= level], {}))
        below = within
    return pots


def _after_rake(play: Play, pots: list[Pot], rake: Money) -> list[Money]:
    """With side pots, the log must say which of them bore the rake."""
    nets = [*play.hand.side_pots] or [pots[0].amount - rake, *(pot.amount for pot in pots[1:])]
    if len(nets) != len(pots) or sum(nets) != play.pot - rake:
        raise Unusual
    if pots[1:] and rake and not play.hand.side_pots:
        raise Unusual
    if pots[1:] and any(net > pot.amount for net, pot in zip(nets, pots, strict=True)):
        raise Unusual
    return nets


def _check_order(play: Play, heard: list[Player], pots: list[Pot]) -> None:
    rules, live = play.rules, play.live
    if len(heard) < len(live) or rules.showdown_first != "aggressor":
        raise Unusual
    if play.street not in play.turns or (play.hand.tournament and len(play.active) < 2):
        return
    unopposed = {"opener": play.opener, "lowest-seat": live[0]}.get(rules.checked_showdown)
    if rules.all_in_showdown == "unchecked" and len(play.active) < len(live):
        play.unchecked[showdown.ORDER] = showdown.NO_ALL_IN_ORDER
    elif not (first := play.aggressor or unopposed):
        play.unchecked[showdown.ORDER] = showdown.no_known_order("checked_showdown")
    elif (len(pots) == 1 and heard == clockwise(live, first)) or all(
        player in showing_order(live, first, heard[:n], pots) for n, player in enumerate(heard)
    ):
        play.passed.add(showdown.ORDER)
    else:
        raise Unusual


def _award(play: Play, claimants: list[Player], net: Money, chip: Money) -> None:
    rankings = play.game.halves
    high, *low = [_best(claimants, r) for r in rankings] if len(claimants) != 1 else claimants
    if high is None:
        raise Unusual
    if net % chip:
        raise Unusual
    if low and low[0]:
        half = net // (2 * chip) * chip
        if net != 2 * half:
            play.passed.add(money.ODD_CHIP)
        low[0].due, net = (low[0].due or 0) + half, net - half
    high.due = (high.due or 0) + net


def _best(claimants: list[Player], ranking: Ranking) -> Player | None:
    values = [EVALUATORS[ranking](player.shown or ()) for player in claimants]
    best = (max if ranking == "high" else min)(filter(None, values), default=None)
    if best is not None and values.count(best) > 1:
        raise Unusual
    return None if best is None else claimants[values.index(best)]
