import re

from tests.support.pages import page_of, spectator_of


def roll(world, player, faces, **options):
    for face in faces:
        world.script(f"d6={face}")
        player.act("roll", dice="d6", **options)


def test_a_new_table_has_nothing_to_count(knights):
    assert page_of(knights.anna, "luck").text.count("Nothing to count yet") == 2


def test_my_faces_and_the_tables_are_counted_but_hidden_ones_are_not(minions, world):
    roll(world, minions.anna, [6, 6, 3])
    roll(world, minions.boris, [1])
    roll(world, minions.gm, [2], hidden=True)
    page = page_of(minions.anna, "luck")
    mine, everyone = page.text.split("The whole table")
    assert "d6 × 3 The average is 5.0. Fair dice average 3.5." in mine
    assert "Face Times 1 1 2 0 3 1 4 0 5 0 6 2" in everyone
    assert re.findall(r'<rect [^>]*height="([\d.]+)"', page.html) == [
        "50.0",
        "100.0",
        "50.0",
        "50.0",
        "100.0",
    ]
    assert "Учтено 4 кубика" in page_of(minions.gm, "luck", "ru").text
    assert "My dice" not in page_of(spectator_of(minions), "luck").text


def test_ordinary_noise_is_called_ordinary(knights, world):
    roll(world, knights.anna, [1, 1, 2, 3, 4, 6] * 4)
    assert "24 dice counted. Ordinary luck" in page_of(knights.anna, "luck").text
