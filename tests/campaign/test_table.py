"""Seats, sheets, hand-overs, scenes and the archive."""

import pytest

from dicekeeper.campaign import queries
from tests.support.bouts import WEAK, seen, types
from tests.support.table import HENRY, VILLAIN

STRONGER = HENRY | {"combat": {"die": 12}}


def rewrite(player, character, sheet=STRONGER, name="Генрих"):
    return player.act("write_sheet", character=character, name=name, sheet=sheet)


def test_players_write_their_own_sheets_until_the_gm_locks_them(knights):
    gm, anna = knights.gm, knights.anna
    assert types(rewrite(anna, knights.first)) == ["sheet_written"]
    assert types(rewrite(anna, knights.first)) == []
    with knights.refuses("not_your_character"):
        rewrite(knights.boris, knights.first)
    gm.act("lock_sheets")
    with knights.refuses("sheet_locked"):
        rewrite(anna, knights.first, HENRY)
    with knights.refuses("sheets_locked"):
        anna.act("write_sheet", name="Генрих Второй", sheet=STRONGER)
    rewrite(gm, knights.first, HENRY)
    gm.act("lock_sheets", characters=[knights.first], locked=False)
    assert [one.may_edit for one in anna.overview().characters] == [True, False]
    assert anna.character(knights.first).sheet.combat.die == 10


def test_an_edit_leaves_a_made_roll_alone_and_serves_the_next(knights, bouts):
    joust = bouts.joust()
    lead = bouts.play(knights.anna, joust, WEAK)
    rewrite(knights.boris, knights.second, name="Сэр Ланселот")
    answer = bouts.play(knights.boris, joust, "d12=12 d8=2 d6=1 d8=1")
    assert (seen(knights.gm, lead).target, seen(knights.gm, answer).target) == (14, 4)
    assert bouts.wounds() == (4, None)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"name": " ЛАНСЕЛОТ "}, "character_name_taken"),
        ({"name": "\u200b"}, "field_missing"),
        ({"sheet": VILLAIN}, "other_game"),
        ({"sheet": {"combat": {"die": 6}}}, "field_missing"),
        (
            {
                "sheet": HENRY
                | {"traits": [{"kind": "gear", "name": n, "die": 6} for n in ("Копьё", "копье")]}
            },
            "twice_on_sheet",
        ),
        ({"hidden": True}, "gm_only"),
        ({"owner": 4}, "gm_only"),
    ],
)
def test_sheets_that_are_refused(knights, fields, code):
    with knights.refuses(code):
        knights.anna.act("write_sheet", **{"name": "Кей", "sheet": HENRY} | fields)


def test_a_sheet_has_one_army(minions):
    armies = [{"kind": "army", "name": name} for name in ("Орда", "Легион")]
    with minions.refuses("two_armies"):
        minions.anna.act("write_sheet", name="Мерлин", sheet={"followers": armies})


def test_a_player_with_two_characters_says_which_rolls(minions):
    other = minions.anna.open("write_sheet", name="Мерлин", sheet=VILLAIN)
    asked = minions.gm.open("request", characters=[minions.first, other])
    with minions.refuses("which_character", options=["Мордред", "Мерлин"]):
        minions.anna.check(asked)
    rolls = [minions.anna.check(asked, character=other), minions.anna.check(asked)]
    assert [seen(minions.gm, roll).character.name for roll in rolls] == ["Мерлин", "Мордред"]


def test_a_hand_over_takes_the_characters_open_matters_along(knights, bouts):
    clara = knights.join("Клара")
    roll = bouts.roll(knights.anna, bouts.action(), WEAK)
    challenge = knights.anna.open("challenge", character=knights.first, opponent=knights.second)
    knights.gm.act("hand_over", character=knights.first, owner=clara.id)
    with knights.refuses("not_your_matter"):
        knights.anna.pick(roll)
    with knights.refuses("gm_only"):
        knights.anna.act("cancel", matter=challenge)
    clara.pick(roll)
    clara.act("cancel", matter=challenge)
    assert knights.gm.overview().board == ()


def test_a_retired_character_takes_no_part(knights, bouts):
    action = bouts.action()
    with knights.refuses("has_open_matters"):
        knights.gm.act("retire", character=knights.first)
    knights.gm.act("cancel", matter=action)
    knights.gm.act("retire", character=knights.first)
    with knights.refuses("retired"):
        bouts.joust()


def test_a_co_gm_sees_and_does_what_the_gm_does_until_demoted(minions):
    gm, anna = minions.gm, minions.anna
    hidden = gm.open("world_check", note="Стража")
    with minions.refuses("last_gm"):
        gm.act("change_seat", seat=gm.id, role="player")
    gm.act("change_seat", seat=anna.id, role="gm")
    assert anna.matter(hidden).note == "Стража"
    anna.act("change_seat", seat=gm.id, role="player")
    with minions.refuses("no_such_matter"):
        gm.matter(hidden)
    with minions.refuses("last_gm"):
        anna.act("remove_seat", seat=anna.id)


def test_a_removed_seat_is_shut_out_and_its_characters_go_to_the_gm(knights):
    joust = knights.anna.open("challenge", character=knights.first, opponent=knights.second)
    knights.gm.act("remove_seat", seat=knights.anna.id)
    for attempt in (knights.anna.overview, lambda: knights.anna.act("roll", dice="d6")):
        with knights.refuses("no_seat"):
            attempt()
    assert knights.gm.matter(joust).waits[0].waiting == ()
    knights.boris.act("accept", matter=joust)
    assert [(wait.seat, wait.mine) for wait in knights.gm.overview().board] == [(None, True)]
    assert knights.join("Анна").overview().me.name == "Анна"


def test_an_archived_campaign_is_read_and_not_played(minions):
    minions.gm.act("archive")
    with minions.refuses("archived"):
        minions.anna.act("roll", dice="d6")
    minions.gm.act("archive", archived=False)
    assert types(minions.anna.act("roll", dice="d6")) == ["rolled_alone"]


def test_a_changed_setting_is_journaled(minions):
    (entry,) = minions.gm.act("change_settings", chaos="approved", contest_tie="draw").entries
    assert (entry.fact.changed, minions.anna.overview().settings.chaos) == (("chaos",), "approved")


def test_nothing_crosses_from_one_game_to_the_other(knights, minions):
    for table, command, fields in [
        (knights, "world_check", {}),
        (knights, "change_settings", {"chaos": "approved"}),
        (minions, "set_wound", {"character": minions.first, "wound": 6}),
        (minions, "change_settings", {"untrained": "refuse"}),
        (minions, "set_preference", {"preference": "total"}),
    ]:
        with table.refuses("other_game"):
            table.gm.act(command, **fields)


def test_a_matter_belongs_to_a_scene_and_links_to_its_post(minions):
    gm, post = minions.gm, "https://forum.example/t/1#p2"
    with minions.refuses("no_such_scene"):
        gm.act("request", characters=[minions.first], scene=minions.first)
    scene = gm.open("write_scene", name="Подвал")
    asked = gm.open("request", characters=[minions.first], scene=scene)
    with minions.refuses("not_your_matter"):
        minions.boris.act("link_post", matter=asked, post=post)
    with minions.refuses("not_an_address"):
        minions.anna.act("link_post", matter=asked, post="javascript:alert(1)")
    minions.anna.act("link_post", matter=asked, post=post)
    gm.act("write_scene", scene=scene, name="Погреб", closed=True)
    view = minions.public(queries.Overview())
    assert (view.open[0].scene.id, view.open[0].post) == (scene, post)
    assert [(one.name, one.closed) for one in view.scenes] == [("Погреб", True)]
