"""The parts of a matter: its rounds, and the rolls in them."""

from dataclasses import dataclass, field

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.values import Named, Sealed, Source, Verdict
from dicekeeper.rules.knights import Pick, PoolRoll


@dataclass
class Roll:
    """A roll as it stands after its corrections. `entries` are all that concern it, its own first."""

    entries: list[Entry]
    first: f.Rolled | f.RolledAlone
    round: int
    dice: list[int]
    faces: list[int]
    sources: list[Source | Sealed]
    bonus: int
    struck: set[int] = field(default_factory=set)
    owed: list[f.DieOwed] = field(default_factory=list)
    picked: f.Picked | None = None
    void: bool = False

    @property
    def n(self) -> int:
        return self.entries[0].n

    @property
    def pool(self) -> PoolRoll:
        return PoolRoll(tuple(self.dice), tuple(self.faces), frozenset(self.struck))

    @property
    def held(self) -> list[Source]:
        """Where the pool's dice come from: those that are not struck, and those still owed."""
        rolled = [one for place, one in enumerate(self.sources) if place not in self.struck]
        return [one for one in (*rolled, *(owed.source for owed in self.owed)) if isinstance(one, Source)]

    @property
    def pick(self) -> Pick | None:
        picked = self.picked
        return Pick(picked.total, picked.effect, picked.total_dice, picked.effect_die) if picked else None

    @property
    def total(self) -> int | None:
        if self.first.pool:
            return self.picked.total if self.picked else None
        return self.faces[0] + self.bonus if len(self.faces) == 1 else None

    def amend(self, entry: Entry) -> None:
        self.entries.append(entry)
        match entry.fact:
            case f.Picked() as picked:
                self.picked = picked
            case f.Voided():
                self.void = True
            case f.DieStruck(place=place):
                self.struck.add(place)
            case f.DieOwed() as owed:
                self.owed.append(owed)
            case f.DieRolled(dice=dice, faces=faces):
                self.sources.append(self.owed.pop(0).source)
                self.dice += dice
                self.faces += faces
            case f.BonusFixed(bonus=bonus):
                self.bonus = bonus


@dataclass
class Round:
    """One question put to the dice: a pass of a joust, one player's part in a request, or a whole action.

    `sides` roll in this order. `landed` is its consequence, and `landed_for` the verdict that brought it.
    """

    index: int
    sides: tuple[Named, ...]
    rolls: list[Roll] = field(default_factory=list)
    verdict: Verdict | None = None
    ruling: f.Ruled | None = None
    landed: Entry | None = None
    landed_for: Verdict | None = None
    first_wound: int | None = None
    was_decided: bool = False
    last: int = 0

    @property
    def brought(self) -> str | None:
        """The key by which later pools take the die that this round brought."""
        match self.landed:
            case Entry(fact=f.Wounded(character=bearer)):
                return f"wound:{bearer.id}"
            case Entry(n=n, fact=f.StoryDieAdded()):
                return f"story:{n}"
            case Entry(fact=f.Told(learned=int(secret))):
                return f"secret:{secret}"
        return None

    @property
    def stale(self) -> bool:
        """Whether what landed came of a verdict that no longer stands. Words outlive a change of effect."""
        now, then = self.verdict, self.landed_for
        if self.landed and now and then and isinstance(self.landed.fact, f.Told):
            return now.result != then.result
        return self.landed is not None and now != then

    def roll_of(self, side: Named) -> Roll | None:
        for roll in self.rolls:
            if not roll.void and roll.first.character and roll.first.character.id == side.id:
                return roll
        return None
