"""`minions`: requests, Events, contests and the GM's own rolls."""

import pytest

from dicekeeper.campaign import queries
from tests.support.bouts import owed, results, seen
from tests.support.table import VILLAIN

MINION, ARMY = {"kind": "minion"}, {"kind": "army"}


@pytest.fixture
def check(world):
    def scripted(player, matter, face, **claim):
        world.script(face)
        return seen(player, player.check(matter, **claim))

    return scripted


def request(table, **terms):
    return table.gm.open("request", **{"characters": [table.first], "reason": "Замок"} | terms)


def event(table, difficulty=4, **terms):
    return table.gm.open("event", character=table.first, note="Вор", difficulty=difficulty, **terms)


def chaos(table, **terms):
    spell = {"caster": table.second, "character": table.first, "note": "Буря", "difficulty": 3}
    return table.boris.open("cast_chaos", **spell | terms)


def contest(table, first=(), second=()):
    offered = table.anna.open("contest", character=table.first, opponent=table.second, skills=first)
    table.boris.act("accept", matter=offered, skills=second)
    return offered


@pytest.mark.parametrize(
    ("claim", "face", "total"),
    [
        pytest.param({}, "d10=7", 7, id="M1 M3 in person, with no skill"),
        pytest.param({"actor": MINION}, "d6=6", 6, id="M1 a minion"),
        pytest.param({"actor": ARMY}, "d10=1", 1, id="M1 the army, and a 1 is just a 1"),
        pytest.param({"skills": ["взлом"]}, "d10=1", 3, id="M3 a fitting skill"),
        pytest.param({"actor": MINION, "skills": ["Кража"]}, "d6=4", 5, id="M5 a minion's own"),
        pytest.param({"actor": ARMY, "skills": ["Осада"]}, "d10=4", 7, id="M5 the army's own"),
    ],
)
def test_m2_m7_a_request_comes_to_a_number(minions, check, claim, face, total):
    asked = request(minions)
    assert check(minions.anna, asked, face, **claim).total == total
    assert (results(minions, asked), owed(minions, asked)) == (["none"], [])


@pytest.mark.parametrize(
    ("terms", "claim", "code"),
    [
        pytest.param({"reason": ""}, {"skills": ["Взлом"]}, "no_bonus_without_reason", id="M4"),
        pytest.param(
            {"reason": " \u200b\n"}, {"skills": ["Взлом"]}, "no_bonus_without_reason", id="M4 blank"
        ),
        pytest.param({}, {"skills": ["Кража"]}, "not_own_skill", id="M5 the minion's"),
        pytest.param({}, {"actor": MINION, "skills": ["Взлом"]}, "not_own_skill", id="M5 the master's"),
        pytest.param({}, {"skills": ["Взлом", "Сила"]}, "one_skill_only", id="M6"),
        pytest.param({"actor": MINION}, {"actor": {"kind": "self"}}, "actor_pinned", id="M7"),
        ({}, {"skills": ["Взлом", "взлом"]}, "trait_twice"),
        ({}, {"actor": MINION | {"name": "Хмырь"}}, "no_such_actor"),
    ],
)
def test_claims_that_the_rules_forbid(minions, terms, claim, code):
    asked = request(minions, **terms)
    with minions.refuses(code):
        minions.anna.check(asked, **claim)


def test_m4_m7_the_form_offers_only_what_the_rules_allow(minions):
    def offered(**terms):
        offer = minions.anna.matter(request(minions, **terms)).waits[0].offer
        return [(one.actor.kind, one.die, len(one.skills)) for one in offer.actors]

    assert offered() == [("self", 10, 2), ("minion", 6, 1), ("army", 10, 1)]
    assert offered(reason="") == [("self", 10, 0), ("minion", 6, 0), ("army", 10, 0)]
    assert offered(actor=MINION) == [("minion", 6, 1)]


def test_m5_a_skill_gives_one_unless_it_says_otherwise(minions, check):
    minions.gm.act(
        "write_sheet", character=minions.first, name="Мордред", sheet={"skills": [{"name": "Лесть"}]}
    )
    assert check(minions.anna, request(minions), "d10=5", skills=["Лесть"]).total == 6


def test_m6_all_skills_count_in_requests_opened_after_the_setting(minions, check):
    before = request(minions)
    minions.gm.act("change_settings", skills_on_requests="all")
    assert check(minions.anna, request(minions), "d10=5", skills=["Взлом", "Сила"]).total == 8
    with minions.refuses("one_skill_only"):
        minions.anna.check(before, skills=["Взлом", "Сила"])


