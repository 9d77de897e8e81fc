"""Scripted rolls for the `knights` fixture, written as the numbers that matter."""

from dicekeeper.campaign import queries
from tests.support.table import CHARGE

# Faces of the charge, d10 d8 d6 d8, and the best picks that they leave.
WEAK = "d10=2 d8=2 d6=1 d8=1"  # 4/d4
BLOW_D4 = "d10=9 d8=7 d6=1 d8=1"  # 16/d4
BLOW_D6 = "d10=9 d8=7 d6=2 d8=1"  # 16/d6, 11/d8, 9/d10
BLOW_D8 = "d10=9 d8=7 d6=1 d8=2"  # 16/d8, 9/d10
BLOW_D10 = "d10=2 d8=8 d6=1 d8=8"  # 16/d10
ALL_ONES = "d10=1 d8=1 d6=1 d8=1"


class Bouts:
    """Anna's Генрих against Boris's Ланселот."""

    def __init__(self, table, world):
        self.table, self.world = table, world

    def roll(self, player, matter, faces, traits=CHARGE, **fields):
        self.world.script(faces)
        return player.roll(matter, traits, **fields)

    def play(self, player, matter, faces, traits=CHARGE, **fields):
        self.world.script(faces)
        return player.play(matter, traits, **fields)

    def joust(self, **terms):
        return self.table.gm.open("pair_knights", first=self.table.first, second=self.table.second, **terms)

    def fight_pass(self, joust, anna, boris=WEAK):
        """Both roll, the leader first, and pick their highest totals. Gives Anna's roll and Boris's."""
        table = self.table
        order = [(table.anna, anna), (table.boris, boris)]
        if table.gm.matter(joust).waits[0].character.id == table.second:
            order.reverse()
        rolls = {player: self.play(player, joust, faces) for player, faces in order}
        return rolls[table.anna], rolls[table.boris]

    def action(self, difficulty=11, **terms):
        terms = {"character": self.table.first, "opponent": self.table.second} | terms
        return self.table.gm.open("ask_action", difficulty=difficulty, **terms)

    def wounds(self):
        return tuple(self.table.gm.character(n).wound for n in (self.table.first, self.table.second))


def owed(table, matter):
    """The steps that a matter waits for, as "roll Генрих" or "effect"."""
    waits = table.gm.matter(matter).waits
    return [f"{one.step} {one.character.name}" if one.character else one.step for one in waits]


def results(table, matter):
    return [one.verdict and one.verdict.result for one in table.gm.matter(matter).rounds]


def seen(player, roll):
    return player.read(queries.OneRoll(n=roll)).roll


def types(outcome):
    return [entry.fact.type for entry in outcome.entries]
