"""What shows only from one hand to another. `analysis` finds these, over the tables."""

from studaudit.checks.verdicts import code

DUPLICATE_HAND = code(
    "duplicate-hand",
    "The same hand comes again.",
    "A hand counts once. Two players' copies, which differ only in whose down cards they show, "
    "are the same hand.",
    "A folder and its backup are audited together.",
    "warning",
)
CONFLICTING_COPY = code(
    "conflicting-copy",
    "The same hand comes again, with other cards, actions or amounts.",
    "Every copy of a hand tells the same story. One that does not has been damaged or doctored.",
    "The room's copy pays Olha, and a player's copy of the same hand pays Taras.",
)
STACK_CONTINUITY = code(
    "stack-continuity",
    "A stack does not follow from the hand before.",
    "A player starts a hand with the chips that they ended the last one with. It is only a "
    "warning in a cash game, or where a hand may be missing.",
    "In a tournament, Marko ends a hand with 1,500 and starts the next with 1,900.",
)
