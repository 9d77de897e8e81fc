"""Who sees secrets, hidden rolls, difficulties and sheets, before and after a reveal."""

import pytest

from dicekeeper.campaign import queries
from tests.support.bouts import BLOW_D8, WEAK, owed, seen, types
from tests.support.table import CHARGE, HENRY, VILLAIN


def who_sees(table, word):
    exports = {name: getattr(table, name).export() for name in ("gm", "anna", "boris")}
    exports["public"] = table.gm.export(public=True)
    return [name for name, lines in exports.items() if word in "".join(lines)]


ALL = ["gm", "anna", "boris", "public"]


@pytest.mark.parametrize(
    ("visibility", "seers"), [("public", ALL), ("private", ["gm", "anna"]), ("gm", ["gm"])]
)
def test_a_request_and_its_roll_are_seen_as_the_gm_chose(minions, visibility, seers):
    asked = minions.gm.open("request", characters=[minions.first], reason="Шорох", visibility=visibility)
    (minions.gm if visibility == "gm" else minions.anna).check(asked)
    assert who_sees(minions, "Шорох") == who_sees(minions, "faces") == seers
    if visibility != "public":
        minions.gm.act("reveal", what="matter", id=asked)
    assert who_sees(minions, "Шорох") == who_sees(minions, "faces") == ALL
    with minions.refuses("not_hidden"):
        minions.gm.act("reveal", what="matter", id=asked)


def test_a_players_hidden_roll_is_shared_with_the_gm_alone(minions):
    entry = minions.anna.act("roll", dice="d10", note="Яд", hidden=True).entries[0]
    assert (entry.hidden, who_sees(minions, "Яд")) == (True, ["gm", "anna"])


def test_a_reveal_counts_the_hidden_rolls_that_stay_sealed(minions, world):
    minions.gm.act("world_check")
    world.wait(days=3)
    _, best, other = (minions.gm.open("world_check") for _ in range(3))
    counts = [minions.gm.act("reveal", what="matter", id=n).entries[0].fact for n in (best, other)]
    assert [(one.sealed_nearby, one.sealed_in_all) for one in counts] == [(2, 3), (1, 2)]


def test_a_hidden_difficulty_shows_the_outcome_and_not_the_number(knights, bouts):
    action = bouts.action(13, difficulty_hidden=True)
    assert knights.anna.matter(action).waits[0].offer.target is None
    roll = bouts.roll(knights.anna, action, BLOW_D8)
    assert [pick.result for pick in seen(knights.anna, roll).picks] == [None, None]
    knights.anna.pick(roll)
    shown = knights.anna.matter(action)
    assert (shown.difficulty, shown.difficulty_hidden, shown.rounds[0].verdict.result) == (
        None,
        True,
        "success",
    )
    knights.gm.act("reveal", what="difficulty", id=action)
    assert knights.public(queries.OneMatter(id=action)).difficulty == 13


def test_revealing_a_matter_leaves_its_difficulty_and_its_secrets_sealed(knights, bouts):
    secret = knights.gm.open("write_secret", subject=knights.second, text="Вывих", knowers=[knights.first])
    action = bouts.action(777, difficulty_hidden=True, visibility="private")
    bouts.play(knights.anna, action, f"{WEAK} d6=2", [*CHARGE, f"secret:{secret}"])
    knights.gm.act("reveal", what="matter", id=action)
    assert (knights.boris.matter(action).difficulty, who_sees(knights, "Вывих")) == (None, ["gm", "anna"])
    knights.gm.act("reveal", what="secret", id=secret)
    assert knights.boris.matter(action).rolls[0].dice[-1].source.name == "Вывих"
    assert knights.boris.overview().secrets[0].knowers == ()


def test_a_secret_follows_its_knower_to_a_new_player(knights):
    knights.gm.act("write_secret", subject=knights.second, text="Вывих", knowers=[knights.first])
    knights.gm.act("hand_over", character=knights.first, owner=knights.boris.id)
    assert who_sees(knights, "Вывих") == ["gm", "boris"]


