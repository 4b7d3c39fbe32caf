"""`studaudit infer`, on hands dealt under known rules with a few faults among them."""

import csv
import tomllib

import pytest

import studaudit
from tests.commands import ROOT, SAMPLES, run

STAKES = [{"small_bet": "5", "big_bet": "10", "ante": "1", "bring_in": "2"}]
HOUSES = {
    "tda": {"raises": 4, "open_pair": [], "opener": "best-board", "checked_showdown": "opener"},
    "club": {
        "raises": 3,
        "open_pair": ["stud"],
        "open_pair_by": "holder",
        "opener": "newest-card",
        "last_street_opener": "same-player",
    },
    str(ROOT / "benchmarks/raked.toml"): {
        "raises": 3,
        "open_pair_by": "anyone",
        "last_street_opener": "best-board",
        "tied_boards": "position",
        "rake": {"percent": "5", "cap": "4"},
    },
}
FAULTS = "ante-amount,bring-in-amount,first-to-act,bet-size,raise-cap,showdown-order,wrong-winner"


@pytest.mark.parametrize("house", HOUSES, ids=["tda", "club", "raked"])
def test_the_rules_are_recovered_and_find_the_faults(house, tmp_path):
    # PokerStars text names no profile, so nothing but the play tells the house.
    hands, truth, rules = (tmp_path / name for name in ("hands.txt", "truth.csv", "rules.toml"))
    faults = ["--fault", FAULTS, "--fault-rate", 0.03, "--truth", truth]
    run("simulate", "--hands", 2000, "--rules", house, "--out", hands, *faults)
    rules.write_text(run("infer", hands).out)
    expected = HOUSES[house] | {"showdown_first": "aggressor", "stakes": STAKES}
    inferred = tomllib.loads(rules.read_text())
    assert {key: inferred.get(key) for key in expected} == expected
    found = studaudit.audit(hands, rules).violations
    planted = [
        (row["hand_id"], row["code"]) for row in csv.DictReader(truth.read_text().splitlines())
    ]
    assert list(zip(found.hand_id, found.code, strict=True)) == planted


def test_what_a_few_hands_do_not_settle_is_left_out():
    out = run("infer", SAMPLES / "pokerstars/cash-game.txt").out
    assert tomllib.loads(out) == {"extends": "pokerstars"}
    assert " for, 0 against" in out and "not settled" in out
