"""`knights`: what goes into a pool, and what may be picked from it."""

import pytest

from tests.support.bouts import ALL_ONES, BLOW_D8, WEAK, owed, results, seen
from tests.support.table import CHARGE, HENRY


def offer(player, matter):
    return player.matter(matter).waits[0].offer


def keys(player, matter):
    return [trait.key for trait in offer(player, matter).traits]


@pytest.mark.parametrize(("attribute", "size"), [("combat", 10), ("etiquette", 6), ("intrigue", 8)])
def test_k1_each_attribute_rolls_its_own_die(knights, bouts, attribute, size):
    roll = bouts.roll(knights.anna, bouts.action(), f"d{size}=3 d6=2", [attribute, "trait:слухи"])
    assert [die.source.kind for die in seen(knights.boris, roll).dice] == [attribute, "skill"]


def test_k2_a_trait_names_who_provides_it(knights, bouts):
    roll = bouts.roll(knights.anna, bouts.action(), "d8=3 d6=2", ["intrigue", "trait:слухи"])
    assert [die.source.provider for die in seen(knights.boris, roll).dice] == ["советник", ""]


@pytest.mark.parametrize("size", [4, 6, 8, 10, 12])
def test_k3_a_trait_is_any_die_from_d4_to_d12(knights, bouts, size):
    sheet = HENRY | {"combat": {"die": size}}
    knights.anna.act("write_sheet", character=knights.first, name="Генрих", sheet=sheet)
    roll = bouts.roll(knights.anna, bouts.action(), f"d{size}={size} d8=2", CHARGE[:2])
    assert seen(knights.anna, roll).picks[0].total == size + 2


@pytest.mark.parametrize("size", [2, 7, 20])
def test_k3_and_no_other(knights, size):
    with knights.refuses("field_wrong", field="die"):
        knights.anna.act("write_sheet", name="Пеллеас", sheet=HENRY | {"combat": {"die": size}})


def test_k4_k7_k8_the_worked_example(knights, bouts):
    secret = knights.gm.open("write_secret", subject=knights.second, text="Вывих", knowers=[knights.first])
    pool = [*CHARGE, f"secret:{secret}"]
    roll = seen(knights.anna, bouts.roll(knights.anna, bouts.action(), "d10=7 d8=6 d6=1 d8=2 d6=4", pool))
    assert [die.dropped for die in roll.dice] == [False, False, True, False, False]
    assert [(one.total, one.effect, one.result) for one in roll.picks] == [(13, 8, "win"), (10, 10, "lose")]


@pytest.mark.parametrize(
    ("traits", "code"),
    [
        ([], "one_attribute"),
        (["trait:верхом", "trait:гром"], "one_attribute"),
        (["combat", "intrigue", "trait:верхом"], "one_attribute"),
        (["combat", "trait:гром"], "needs_skill"),
        (["combat", "trait:верхом", "trait:верхом"], "trait_twice"),
        (["combat", "trait:верхом", "untrained"], "untrained_with_skill"),
        (["combat", "trait:полеты"], "no_such_trait"),
        (["combat", "trait:верхом", "wound:6"], "no_such_trait"),
    ],
)
def test_k5_one_attribute_a_skill_and_nothing_twice(knights, bouts, traits, code):
    action = bouts.action()
    with knights.refuses(code):
        knights.anna.roll(action, traits)


def test_k5_several_skills_may_fit(knights, bouts):
    roll = bouts.roll(knights.anna, bouts.action(), "d10=2 d8=3 d6=4", [*CHARGE[:2], "trait:слухи"])
    assert [die.source.name for die in seen(knights.anna, roll).dice] == ["", "Верхом", "Слухи"]


def test_k6_the_untrained_setting_applies_to_what_is_opened_after_it(knights, bouts):
    before, joust = bouts.action(), bouts.joust()
    knights.gm.act("change_settings", untrained="refuse")
    after = bouts.action()
    bouts.roll(knights.anna, before, "d10=5 d4=4", ["combat", "untrained"])
    assert "untrained" in keys(knights.anna, joust)
    assert "untrained" not in keys(knights.anna, after)
    with knights.refuses("untrained_refused"):
        knights.anna.roll(after, ["combat", "untrained"])
    with knights.refuses("untrained_refused"):
        knights.anna.act("roll_from_sheet", character=knights.first, traits=["combat", "untrained"])


