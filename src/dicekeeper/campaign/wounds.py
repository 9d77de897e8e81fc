"""A knight's wound, kept as the blows that made it, so that a correction can take one back."""

from dataclasses import dataclass, replace
from functools import reduce

from dicekeeper.campaign import facts as f
from dicekeeper.rules.dice import Die
from dicekeeper.rules.knights import wound_after


@dataclass(frozen=True, order=True)
class Blow:
    order: int
    matter: int
    round: int
    effect: Die


@dataclass(frozen=True)
class WoundTrack:
    """`base` is the wound that the GM last set, at entry `since`. Earlier blows no longer count."""

    base: Die | None = None
    since: int = 0
    blows: tuple[Blow, ...] = ()

    @property
    def wound(self) -> Die | None:
        return reduce(wound_after, (blow.effect for blow in self.blows), self.base)

    def struck(self, blow: Blow) -> "WoundTrack":
        return self if blow.order < self.since else replace(self, blows=tuple(sorted((*self.blows, blow))))

    def without(self, matter: int, round_: int) -> "WoundTrack":
        kept = tuple(blow for blow in self.blows if (blow.matter, blow.round) != (matter, round_))
        return replace(self, blows=kept)

    def before(self, n: int) -> "WoundTrack":
        return replace(self, blows=tuple(blow for blow in self.blows if blow.order < n))

    def after(self, n: int, fact: f.Wounded | f.WoundTakenBack | f.WoundSet) -> "WoundTrack":
        if isinstance(fact, f.Wounded):
            return self.struck(Blow(fact.order, fact.matter, fact.round, fact.effect))
        if isinstance(fact, f.WoundTakenBack):
            return self.without(fact.matter, fact.round)
        return WoundTrack(fact.after, n)
