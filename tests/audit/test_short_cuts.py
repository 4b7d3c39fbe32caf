"""What is there only for speed must change no result."""

from functools import partial

import studaudit
from benchmarks.fuzz import damaged
from benchmarks.planted import tables
from benchmarks.pokerkit_hands import deal
from studaudit.batch import worker
from studaudit.checks.referee import judge
from studaudit.express import vouch
from studaudit.reading import lines, text_reader
from studaudit.reading.rooms.dealer_log import syntax
from tests.commands import SAMPLES, simulated


def same(one, other):
    names = ("hands", "players", "events", "violations", "coverage", "stats")
    return [name for name in names if not getattr(one, name).equals(getattr(other, name))] == []


def test_the_memos(tmp_path, monkeypatch):
    for seed in range(40):
        (tmp_path / f"{seed}.txt").write_bytes(damaged(seed).data)
    for to in ("pokerstars", "dealer-log"):
        (tmp_path / to).write_text(simulated(100, game="all", to=to, fault="all", fault_rate=0.3))
    with_memos = studaudit.audit([tmp_path, SAMPLES])
    monkeypatch.setattr(lines, "MEMO_SIZE", 0)
    caches = [
        text_reader._equipment,
        *(f for f in vars(syntax).values() if hasattr(f, "cache_clear")),
    ]
    try:
        for cache in caches:
            cache.cache_clear()
        assert same(studaudit.audit([tmp_path, SAMPLES]), with_memos)
    finally:
        for cache in caches:
            cache.cache_clear()


def test_the_fast_lane(tmp_path, monkeypatch):
    for number, plan in enumerate(tables()[:50]):
        options = {"game": plan.game, "betting": plan.betting, "to": plan.to, "rules": plan.rules}
        (tmp_path / str(number)).write_text(simulated(20, fault="all", fault_rate=0.5, **options))
    for seed, rules in enumerate([None, None, "tda", "club"]):
        plan = {"game": "stud,stud8,razz", "rules": rules, "tournament": seed == 1, "seed": seed}
        plan["players"] = "2-8" if seed else "8"  # a full table runs out of cards
        (tmp_path / f"stars-{seed}").write_text(simulated(400, fault="all", fault_rate=0.4, **plan))
    (tmp_path / "all-ins").write_text("".join(d.pokerstars for d in deal(150, 1, deep=False)))
    (tmp_path / "damaged").write_bytes(b"\n".join(damaged(seed).data for seed in range(200)))
    check_short_cuts([tmp_path, SAMPLES], monkeypatch)


def test_the_same_on_real_hands(shared, monkeypatch):
    check_short_cuts([shared / "corpus", shared / "cases"], monkeypatch)


def check_short_cuts(paths, monkeypatch):
    vouched = []
    monkeypatch.setattr(worker, "vouch", lambda *hand: vouched.append(vouch(*hand)) or vouched[-1])
    hurried = studaudit.audit(paths)
    assert len(list(filter(None, vouched))) > 50
    monkeypatch.setattr(worker, "vouch", lambda hand, rulebook: None)
    monkeypatch.setattr(worker, "judge", partial(judge, thorough=True))
    assert same(studaudit.audit(paths), hurried)
