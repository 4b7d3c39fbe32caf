"""Follows each player's stack from one hand at a table to the next.

Everyone antes in stud, so a missing hand changes every stack. Stacks that do follow are therefore
witnesses that no hand is missing, and that a stack which does not follow is really wrong.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from studaudit.analysis.database import Database, rows
from studaudit.checks.across import STACK_CONTINUITY
from studaudit.findings import Finding, Severity
from studaudit.money import Money, format_money, spoken

Row = dict[str, Any]

_LONGEST_PAUSE = timedelta(minutes=20)  # after this, the table's next hand starts a new sitting

# Hands of other games keep their place in the order, so nothing is compared across them.
_HANDS_BY_TABLE = """
    SELECT hand_key, site, hand_id, line, status, tournament, started_at, names, stacks, nets,
        md5_number(concat_ws(chr(0), site, scope, tournament_id, table_name))::VARCHAR AS venue,
        coalesce(tournament_id IN (SELECT tournament_id FROM drafts WHERE rebuys), rebuys) AS rebuys
    FROM drafts ANTI JOIN copies USING (hand_key)
    WHERE status <> 'cancelled' AND coalesce(scope, tournament_id, table_name) IS NOT NULL
    ORDER BY venue, started_at, length(hand_id), hand_id, hand_key
"""


class Link(NamedTuple):
    """What became of the comparison of one hand with the hand before."""

    hand_key: int
    site: str
    findings: list[Finding]
    unchecked: str | None = None


@dataclass
class _Venue:
    name: str | None = None
    starting_stack: Money | None = None
    has_gap: bool = False


class _Step(NamedTuple):
    player: str
    left_with: Money
    starts_with: Money


def follow_stacks(database: Database) -> Iterator[Link]:
    venue, before = _Venue(), dict[str, Any]()
    for hand in rows(database, _HANDS_BY_TABLE):
        if hand["venue"] != venue.name:
            stacks = Counter(hand["stacks"]).most_common(1)
            venue = _Venue(hand["venue"], stacks[0][0] if stacks and stacks[0][1] > 1 else None)
        elif hand["names"] and (link := _link(before, hand, venue)):
            yield link
        before = hand


def _link(before: Row, hand: Row, venue: _Venue) -> Link | None:
    link = Link(hand["hand_key"], hand["site"], [])
    times = before["started_at"], hand["started_at"]
    if all(times) and times[1] - times[0] > _LONGEST_PAUSE and not _are_consecutive(before, hand):
        return None
    if before["status"] != "clean":
        return link._replace(unchecked="the hand before is another game's, or is not clean")
    ended = dict(zip(before["names"], zip(before["stacks"], before["nets"]), strict=True))  # noqa: B905
    followed, broken = 0, []
    for name, stack in zip(hand["names"], hand["stacks"], strict=True):
        start, net = ended.get(name, (None, None))
        if name is not None and stack is not None and start is not None and net is not None:
            if start + net == stack:
                followed += 1
            elif not _is_bought(step := _Step(name, start + net, stack), hand):
                broken.append(step)
    if not broken:
        return link if followed else link._replace(unchecked="no stack can be followed into it")

    if _are_consecutive(before, hand) or followed >= len(broken) + (len(broken) > 1):
        findings = [_finding(step, before, hand, _severity(step, hand, venue)) for step in broken]
        return link._replace(findings=findings)
    if venue.has_gap:  # one warning a table: a sample of hands is all gaps
        return link._replace(unchecked="a hand may be missing before it")
    venue.has_gap = True
    finding = _finding(broken[0], before, hand, "warning")
    message = f"{finding.message}; a hand may be missing (only a table's first gap is reported)"
    return link._replace(findings=[finding._replace(message=message)])


def _is_bought(step: _Step, hand: Row) -> bool:
    """A top-up in a cash game, or a rebuy."""
    may_buy = not hand["tournament"] or hand["rebuys"] or not step.left_with
    return bool(may_buy) and step.starts_with > step.left_with


def _severity(step: _Step, hand: Row, venue: _Venue) -> Severity:
    gain = step.starts_with - step.left_with
    looks_like_a_rebuy = gain > 0 and venue.starting_stack in (gain, gain // 2)
    return "error" if hand["tournament"] and not looks_like_a_rebuy else "warning"


def _are_consecutive(before: Row, hand: Row) -> bool:
    ids = [re.fullmatch(r"(.*?)(\d{1,30})", row["hand_id"] or "") for row in (before, hand)]
    one, other = ids
    return bool(one and other and one[1] == other[1] and int(one[2]) + 1 == int(other[2]))


def _finding(step: _Step, before: Row, hand: Row, severity: Severity) -> Finding:
    return Finding(
        STACK_CONTINUITY,
        hand["line"],
        f"{step.player} ended hand {before['hand_id']} with {spoken(step.left_with)}, but starts "
        f"this one with {spoken(step.starts_with)}",
        player=step.player,
        expected=format_money(step.left_with),
        actual=format_money(step.starts_with),
        amount=abs(step.starts_with - step.left_with),
        severity=severity,
    )