def test_m2_m7_several_players_answer_in_any_order_and_once(minions, check):
    asked = request(minions, characters=[minions.first, minions.second], difficulty=5)
    check(minions.boris, asked, "d10=6")
    with minions.refuses("rolled_already"):
        minions.boris.check(asked)
    with minions.refuses("not_your_character", name="Мордред"):
        minions.boris.check(asked, character=minions.first)
    check(minions.anna, asked, "d10=5")
    assert (results(minions, asked), owed(minions, asked)) == (["failure", "success"], [])


def test_a_private_request_to_several_is_one_for_each(minions):
    request(minions, characters=[minions.first, minions.second], visibility="private")
    for player, name in ((minions.anna, "Мордред"), (minions.boris, "Моргана")):
        assert [side.name for matter in player.overview().open for side in matter.sides] == [name]


def test_with_two_minions_the_player_says_which(minions, check):
    sheet = {"followers": [MINION | {"name": "Шнырь"}, MINION | {"name": "Хмырь"}]}
    minions.anna.act("write_sheet", character=minions.first, name="Мордред", sheet=sheet)
    asked = request(minions, actor=MINION)
    with minions.refuses("which_minion", options=["Шнырь", "Хмырь"]):
        minions.anna.check(asked, actor=MINION)
    with minions.refuses("which_minion", options=["Шнырь", "Хмырь"]):
        minions.anna.check(asked)
    assert check(minions.anna, asked, "d6=2", actor=MINION | {"name": "хмырь"}).actor.name == "Хмырь"


def test_a_pinned_minion_still_rolls_after_leaving_the_sheet(minions, check):
    theft = event(minions, actor=MINION | {"name": "Шнырь"})
    minions.anna.act("write_sheet", character=minions.first, name="Мордред", sheet={})
    assert check(minions.anna, theft, "d6=2").actor.name == "Шнырь"


@pytest.mark.parametrize(
    ("named", "chosen", "face", "result", "waits"),
    [
        (None, None, "d10=5", "success", []),
        (None, MINION, "d6=4", "failure", ["consequences"]),
        (ARMY, None, "d10=3", "failure", ["consequences"]),
        (MINION, None, "d6=5", "success", []),
    ],
)
def test_m8_m9_an_event_of_difficulty_four(minions, check, named, chosen, face, result, waits):
    theft = event(minions, actor=named)
    check(minions.anna, theft, face, actor=chosen)
    assert (results(minions, theft), owed(minions, theft)) == ([result], waits)


def test_m9_the_gm_owes_the_consequences_until_they_are_told(minions, check):
    theft = event(minions)
    check(minions.anna, theft, "d10=1")
    (wait,) = minions.gm.overview().board
    assert (wait.step, wait.mine, [one.name for one in wait.waiting]) == ("consequences", True, ["Анна"])
    minions.gm.act("tell_consequences", matter=theft, text="Кошелька нет")
    assert minions.anna.matter(theft).rounds[0].landed.fact.text == "Кошелька нет"
    assert minions.gm.overview().board == ()


def test_m10_skills_count_in_events_opened_after_the_setting(minions, check):
    before = event(minions)
    minions.gm.act("change_settings", skills_on_events="on")
    after = event(minions)
    with minions.refuses("no_bonus_on_events"):
        minions.anna.check(before, skills=["Взлом"])
    with minions.refuses("one_skill_only"):
        minions.anna.check(after, skills=["Взлом", "Сила"])
    check(minions.anna, after, "d10=3", skills=["Взлом"])
    assert results(minions, after) == ["success"]


def test_m11_chaos_magic_is_granted_and_never_aimed_at_oneself(minions):
    with minions.refuses("no_chaos_magic"):
        chaos(minions)
    minions.gm.act("grant_chaos", character=minions.second)
    for own in (minions.second, minions.boris.open("write_sheet", name="Мерлин", sheet=VILLAIN)):
        with minions.refuses("chaos_at_oneself"):
            chaos(minions, character=own)
    storm = chaos(minions)
    assert (owed(minions, storm), minions.anna.matter(storm).caster.name) == (["roll Мордред"], "Моргана")
    with minions.refuses("gm_only"):
        minions.anna.act("cancel", matter=storm)
    minions.gm.act("cancel", matter=storm)
    assert owed(minions, storm) == []


def test_m11_chaos_cast_after_the_setting_waits_for_approval(minions):
    minions.gm.act("grant_chaos", character=minions.second)
    before = chaos(minions)
    minions.gm.act("change_settings", chaos="approved")
    approved, declined, withdrawn = chaos(minions), chaos(minions), chaos(minions)
    for command in ("roll_check", "accept", "decline"):
        with minions.refuses("waiting_for_gm"):
            minions.anna.act(command, matter=approved)
    with minions.refuses("gm_only"):
        minions.anna.act("cancel", matter=withdrawn)
    minions.gm.act("accept", matter=approved)
    minions.gm.act("decline", matter=declined)
    minions.boris.act("cancel", matter=withdrawn)
    assert [wait.matter for wait in minions.anna.overview().board] == [before, approved]