@pytest.mark.parametrize(
    ("faces", "total_dice", "effect_die", "total", "effect", "result"),
    [
        pytest.param("d10=7 d8=6 d6=3 d8=2", [0, 1], 3, 13, 8, "success", id="K8 the highest total"),
        pytest.param("d10=7 d8=6 d6=3 d8=2", [1, 2], 0, 9, 10, "failure", id="K8 total traded for effect"),
        pytest.param("d10=7 d8=6 d6=3 d8=2", [3, 1], 2, 8, 6, "failure", id="K8 a poor pick is legal"),
        pytest.param("d10=7 d8=6 d6=1 d8=1", [0, 1], None, 13, 4, "success", id="K9 K10 two live dice"),
        pytest.param("d10=10 d8=1 d6=1 d8=1", [0], None, 10, 4, "failure", id="K10 one live die"),
        pytest.param(ALL_ONES, [], None, 0, 4, "failure", id="K10 none"),
        pytest.param("d10=6 d8=5 d6=2 d8=1", [0, 1], 2, 11, 6, "failure", id="K11 equal is not enough"),
        pytest.param("d10=6 d8=6 d6=2 d8=1", [0, 1], 2, 12, 6, "success", id="K11 one more is"),
    ],
)
def test_picks_against_eleven(knights, bouts, faces, total_dice, effect_die, total, effect, result):
    action = bouts.action(11)
    roll = bouts.roll(knights.anna, action, faces)
    assert (owed(knights, action), results(knights, action)) == (["pick Генрих"], [None])
    knights.anna.act("pick", roll=roll, total_dice=total_dice, effect_die=effect_die)
    pick = seen(knights.boris, roll).pick
    assert (pick.total, pick.effect, results(knights, action)) == (total, effect, [result])


def test_k10_no_live_dice_beat_nothing(knights, bouts):
    action = bouts.action(0)
    bouts.play(knights.anna, action, ALL_ONES)
    assert results(knights, action) == ["failure"]


@pytest.mark.parametrize(
    ("total_dice", "effect_die", "code"),
    [
        ([0, 2], 1, "pick_of_a_one"),
        ([0, 1], 2, "pick_of_a_one"),
        ([0, 1], 0, "pick_same_die_twice"),
        ([0, 4], 1, "pick_no_such_die"),
        ([0], 1, "pick_total_count"),
        ([0, 1, 3], None, "pick_total_count"),
        ([0, 1], None, "pick_needs_effect"),
    ],
)
def test_k7_k8_an_illegal_pick_leaves_the_roll_waiting(knights, bouts, total_dice, effect_die, code):
    roll = bouts.roll(knights.anna, bouts.action(), BLOW_D8)
    with knights.refuses(code):
        knights.anna.act("pick", roll=roll, total_dice=total_dice, effect_die=effect_die)


def test_an_unpicked_roll_waits_for_days_and_is_not_rolled_again(knights, bouts, world):
    action = bouts.action(hours=1)
    roll = bouts.roll(knights.anna, action, BLOW_D8)
    world.wait(days=30)
    with knights.refuses("rolled_now_pick"):
        knights.anna.roll(action)
    knights.anna.pick(roll)
    with knights.refuses("picked_already"):
        knights.anna.pick(roll, best=1)


def test_k14_a_secret_serves_its_knowers_against_its_subject_and_is_not_spent(knights, bouts):
    gm, anna = knights.gm, knights.anna
    npc = gm.open("write_sheet", name="Кей", sheet=HENRY)
    key = f"secret:{gm.open('write_secret', subject=knights.second, text='Вывих', knowers=[knights.first])}"
    assert key not in keys(anna, bouts.action(opponent=npc))
    assert key not in keys(anna, bouts.action(opponent=None))
    assert key not in keys(gm, bouts.action(character=npc))
    for _ in range(2):
        roll = bouts.play(anna, bouts.action(), f"{WEAK} d6=5", [*CHARGE, key])
        assert seen(anna, roll).dice[-1].source.name == "Вывих"
        unnamed = seen(knights.boris, roll).dice[-1]
        assert (unnamed.size, unnamed.face, unnamed.source) == (6, 5, None)
    assert knights.boris.overview().secrets == ()


def test_k15_a_wound_serves_any_opponent_and_never_its_bearer(knights, bouts):
    npc = knights.gm.open("write_sheet", name="Кей", sheet=HENRY)
    knights.gm.act("set_wound", character=knights.second, wound=8)
    wound = f"wound:{knights.second}"
    assert wound in keys(knights.gm, bouts.action(character=npc))
    assert wound not in keys(knights.boris, bouts.action(character=knights.second, opponent=knights.first))
    roll = bouts.roll(knights.anna, bouts.action(), f"{WEAK} d8=8", [*CHARGE, wound])
    assert seen(knights.boris, roll).dice[-1].source.kind == "wound"


def test_the_form_comes_ticked_with_the_last_pool_and_every_edge(knights, bouts):
    gm, anna = knights.gm, knights.anna
    assert offer(anna, bouts.joust()).usual == ("combat",)
    bouts.play(anna, bouts.action(), WEAK)
    bouts.play(anna, bouts.action(), "d8=2 d6=2", ["intrigue", "trait:слухи"])
    assert offer(anna, bouts.action()).usual == ("intrigue", "trait:слухи")
    assert offer(anna, bouts.action(attribute="etiquette")).usual == ("etiquette",)
    secret = gm.open("write_secret", subject=knights.second, text="Вывих", knowers=[knights.first])
    gm.act("set_wound", character=knights.second, wound=6)
    ticked = offer(anna, bouts.action(attribute="combat")).usual
    assert ticked == (*CHARGE, f"secret:{secret}", f"wound:{knights.second}")


def test_an_offer_is_shown_only_to_whoever_may_roll(knights, bouts):
    action = bouts.action(9)
    assert offer(knights.boris, action) is None
    assert offer(knights.gm, action) == offer(knights.anna, action)
    assert offer(knights.anna, action).target == 9