def test_a_player_writes_secrets_about_their_own_knight_only(knights):
    knights.anna.act("write_secret", subject=knights.first, text="Долги")
    assert who_sees(knights, "Долги") == ["gm", "anna"]
    with knights.refuses("not_your_character"):
        knights.anna.act("write_secret", subject=knights.second, text="Вывих")
    with knights.refuses("gm_only"):
        knights.anna.act("write_secret", subject=knights.first, text="Трус", knowers=[knights.second])


def test_a_hidden_npc_is_named_on_entering_and_its_sheet_stays_hidden(knights, bouts):
    sheet = HENRY | {"traits": [{"kind": "skill", "name": "Секира", "die": 8}]}
    npc = knights.gm.open("write_sheet", name="Мордред", sheet=sheet, hidden=True)
    assert who_sees(knights, "Мордред") == ["gm"]
    joust = knights.gm.open("pair_knights", first=npc, second=knights.first)
    roll = bouts.play(knights.gm, joust, "d10=3 d8=3", ["combat", "trait:секира"])
    assert (who_sees(knights, "Мордред"), who_sees(knights, "Секира")) == (ALL, ["gm"])
    assert knights.anna.character(npc).sheet is None
    knights.gm.act("reveal", what="sheet", id=npc)
    assert [die.source.kind for die in seen(knights.anna, roll).dice] == ["combat", "skill"]


def test_a_fate_told_unseen_is_not_shown_when_the_knight_enters(knights, bouts):
    npc = knights.gm.open("write_sheet", name="Мордред", sheet=HENRY, hidden=True)
    knights.gm.act("set_wound", character=npc, wound=12)
    knights.gm.act("tell_fate", character=npc, fate="captured", note="В подвале у короля")
    bouts.action(opponent=npc)
    assert (knights.anna.character(npc).fate, knights.anna.character(npc).fate_note) == (None, "")


def test_chaos_magic_is_part_of_a_hidden_sheet(minions):
    npc = minions.gm.open("write_sheet", name="Инквизитор", sheet=VILLAIN, hidden=True)
    minions.gm.act("roll", dice="d10", character=npc)
    minions.gm.act("grant_chaos", character=npc)
    assert (minions.anna.character(npc).chaos, who_sees(minions, "chaos_granted")) == (False, ["gm"])
    with minions.refuses("sheet_is_hidden"):
        minions.gm.act("request", characters=[npc])


def test_a_revealed_secret_that_is_moved_to_a_hidden_npc_names_it(knights):
    npc = knights.gm.open("write_sheet", name="Мордред", sheet=HENRY, hidden=True)
    secret = knights.gm.open("write_secret", subject=knights.second, text="Вывих")
    knights.gm.act("reveal", what="secret", id=secret)
    moved = knights.gm.act("write_secret", secret=secret, subject=npc, text="Вывих")
    assert types(moved) == ["introduced", "secret_written"]


def test_nobody_is_asked_to_move_in_a_matter_that_they_cannot_see(knights, bouts):
    npc = knights.gm.open("write_sheet", name="Кей", sheet=HENRY)
    action = knights.anna.open("propose_action", character=knights.first, note="Обман", visibility="private")
    knights.gm.act("set_terms", matter=action, opponent=npc, opposed=True)
    knights.gm.act("hand_over", character=npc, owner=knights.boris.id)
    assert knights.anna.matter(action).waits[0].waiting == ()
    bouts.play(knights.anna, action, WEAK)
    assert [(wait.seat, wait.mine) for wait in knights.gm.overview().board] == [(None, True)]
    bouts.play(knights.gm, action, WEAK)
    assert (owed(knights, action), who_sees(knights, "faces")) == ([], ["gm", "anna"])


@pytest.mark.parametrize("faces", [WEAK, BLOW_D8])
def test_a_hidden_success_makes_as_many_entries_as_a_hidden_failure(knights, bouts, faces):
    action = bouts.action(effect={"kind": "wound"}, visibility="private")
    bouts.play(knights.anna, action, faces)
    assert types(knights.public(queries.JournalPage(after=action - 1))) == ["sealed"] * 3