@pytest.mark.parametrize(
    ("actor", "difficulty", "skills", "warned"),
    [
        (MINION, 5, "off", False),
        (MINION, 6, "off", True),
        (MINION, 6, "on", False),
        (None, 9, "off", False),
        (None, 10, "off", True),
        (None, 12, "on", False),
        (None, 13, "on", True),
    ],
)
def test_m11_an_event_that_cannot_be_won_is_allowed_with_a_warning(
    minions, actor, difficulty, skills, warned
):
    minions.gm.act("grant_chaos", character=minions.second)
    minions.gm.act("change_settings", skills_on_events=skills)
    assert minions.boris.matter(chaos(minions, actor=actor, difficulty=difficulty)).unwinnable is warned


@pytest.mark.parametrize(
    ("faces", "winner"),
    [(("d10=5", "d10=6"), "Мордред"), (("d10=5", "d10=8"), "Моргана"), (("d10=5", "d10=7"), None)],
)
def test_m12_m13_a_contest_adds_every_declared_skill(minions, check, faces, winner):
    arms = contest(minions, ["Взлом", "Сила"], ["Сила"])
    assert (check(minions.anna, arms, faces[0]).bonus, check(minions.boris, arms, faces[1]).bonus) == (3, 1)
    ended = minions.gm.matter(arms)
    assert (ended.winner and ended.winner.name, ended.waits) == (winner, ())


def test_m13_both_declare_before_either_die_falls(minions):
    arms = minions.anna.open("contest", character=minions.first, opponent=minions.second)
    with minions.refuses("not_your_turn", name="Моргана"):
        minions.anna.check(arms)
    with minions.refuses("not_own_skill"):
        minions.boris.act("accept", matter=arms, skills=["Кража"])
    minions.boris.act("accept", matter=arms)
    with minions.refuses("skills_declared_already"):
        minions.boris.check(arms, skills=["Сила"])
    with minions.refuses("actor_pinned"):
        minions.boris.check(arms, actor=MINION)
    with minions.refuses("begun_already"):
        minions.boris.act("decline", matter=arms)


def test_m13_a_tie_is_rolled_again_in_contests_opened_after_the_setting(minions, check):
    before = contest(minions)
    minions.gm.act("change_settings", contest_tie="reroll")
    after = contest(minions)
    for arms, face in ((before, "d10=4"), (after, "d10=4"), (after, "d10=4"), (after, "d10=9")):
        check(minions.anna, arms, "d10=4")
        check(minions.boris, arms, face)
    assert (results(minions, before), results(minions, after)) == (["tie"], ["tie", "tie", "win"])
    assert minions.gm.overview().board == ()


def test_m14_a_world_check_is_a_hidden_d6_unless_the_gm_says_otherwise(minions, world):
    world.script("d6=4")
    hidden = minions.gm.open("world_check")
    with minions.refuses("no_such_roll"):
        seen(minions.anna, hidden)
    world.script("d20=15")
    assert seen(minions.anna, minions.gm.open("world_check", die=20, hidden=False)).total == 15
    with minions.refuses("gm_only"):
        minions.anna.act("world_check")


@pytest.mark.parametrize(
    ("people", "face", "bonus", "total"),
    [
        pytest.param(1, "d6=3", 0, 3, id="M15 one"),
        pytest.param(10, "d6=6", 2, 8, id="M15 M17 ten, with a bonus"),
        pytest.param(11, "d10=1", -3, -2, id="M16 M17 eleven, with a penalty"),
        pytest.param(12, "d10=10", 0, 10, id="M15 twelve"),
    ],
)
def test_a_squad_rolls_by_its_head_count(minions, world, people, face, bonus, total):
    world.script(face)
    assert seen(minions.anna, minions.gm.open("squad", people=people, bonus=bonus)).total == total


def test_m15_a_squad_is_shown_beside_a_players_roll_and_not_judged(minions, check):
    hers = check(minions.anna, request(minions), "d10=7")
    squad = minions.gm.open("squad", people=3, beside=hers.n)
    assert (minions.public(queries.OneMatter(id=squad)).beside.total, results(minions, squad)) == (
        7,
        ["none"],
    )
    with minions.refuses("empty_squad"):
        minions.gm.act("squad", people=0)
