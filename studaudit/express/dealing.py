"""The antes and the cards of a hand that goes by the book."""

from studaudit.checks.cards import CHANGED, COMMUNITY
from studaudit.engine.deck import Deck
from studaudit.events import Event
from studaudit.express.play import Play, Unusual

_DEEPEST = 10**16  # keeps any pot within what the tables hold


def take_antes(play: Play, event: Event) -> Event:
    """Those who ante are dealt in. Two at least must have chips left."""
    due, most_all_in, pot, now = play.hand.ante, 0, 0, play.street
    find, steps, events = play.by_name.get, play.steps, play.events
    while True:
        line, street, name, kind, amount, _, _, all_in, _, _ = event
        if kind != "ante":
            break
        player = find(name)
        if not (player and amount) or player.put_in or street != now:
            raise Unusual
        if amount == player.chips:
            player.all_in = all_in = True
            most_all_in = max(most_all_in, amount)
        elif due in (None, amount) and amount < player.chips < _DEEPEST and not all_in:
            due = amount
        else:
            raise Unusual
        player.put_in = amount
        pot += amount
        steps.append((line, now, name, kind, amount, None, (), all_in, pot, True))
        event = next(events)
    if len(steps) < len(play.players):
        play.players = [player for player in play.players if player.put_in]
        play.by_name = {player.name: player for player in play.players}
    play.live = play.players[:]
    play.active = [p for p in play.live if not p.all_in] if most_all_in else play.live[:]
    if not due or most_all_in > due or len(play.active) < 2:
        raise Unusual
    play.ante, play.pot = due, pot
    return event


def deal_street(play: Play, now: int, marker: Event) -> Event:
    if marker.kind != "street" or marker.street != now:
        raise Unusual
    play.street, place, repeats = now, now - 1, False
    pot, steps, seen, find = play.pot, play.steps, play.seen, play.by_name.get
    before = len(steps)
    for event in play.events:
        line, street, name, kind, _, _, new, _, held, _ = event
        if kind != "deal":
            break
        player = find(name)
        if player is None or player.folded or player.last_dealt == now or street != now:
            if name is None and street == now and len(steps) == before:
                return _share(play, event)
            raise Unusual
        own, player.last_dealt = player.cards, now
        if held:
            repeats = True
            if [*held] != own[place - len(held) : place]:
                raise Unusual
        if len(new) == 1:
            own[place] = new[0]
        elif len(new) == now == play.game.first_street:
            own[:now] = new
        else:
            raise Unusual
        seen += new
        steps.append((line, now, name, kind, None, None, new, False, pot, False))
    if now <= play.game.last_upcard and len(steps) - before < len(play.live):
        raise Unusual
    if repeats:
        play.passed.add(CHANGED)
    return event


def _share(play: Play, event: Event) -> Event:
    """A community card."""
    line, now, _, kind, _, _, new, _, _, _ = event
    could_serve = Deck(play.game, play.hand.habits).can_serve(play.players, now)
    if could_serve or now != play.game.last_street or len(new) != 1:
        raise Unusual
    for player in play.live:
        player.cards[now - 1] = new[0]
    play.community = new
    play.seen += new
    play.steps.append((line, now, None, kind, None, None, new, False, play.pot, False))
    play.passed.add(COMMUNITY)
    return next(play.events)
