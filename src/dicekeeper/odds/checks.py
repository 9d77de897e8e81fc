"""The exact odds of `minions`: one die and a bonus, against a Difficulty or against another die."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from dicekeeper.odds.pool import Outcomes, as_chance
from dicekeeper.rules.dice import MAX_SIDES
from dicekeeper.rules.minions import squad_die
from dicekeeper.rules.refusal import Illegal, TooMuch


@dataclass(frozen=True)
class CheckOdds:
    """The chances of a check, an Event or one side of a contest."""

    die: int
    bonus: int

    def chance(self, difficulty: int) -> Fraction:
        """The chance of a total higher than the Difficulty."""
        return Fraction(min(max(self.die + self.bonus - difficulty, 0), self.die), self.die)

    def difficulties(self) -> range:
        """From the hardest that every face beats to the easiest that none does. None is negative."""
        return range(max(self.bonus, 0), max(self.bonus + self.die, 0) + 1)

    def difficulty_for(self, wanted: float | Fraction) -> int:
        """The Difficulty whose chance is nearest the wanted one (0 to 1). Of two as near, the lower."""
        share = as_chance(wanted)
        return min(self.difficulties(), key=lambda level: abs(self.chance(level) - share))

    def totals(self) -> dict[int, Fraction]:
        """The chance of each total, lowest first."""
        return {face + self.bonus: Fraction(1, self.die) for face in range(1, self.die + 1)}

    def against(self, other: "CheckOdds", tie: Literal["draw", "reroll"] = "draw") -> Outcomes:
        """A contest, from this side. Rerolling shares the ties out between winning and losing."""
        win, lose = self._beats(other), other._beats(self)
        if tie == "reroll" and win + lose:
            return Outcomes(win / (win + lose), Fraction(), lose / (win + lose))
        return Outcomes(win, 1 - win - lose, lose)

    def _beats(self, other: "CheckOdds") -> Fraction:
        return sum((share * self.chance(total) for total, share in other.totals().items()), Fraction())


def check_odds(die: int, bonus: int = 0) -> CheckOdds:
    """The odds of one die with a bonus or a penalty."""
    if die < 1:
        raise Illegal("odds_no_such_die", size=die, limit=MAX_SIDES)
    if die > MAX_SIDES:
        raise TooMuch("odds_no_such_die", size=die, limit=MAX_SIDES)
    return CheckOdds(int(die), bonus)


def squad_odds(people: int, bonus: int = 0) -> CheckOdds:
    """The odds of a squad, whose head count gives its die."""
    return check_odds(squad_die(people), bonus)
