"""The state of the record itself. Readers raise these, and the referee weighs them."""

from studaudit.checks.verdicts import code

UNREADABLE = code(
    "unreadable-hand",
    "A line that matters cannot be read.",
    "A hand is judged only on a record that can be read. A line that is not understood also "
    "makes a hand unreadable if its replay fails, since that line may be the missing action.",
    "Taras: calls $1O",
)
UNKNOWN_LINE = code(
    "unknown-line",
    "A line is not understood, in a hand that replays without fault.",
    "No line is passed over in silence. Chat and table notices are understood, and give nothing.",
    "Taras waves at the dealer",
    "warning",
)
INCOMPLETE = code(
    "incomplete-hand",
    "The record stops early.",
    "What is there is still checked, and the hand does not count in the statistics.",
    "A file ends in the middle of fifth street.",
    "warning",
)
AMBIGUOUS_DATE = code(
    "ambiguous-date",
    "A date's day and month could be either way round.",
    "The date is left empty, and not guessed. Write it as 2026-04-03 or 3 April 2026.",
    "Date: 03/04/2026",
    "warning",
)
