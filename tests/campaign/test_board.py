"""Who waits for whom and since when; deadlines; acting for the absent."""

from datetime import timedelta

from dicekeeper.campaign import queries
from tests.support.bouts import BLOW_D8, WEAK, owed, seen


def board(table):
    return [
        (wait.step, wait.seat and wait.seat.name, [one.name for one in wait.waiting], wait.since.hour)
        for wait in table.public(queries.Overview()).board
    ]


def test_the_board_follows_a_joust_with_the_oldest_wait_first(knights, bouts, world):
    joust = knights.anna.open("challenge", character=knights.first, opponent=knights.second)
    world.wait(hours=1)
    knights.boris.act("propose_action", character=knights.second, note="Речь")
    proposal = ("terms", None, ["Борис"], 13)
    assert board(knights) == [("accept", "Борис", ["Анна"], 12), proposal]
    world.wait(hours=1)
    knights.boris.act("accept", matter=joust)
    world.wait(hours=1)
    knights.anna.act("link_post", matter=joust, post="https://forum.example/1")
    assert board(knights) == [proposal, ("roll", "Анна", ["Борис"], 14)]
    bouts.roll(knights.anna, joust, WEAK)
    assert board(knights) == [proposal, ("pick", "Анна", ["Борис"], 15)]
    mine = [[wait.mine for wait in one.overview().board] for one in (knights.gm, knights.anna, knights.boris)]
    assert mine == [[True, False], [False, True], [False, False]]


def test_one_players_answer_does_not_restart_anothers_wait(minions, world):
    asked = minions.gm.open("request", characters=[minions.first, minions.second])
    world.wait(hours=3)
    minions.anna.check(asked)
    assert board(minions) == [("roll", "Борис", ["Мария"], 12)]


def test_a_player_is_not_shown_as_waiting_for_what_is_the_gms_alone(knights, bouts):
    bouts.action(visibility="gm")
    assert [(wait.seat, wait.waiting, wait.hidden) for wait in knights.gm.overview().board] == [
        (None, (), True)
    ]
    assert knights.anna.overview().board == ()


def test_a_deadline_runs_for_each_move_and_nothing_happens_when_it_passes(knights, bouts, world):
    def left():
        due = knights.boris.matter(joust).waits[0].due
        return due and (due - world.time) // timedelta(hours=1)

    joust = bouts.joust(hours=24)
    world.wait(hours=30)
    assert (left(), owed(knights, joust)) == (-6, ["roll Генрих"])
    with knights.refuses("gm_only"):
        knights.anna.act("set_deadline", matter=joust, hours=100)
    knights.gm.act("set_deadline", matter=joust, hours=12)
    assert left() == 12
    world.wait(hours=5)
    bouts.play(knights.anna, joust, WEAK)
    assert left() == 12
    knights.gm.act("set_deadline", matter=joust)
    assert left() is None


def test_the_gm_acts_for_the_absent_only_by_saying_so_and_is_labelled(knights, bouts):
    gm = knights.gm
    joust = knights.anna.open("challenge", character=knights.first, opponent=knights.second)
    assert gm.act("accept", matter=joust, for_absent=True).entries[0].fact.for_absent
    with knights.refuses("not_your_turn", name="Генрих"):
        gm.roll(joust)
    with knights.refuses("gm_only"):
        knights.boris.roll(joust, for_absent=True)
    roll = seen(knights.anna, bouts.play(gm, joust, BLOW_D8, for_absent=True))
    assert (roll.for_absent, roll.picked_how, roll.by.name) == (True, "for_absent", "Мария")
    gm.act("yield", matter=joust, character=knights.second, for_absent=True)
    assert knights.boris.matter(joust).ending.for_absent


def test_an_absent_players_preference_picks_from_the_gms_roll(knights, bouts):
    knights.anna.act("set_preference", preference="total")
    roll = seen(knights.gm, bouts.roll(knights.gm, bouts.joust(), BLOW_D8, for_absent=True))
    assert (roll.for_absent, roll.picked_how) == (True, "preference")
