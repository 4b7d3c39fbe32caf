"""The figures of the report. Each list is cut to a length, so the page's size has a bound."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from studaudit.analysis.database import Database, rows
from studaudit.analysis.fairness import DealTest, door_card_tests
from studaudit.analysis.statistics import PLAYER_HANDS, measured

Row = dict[str, Any]

MOST_PLAYERS, MOST_PLACES = 500, 25
_CURRENCIES, _CURVES, _POINTS = 3, 6, 200

_JUDGED = "FROM hands WHERE status IN ('clean', 'violations', 'incomplete', 'unreadable')"
_RATES = """
    count(*) AS hands, sum(errors)::BIGINT AS errors, sum(warnings)::BIGINT AS warnings,
    100 * sum(errors) / count(*) AS errors_per_100
"""
_STATUSES = "SELECT status, count(*) AS hands FROM hands GROUP BY ALL ORDER BY hands DESC, status"
_CODES = """
    SELECT code, severity, count(*) AS findings, count(DISTINCT hand_key) AS hands FROM violations
    GROUP BY ALL ORDER BY findings DESC, code, severity
"""
_AT_ISSUE = """
    SELECT currency, code, count(*) AS findings, sum(amount) AS amount, max(amount) AS largest
    FROM violations JOIN hands USING (hand_key) WHERE amount > 0
    GROUP BY ALL ORDER BY currency, amount DESC, code
"""
_UNCHECKED = """
    SELECT reason, string_agg(code, ', ' ORDER BY code) AS codes, max(hands)::BIGINT AS hands
    FROM (
        SELECT reason, code, sum(hands) AS hands FROM coverage WHERE verdict = 'unchecked'
        GROUP BY ALL
    )
    GROUP BY reason ORDER BY hands DESC, reason
"""
_PLAYERS = f"""
    CREATE TABLE busiest AS
    SELECT *, count(*) OVER () AS everyone
    FROM ({measured(f"({PLAYER_HANDS})", "site, player, currency")})
    ORDER BY hands DESC, site, player, currency LIMIT {MOST_PLAYERS}
"""
_WINNINGS = f"""
    WITH chosen AS (
        SELECT site, player, currency, hands AS played FROM busiest
        WHERE player <> '(anonymous)' AND currency IN (
            SELECT currency FROM busiest GROUP BY ALL ORDER BY sum(hands) DESC, currency
            LIMIT {_CURRENCIES}
        )
        QUALIFY row_number() OVER (PARTITION BY currency ORDER BY hands DESC, site, player)
            <= {_CURVES}
    )
    SELECT currency, site, player, row_number() OVER own AS hand, sum(net) OVER own AS net
    FROM ({PLAYER_HANDS}) JOIN chosen USING (site, player, currency)
    WINDOW own AS (PARTITION BY site, player, currency ORDER BY started_at, hand_key)
    QUALIFY hand = played OR hand % (played // {_POINTS} + 1) = 0
    ORDER BY currency, played DESC, site, player, hand
"""
_PERIODS = {"hour": timedelta(days=3), "day": timedelta(days=150), "month": timedelta(days=5000)}


@dataclass(frozen=True)
class Overview:
    statuses: list[Row]
    codes: list[Row]
    period: str
    timeline: list[Row]
    tables: list[Row]
    dealers: list[Row]
    at_issue: list[Row]
    unchecked: list[Row]
    players: list[Row]
    winnings: list[Row]
    deal: dict[str, DealTest]


def overview_of(database: Database) -> Overview:
    def ask(query: str) -> list[Row]:
        return list(rows(database, query))

    def places(column: str) -> list[Row]:
        return ask(
            f"SELECT site, {column} AS name, {_RATES} {_JUDGED} AND name IS NOT NULL GROUP BY ALL "
            f"ORDER BY errors DESC, hands DESC, site, name LIMIT {MOST_PLACES}"
        )

    first, last = ask(f"SELECT min(started_at), max(started_at) {_JUDGED}")[0].values()
    span = last - first if first else timedelta()
    period = next((name for name, longest in _PERIODS.items() if span <= longest), "year")
    database.execute(_PLAYERS)
    return Overview(
        statuses=ask(_STATUSES),
        codes=ask(_CODES),
        period=period,
        timeline=ask(
            f"SELECT date_trunc('{period}', started_at)::TIMESTAMP AS start, {_RATES} {_JUDGED} "
            "AND started_at IS NOT NULL GROUP BY ALL ORDER BY start"
        ),
        tables=places("table_name"),
        dealers=places("dealer"),
        at_issue=ask(_AT_ISSUE),
        unchecked=ask(_UNCHECKED),
        players=ask("FROM busiest ORDER BY hands DESC, site, player, currency"),
        winnings=ask(_WINNINGS),
        deal=door_card_tests(database),
    )
