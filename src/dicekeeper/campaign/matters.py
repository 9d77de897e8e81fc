"""A matter is anything that dice decide: an action, a joust, a request, an Event, a contest, a lone roll.

It is the fold of its own entries and of nothing else, so a closed one can be read back from the journal,
and one folded from what a viewer may see holds nothing that they may not.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.rounds import Roll, Round
from dicekeeper.campaign.sheets import Skill
from dicekeeper.campaign.values import MatterKind, Named, Sealed, Visibility

__all__ = ["AnyOpening", "Matter", "Roll", "Round", "Step", "Wait"]

Step = Literal[
    "terms", "approve", "accept", "roll", "pick", "owed_die", "effect", "consequences", "winner", "fate"
]
AnyOpening = (
    f.ActionOpened | f.JoustOpened | f.RequestOpened | f.EventOpened | f.ContestOpened | f.RolledAlone
)


@dataclass(frozen=True)
class Wait:
    """A step that somebody owes: the player of `character`, or with none the GM."""

    step: Step
    character: Named | None = None
    round: int = 0
    roll: int | None = None


class Matter:
    def __init__(self, entries: Iterable[Entry]) -> None:
        start, *later = entries
        assert isinstance(start.fact, AnyOpening)
        self.entries: tuple[Entry, ...] = ()
        self.id = start.n
        self.opening: AnyOpening = start.fact
        self.kind = _kind(self.opening)
        self.visibility: Visibility = self.opening.visibility
        self.post = self.opening.post
        self.hours = self.opening.hours
        self.terms: f.Terms | None = self.opening if isinstance(self.opening, f.ActionOpened) else None
        self.accepted: f.Accepted | None = None
        self.closed: f.Closed | None = None
        self.fate: f.FateTold | None = None
        self.reveals: list[f.MatterRevealed] = []
        self.rolls: dict[int, Roll] = {}
        self.rounds = self._first_rounds()
        # Each step that is owed, and since when.
        self.waits: dict[Wait, datetime] = {}
        self._clock_set = start.at
        for entry in (start, *later):
            self.take(entry)

    def take(self, entry: Entry) -> None:
        """Fold one more entry in. It changes this matter, so for one that others share, use `after`."""
        self.entries += (entry,)
        self._apply(entry)
        self._fit_rounds()
        self.waits = {wait: self.waits.get(wait, entry.at) for wait in self._owed()}

    def after(self, entry: Entry) -> "Matter":
        return Matter((*self.entries, entry))

    @property
    def sides(self) -> tuple[Named, ...]:
        """Everyone who rolls in it."""
        if isinstance(self.opening, f.RequestOpened):
            return self.opening.characters
        return self.rounds[0].sides

    @property
    def opponent(self) -> Named | None:
        """Whom an action or a free roll is aimed at, whether or not they roll."""
        if isinstance(self.opening, f.RolledAlone):
            return self.opening.opponent
        return self.terms.opponent if self.terms else None

    @property
    def proposed(self) -> bool:
        return isinstance(self.opening, f.ActionOpened) and self.opening.proposed

    @property
    def caster(self) -> Named | None:
        return self.opening.caster if isinstance(self.opening, f.EventOpened) else None

    @property
    def people(self) -> list[Named]:
        """Every character that it names."""
        return list(dict.fromkeys(one for one in (*self.sides, self.opponent, self.caster) if one))

    @property
    def difficulty(self) -> int | Sealed | None:
        if isinstance(self.opening, f.RequestOpened | f.EventOpened | f.RolledAlone):
            return self.opening.difficulty
        return self.terms.difficulty if self.terms else None

    @property
    def difficulty_hidden(self) -> bool:
        giver = self.opening if isinstance(self.opening, f.RequestOpened | f.EventOpened) else self.terms
        revealed = any(reveal.part == "difficulty" for reveal in self.reveals)
        return giver is not None and giver.difficulty_hidden and not revealed

    @property
    def first_step(self) -> Wait | None:
        """What must happen before any die falls."""
        match self.opening:
            case f.ActionOpened(proposed=True) if self.terms is self.opening:
                return Wait("terms")
            case f.EventOpened(needs_approval=True) if not self.accepted:
                return Wait("approve")
            case f.JoustOpened(challenge=True) | f.ContestOpened() if not self.accepted:
                return Wait("accept", self.sides[1])
        return None

    def against(self, side: Named) -> Named | None:
        """Whose wound and secrets this side may use."""
        if self.kind in ("action", "joust") and len(self.sides) == 2:
            return next(other for other in self.sides if other.id != side.id)
        return self.opponent

    def declared_skills(self, side: Named) -> tuple[Skill, ...]:
        if not isinstance(self.opening, f.ContestOpened):
            return ()
        if side.id == self.opening.first.id:
            return self.opening.skills
        return self.accepted.skills if self.accepted else ()

    def due(self, wait: Wait) -> datetime | None:
        if self.hours is None or wait.character is None:
            return None
        return max(self.waits[wait], self._clock_set) + timedelta(hours=self.hours)

    def round_of(self, fact: f.Fact) -> Round:
        """The round that a roll, a pick, a correction or a consequence belongs to."""
        if isinstance(fact, f.OnRoll):
            return self.rounds[self.rolls[fact.roll].round]
        return self.rounds[fact.__dict__.get("round") or 0]

    def corrections_after(self, n: int) -> list[Entry]:
        """Later corrections to the round that entry `n` belongs to, or to any round if it belongs to none."""
        fact = next(entry.fact for entry in self.entries if entry.n == n)
        its_round = self.round_of(fact) if isinstance(fact, f.Judging | f.OnRoll) else None
        later = [entry for entry in self.entries if entry.n > n and isinstance(entry.fact, f.Correction)]
        return [entry for entry in later if its_round is None or self.round_of(entry.fact) is its_round]

    def _apply(self, entry: Entry) -> None:
        fact = entry.fact
        match fact:
            case f.TermsSet():
                self.terms = fact
                self.rounds = self._first_rounds()
            case f.Accepted():
                self.accepted = fact
            case f.Closed():
                self.closed = fact
            case f.Reopened():
                self.closed = self.fate = None
            case f.FateTold():
                self.fate = fact
            case f.DeadlineSet():
                self.hours, self._clock_set = fact.hours, entry.at
            case f.PostLinked():
                self.post = fact.post
            case f.MatterRevealed():
                self.reveals.append(fact)
                if fact.part == "matter":
                    self.visibility = "public"
            case f.Rolled() | f.RolledAlone():
                round_ = self.round_of(fact)
                dice, faces, sources = list(fact.dice), list(fact.faces), list(fact.sources)
                self.rolls[entry.n] = Roll([entry], fact, round_.index, dice, faces, sources, fact.bonus)
                round_.rolls.append(self.rolls[entry.n])
            case f.OnRoll():
                self.rolls[fact.roll].amend(entry)
                for reopened in fact.reopens:
                    self.rolls[reopened].picked = None
            case f.Wounded() | f.Told() | f.StoryDieAdded() if fact.round is not None:
                round_ = self.rounds[fact.round]
                round_.landed, round_.landed_for = entry, round_.verdict
                if isinstance(fact, f.Wounded):
                    round_.first_wound = fact.order
            case f.WoundTakenBack() | f.Untold() | f.StoryDieRemoved() if fact.round is not None:
                self.rounds[fact.round].landed = None
        if isinstance(fact, f.Judging):
            round_ = self.round_of(fact)
            round_.verdict = fact.verdict
            round_.was_decided |= fact.verdict is not None
            round_.ruling = fact if isinstance(fact, f.Ruled) else None
        if isinstance(fact, f.Judging | f.OnRoll) or fact.__dict__.get("round") is not None:
            self.round_of(fact).last = entry.n

    def _first_rounds(self) -> list[Round]:
        match self.opening:
            case f.RequestOpened(characters=characters):
                return [Round(index, (one,)) for index, one in enumerate(characters)]
            case f.JoustOpened(first=first, second=second) | f.ContestOpened(first=first, second=second):
                return [Round(0, (first, second))]
        opposing = self.terms.opponent if self.terms and self.terms.opposed else None
        return [Round(0, tuple(one for one in (self.opening.character, opposing) if one))]

    def _fit_rounds(self) -> None:
        """Keep one empty round at the end while play goes on, and none once it has stopped."""
        if self.kind not in ("joust", "contest"):
            return
        last = self.rounds[-1]
        if last.index and not last.rolls and not last.verdict:
            self.rounds.pop()
        if self._goes_on():
            sides = self.rounds[-1].sides
            # Answering is an advantage, so in a joust the lead alternates.
            self.rounds.append(Round(len(self.rounds), sides[::-1] if self.kind == "joust" else sides))

    def _goes_on(self) -> bool:
        if self.closed or not all(round_.verdict for round_ in self.rounds):
            return False
        if isinstance(self.opening, f.ContestOpened):
            return self.opening.tie == "reroll" and not self.deciding_round
        return isinstance(self.opening, f.JoustOpened) and len(self.rounds) != self.opening.passes

    @property
    def deciding_round(self) -> Round | None:
        """The first round of a contest that is not a tie."""
        return next((one for one in self.rounds if not one.verdict or one.verdict.result != "tie"), None)

    def _owed(self) -> list[Wait]:
        forgotten = [
            Wait("owed_die", roll.first.character, roll.round, roll.n)
            for roll in self.rolls.values()
            if roll.owed and not roll.void
        ]
        if self.closed and self.closed.ending in ("cancelled", "declined"):
            return []
        if self.closed or isinstance(self.opening, f.RolledAlone):
            return forgotten + list(self._reopened_picks())
        if self.first_step:
            return [self.first_step]
        if self.kind == "request":
            return [wait for round_ in self.rounds for wait in self._owed_in(round_)]
        if self.kind == "contest":
            return list(self._owed_in(self.deciding_round)) if self.deciding_round else []
        unplayed = next((round_ for round_ in self.rounds if not round_.verdict), None)
        return forgotten or (list(self._owed_in(unplayed))[:1] if unplayed else self._owed_by_gm())

    def _owed_in(self, round_: Round) -> Iterator[Wait]:
        for side in () if round_.verdict else round_.sides:
            roll = round_.roll_of(side)
            if roll is None:
                yield Wait("roll", side, round_.index)
            elif roll.first.pool and not roll.picked:
                yield Wait("pick", side, round_.index, roll.n)

    def _reopened_picks(self) -> Iterator[Wait]:
        """A pass that had been decided is decided again, even in a joust that is over."""
        for round_ in self.rounds if self.kind == "joust" else ():
            if round_.was_decided and all(map(round_.roll_of, round_.sides)):
                yield from (wait for wait in self._owed_in(round_) if wait.step == "pick")

    def _owed_by_gm(self) -> list[Wait]:
        round_ = self.rounds[0]
        result = round_.verdict.result if round_.verdict and not round_.landed else None
        if self.kind == "joust":
            return [Wait("winner")]
        if self.kind == "action" and result == "success":
            return [Wait("effect")]
        if self.kind == "event" and result == "failure":
            return [Wait("consequences")]
        return []


def _kind(opening: AnyOpening) -> MatterKind:
    match opening:
        case f.ActionOpened():
            return "action"
        case f.JoustOpened():
            return "joust"
        case f.RequestOpened():
            return "request"
        case f.EventOpened():
            return "event"
        case f.ContestOpened():
            return "contest"
    return opening.purpose
