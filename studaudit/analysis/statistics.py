"""Player statistics, summed from the `players` and `hands` tables."""

from studaudit.analysis.counts import FREQUENCIES

# One row for each player in each hand that counts, with what statistics are grouped by.
PLAYER_HANDS = """
    SELECT p.* EXCLUDE (player),
        CASE WHEN NOT p.anonymous THEN p.player WHEN p.hero THEN '(hero)' ELSE '(anonymous)' END
            AS player,
        h.game, h.betting, h.currency, h.table_name, h.dealer, h.started_at, h.errors,
        CASE WHEN NOT h.tournament THEN h.small_bet END AS small_bet,
        CASE WHEN NOT h.tournament THEN h.big_bet END AS big_bet,
        (p.net / nullif(h.big_bet, 0))::DECIMAL(28, 6) AS big_bets
    FROM players p JOIN hands h USING (hand_key)
    WHERE h.status IN ('clean', 'violations')
"""

# Sums of decimals are exact, so the figures do not depend on the order of the rows.
_SQUARES = "sum((big_bets::DOUBLE ** 2)::DECIMAL(38, 6))::DOUBLE"
_MEAN = "sum(big_bets)::DOUBLE / count(big_bets)"
_VARIANCE = f"({_SQUARES} - count(big_bets) * ({_MEAN}) ** 2) / nullif(count(big_bets) - 1, 0)"
MEASURES = ", ".join(
    [
        "count(*) AS hands, sum(net) AS net, sum(rake) AS rake",
        f"100 * {_MEAN} AS bb_per_100",
        f"100 * sqrt(abs({_VARIANCE}) / count(big_bets)) AS bb_per_100_se",
        *(
            f"sum({x}_count)::BIGINT AS {x}_count, sum({x}_chances)::BIGINT AS {x}_chances, "
            f"sum({x}_count) / nullif(sum({x}_chances), 0) AS {x}"
            for x in FREQUENCIES
        ),
    ]
)

_GROUPS = "site, player, game, betting, currency, small_bet, big_bet"
STATS = f"SELECT {_GROUPS}, {MEASURES} FROM ({PLAYER_HANDS}) GROUP BY {_GROUPS} ORDER BY {_GROUPS}"
