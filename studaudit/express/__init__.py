"""A fast lane for the commonest kind of hand: limit, fully logged, and played by the book.

It can only vouch for a hand as clean. At anything else, legal or not, it gives up, and the referee
judges the hand. So it words no finding and knows no rare rule: no all-in, tie or community
card. It keeps none of the engine's records, and takes a third of the time. A test holds
it to the referee's rows.
"""

from operator import attrgetter

from studaudit.events import Habits, Hand
from studaudit.express.ending import end
from studaudit.express.play import Play, Unusual, play
from studaudit.profiles import Rules

__all__ = ["Play", "vouch"]

_TELLS_ALL = Habits()
_IS_ALL_IN = attrgetter("all_in")


def vouch(hand: Hand, rules: Rules) -> Play | None:
    is_plain = hand.state == "whole" and hand.betting == "limit" and hand.habits == _TELLS_ALL
    if not is_plain or hand.problems or hand.side_pots or any(map(_IS_ALL_IN, hand.events)):
        return None
    sets_amounts = rules.ante_ratio, rules.bring_in_ratio, rules.usual_bring_in_ratio, rules.rake
    if hand.bring_in is not None or rules.stakes or sets_amounts != (None,) * 4:
        return None
    try:
        played, rest = play(hand, rules)
        end(played, rest)
    except (Unusual, LookupError, ValueError, StopIteration):  # the last three, of garbled events
        return None
    return played
