"""Every matter played again from its entries, and each verdict and consequence held against the rules."""

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.judging import FAILURE, judge
from dicekeeper.campaign.matters import Matter, Round
from dicekeeper.campaign.values import Actor, Game, Sealed, Verdict
from dicekeeper.proof.characters import Characters
from dicekeeper.proof.moves import Moves, check_pick
from dicekeeper.proof.replay import Replays
from dicekeeper.proof.report import Fault, Report
from dicekeeper.proof.seals import Unsealed
from dicekeeper.proof.seating import Seating
from dicekeeper.rules.knights import as_pool
from dicekeeper.rules.refusal import Refusal

_KINDS: dict[Game, tuple[str, ...]] = {
    "knights": ("action", "joust", "free"),
    "minions": ("request", "event", "contest", "free", "world", "squad"),
}
# Whoever sees a matter's opening sees all its entries. Others see only these.
_PUBLIC_CONSEQUENCES = (f.Wounded, f.WoundTakenBack, f.StoryDieAdded, f.StoryDieRemoved)


class Outcomes:
    def __init__(self, replays: Replays, seating: Seating, report: Report) -> None:
        self._replays = replays
        self._seating = seating
        self._report = report
        self._game: Game = "knights"
        self._characters = Characters()
        self._moves = Moves(seating, self._characters)
        # For each matter whose consequences lag behind its verdicts, the entry that left it so.
        self._unsettled: dict[int, Entry] = {}

    def check(self, unsealed: Unsealed) -> None:
        entry = unsealed.entry
        if self._unsettled and self._starts_another_move(entry):
            self.check_settled()
        if isinstance(entry.fact, f.Founded):
            self._game = entry.fact.game
        elif isinstance(entry.fact, f.SealedEntry):
            self._replays.note_sealed(entry.n)
        elif entry.matter is not None:
            try:
                self._play(entry.matter, unsealed)
            except (Refusal, LookupError, StopIteration):
                # The fold trusts its entries, and these are how it balks at one that no referee would write.
                raise Fault("against_the_rules") from None
        self._characters.check(entry)

    def check_settled(self) -> None:
        """A move brings its consequences at once."""
        for entry in self._unsettled.values():
            raise Fault("effect_missing", n=entry.n)

    def _starts_another_move(self, entry: Entry) -> bool:
        return isinstance(entry.fact, f.Opening | f.Throw) or any(
            earlier.by != entry.by for earlier in self._unsettled.values()
        )

    def _play(self, number: int, unsealed: Unsealed) -> None:
        entry, fact = unsealed.entry, unsealed.entry.fact
        if isinstance(fact, f.Opening):
            matter = self._opened(entry)
        elif not 0 < number < entry.n:
            raise Fault("no_such_matter", matter=number)
        elif found := self._replays.find(number):
            matter = found
            self._moves.check(matter, entry)
            matter.take(entry)
        elif isinstance(fact, _PUBLIC_CONSEQUENCES):
            self._report.unchecked.sealed_outcomes += 1
            return
        else:
            raise Fault("part_withheld")
        if isinstance(fact, f.Rolled | f.RolledAlone):
            self._check_throw(matter, fact)
        if isinstance(fact, f.OnRoll) and (picked := matter.rolls[fact.roll].picked):
            # A pick that a correction leaves standing must still be legal.
            check_pick(matter.rolls[fact.roll], picked)
        if isinstance(fact, f.Judging):
            self._check_verdict(matter, matter.round_of(fact), fact)
        if isinstance(matter.difficulty, Sealed) and not matter.difficulty_hidden:
            raise Fault("part_withheld")
        self._report.checked.outcomes += isinstance(fact, f.Wounded)
        if any(_lags(matter, round_) for round_ in matter.rounds):
            self._unsettled.setdefault(matter.id, entry)
        else:
            self._unsettled.pop(matter.id, None)
        self._replays.keep(matter, unsealed)

    def _opened(self, entry: Entry) -> Matter:
        matter = Matter([entry])
        opening = matter.opening
        if matter.kind not in _KINDS[self._game] or len({one.id for one in matter.sides}) < len(matter.sides):
            raise Fault("against_the_rules")
        if isinstance(opening, f.ContestOpened):
            self._seating.check_plays(entry.by, opening.first)
            self._characters.check_declared(opening.first, Actor(), opening.skills)
        elif isinstance(opening, f.RolledAlone):
            self._seating.check_plays(entry.by, opening.character)
        return matter

    def _check_throw(self, matter: Matter, throw: f.Rolled | f.RolledAlone) -> None:
        if throw.pool != (self._game == "knights") and (throw.pool or isinstance(throw, f.Rolled)):
            raise Fault("bad_field", field="pool")
        if throw.pool:
            as_pool(throw.dice)
        self._characters.check_throw(matter, throw)

    def _check_verdict(self, matter: Matter, round_: Round, fact: f.Judging) -> None:
        if isinstance(fact, f.Ruled):
            self._report.unchecked.rulings += 1
            return
        sealed = isinstance(matter.difficulty, Sealed)
        if fact.verdict not in (_either_way(round_) if sealed else [judge(matter, round_)]):
            raise Fault("wrong_verdict")
        if fact.verdict and sealed:
            self._report.unchecked.sealed_outcomes += 1
        elif fact.verdict or isinstance(fact, f.Picked):
            self._report.checked.outcomes += 1


def _either_way(round_: Round) -> list[Verdict | None]:
    """The verdicts that some difficulty would give."""
    roll = round_.roll_of(round_.sides[0])
    if roll is None or roll.total is None:
        return [None]
    return [FAILURE, Verdict(result="success", effect=roll.pick.effect if roll.pick else None)]


def _lags(matter: Matter, round_: Round) -> bool:
    if round_.landed:
        return round_.stale
    return matter.kind == "joust" and round_.verdict is not None and round_.verdict.result == "win"
