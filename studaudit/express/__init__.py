"""A fast lane for the commonest kind of hand: limit, fully logged, and played by the book.

It can only vouch for a hand as clean. At anything else, legal or not, it gives up, and the referee
judges the hand. So it words no finding, and knows no rare rule such as who gets a tie's odd chip.
It keeps none of the engine's records. A test holds it to the referee's rows.
"""

from studaudit.events import Habits, Hand
from studaudit.express.betting import bet_round
from studaudit.express.dealing import deal_street, take_antes
from studaudit.express.ending import end
from studaudit.express.play import Play, Unusual
from studaudit.profiles import Rulebook

__all__ = ["Play", "vouch"]

_TELLS_ALL = Habits()


def vouch(hand: Hand, rulebook: Rulebook) -> Play | None:
    if hand.state != "whole" or hand.problems or hand.betting != "limit":
        return None
    if hand.habits != _TELLS_ALL or hand.bring_in is not None:
        return None
    rules = rulebook.rules_for(hand)
    sets_amounts = rules.ante_ratio, rules.bring_in_ratio, rules.usual_bring_in_ratio, rules.rake
    if rules.stakes or sets_amounts != (None,) * 4:
        return None
    try:
        return _follow(Play(hand, rules))
    except Unusual:
        return None


def _follow(play: Play) -> Play:
    """Each step takes its first event, and gives the one after its last."""
    event = take_antes(play, next(play.events))
    for street in range(play.game.first_street, play.game.last_street + 1):
        event = deal_street(play, street, event)
        if len(play.active) > 1:
            event = bet_round(play, event)
        if len(play.live) == 1:
            break
    end(play, event)
    return play
