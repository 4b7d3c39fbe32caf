"""The counts and the chances behind each statistic, for one hand."""

from array import array

from studaudit.engine.betting import Round
from studaudit.engine.payout import Payout
from studaudit.engine.players import Player
from studaudit.engine.table import Table

FREQUENCIES = (
    *("vpip", "pfr", "bring_in", "limp", "rfi", "steal", "fold_to_steal", "bring_in_defence"),
    *("three_bet", "saw_4th", "saw_5th", "saw_6th", "saw_7th", "cbet", "fold_to_cbet"),
    *("check_raise", "afq", "af", "wtsd", "wsd", "scoop", "quartered"),
)
COUNT_COLUMNS = tuple(f"{name}_{part}" for name in FREQUENCIES for part in ("count", "chances"))

# A player's row holds each count, with its chances after it.
(VPIP, PFR, BRING_IN, LIMP, RFI, STEAL, FOLD_TO_STEAL, DEFENCE, THREE_BET, SAW_4TH) = range(
    0, 20, 2
)
(CBET, FOLD_TO_CBET, CHECK_RAISE, AFQ, AF, WTSD, WSD, SCOOP, QUARTERED) = range(26, 44, 2)

_STEAL_SEATS = 3


def _dealt(last_street: int) -> "array[int]":
    row = array("h", bytes(2 * len(COUNT_COLUMNS)))
    for stat in (VPIP, PFR, BRING_IN, *range(SAW_4TH, SAW_4TH + 2 * (last_street - 3), 2)):
        row[stat + 1] = 1
    return row


_DEALT = {last_street: _dealt(last_street) for last_street in (5, 7)}
Rows = dict[Player, "array[int]"]


def count_hand(table: Table, payout: Payout) -> Rows:
    game, blank = table.game, _DEALT[table.game.last_street]
    rows = {player: blank.__copy__() for player in table.players}
    for round in table.rounds:
        if round.is_first:
            _first_round(round, table.players, rows)
        elif round.turns:
            _later_round(round, table.rounds[0].aggressor if round.is_second else None, rows)
    for player, row in rows.items():
        if (last_seen := player.folded_street or table.street) > game.first_street:
            row[WTSD + 1] = 1
            for stat in range(SAW_4TH, SAW_4TH + 2 * (last_seen - 3), 2):
                row[stat] = 1
    if table.has_showdown:
        _showdown(table, payout, rows)
    return rows


def _note(row: "array[int]", stat: int, happened: bool) -> None:
    """A chance that comes at most once in a hand."""
    if not row[stat + 1]:
        row[stat], row[stat + 1] = happened, 1


def _first_round(round: Round, players: list[Player], rows: Rows) -> None:
    if round.opener:
        due = round.opening.players
        rows[round.opener if round.opener in due else due[0]][BRING_IN] = 1
    poster: Player | None = None
    bets, is_folded_to, is_lone_steal = 0, True, False
    for turn in round.turns:
        player, kind = turn.player, turn.step.kind
        if kind == "bring-in":
            poster = player
            continue
        row, rises = rows[player], kind != "fold" and kind != "call" and kind != "check"
        is_steal = False
        if bets:
            if bets == 1:
                _note(row, THREE_BET, rises)
            if player is poster and not row[DEFENCE + 1]:
                _note(row, DEFENCE, kind != "fold")
                if is_lone_steal:
                    _note(row, FOLD_TO_STEAL, kind == "fold")
        elif poster and player is not poster:
            _note(row, LIMP, kind == "call")
            if is_folded_to:
                _note(row, RFI, rises)
                if (players.index(poster) - players.index(player)) % len(players) <= _STEAL_SEATS:
                    _note(row, STEAL, is_steal := rises)
        if rises or kind == "call":
            row[VPIP], is_folded_to, is_lone_steal = 1, False, is_steal
            if rises:
                row[PFR] = 1
                bets = bets + 1 if kind == "raise" else 1


def _later_round(round: Round, last_raiser: Player | None, rows: Rows) -> None:
    """`last_raiser` is given in the second round: who could make a continuation bet."""
    checked: list[Player] = []
    is_bet = is_cbet = False
    for turn in round.turns:
        player, kind = turn.player, turn.step.kind
        row, rises = rows[player], kind == "bet" or kind == "raise"
        if not is_bet:
            if player is last_raiser:
                _note(row, CBET, is_cbet := rises)
            if kind == "check":
                checked.append(player)
                continue
        else:
            if is_cbet:
                _note(row, FOLD_TO_CBET, kind == "fold")
                is_cbet = not rises
            if player in checked:
                checked.remove(player)
                row[CHECK_RAISE] += rises
                row[CHECK_RAISE + 1] += 1
        row[AFQ + 1] += kind != "check"
        if rises:
            is_bet = True
            row[AFQ] += 1
            row[AF] += 1
        elif kind == "call":
            row[AF + 1] += 1


def _showdown(table: Table, payout: Payout, rows: Rows) -> None:
    paid = {table.by_name[step.player] for step in table.collects if step.amount != 0}
    winners = paid or (payout.sure_winners() if payout.is_sure else set())
    for player in table.live:
        row = rows[player]
        row[WTSD] = 1
        if winners:  # else the log does not tell who won
            _note(row, WSD, player in winners)
            if len(table.game.halves) > 1:
                _note(row, SCOOP, winners == {player})
                _note(row, QUARTERED, player in winners and _is_quartered(player, payout))


def _is_quartered(player: Player, payout: Payout) -> bool:
    won = [award for award in payout.awards if player in award.shares]
    shared = all(len(a.shares) > 1 and len(payout.halves[a.pot]) > 1 for a in won)
    return shared and len({award.ranking for award in won}) == 1
