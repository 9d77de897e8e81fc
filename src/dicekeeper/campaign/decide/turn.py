"""One seat's one action: the state that it works on, and the facts that it has recorded so far."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import singledispatch
from typing import Any, TypeVar

from dicekeeper.campaign import access, limits
from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign.access import Veil, Viewer
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.journal import Journal, labels_of, words_of
from dicekeeper.campaign.judging import judge
from dicekeeper.campaign.matters import Matter, Roll, Step, Wait
from dicekeeper.campaign.state import Character, Seat, State
from dicekeeper.campaign.values import Named, Proof, Visibility
from dicekeeper.rules.dice import check_faces
from dicekeeper.rules.refusal import Ambiguous, Conflict, Forbidden, Illegal, Missing, Refusal, TooMuch

JudgingFact = TypeVar(
    "JudgingFact", f.Rolled, f.RolledAlone, f.Picked, f.DieRolled, f.DieStruck, f.BonusFixed
)


@singledispatch
def decides(command: object, turn: "Turn") -> None:
    raise TypeError(f"not a command: {command!r}")


@dataclass(frozen=True)
class Cast:
    """Faces from the seat's pending seed, and the commitment to its next."""

    faces: tuple[int, ...]
    proof: Proof
    next_commitment: str


@dataclass(frozen=True)
class Draft:
    """An entry that is ready to be sealed and stored."""

    entry: Entry
    veils: list[Veil]
    labels: set[str]
    words: str


@dataclass
class Turn:
    """`state` is the turn's own copy, and `journal` is seen whole, up to the turn's start."""

    state: State
    viewer: Viewer
    now: datetime
    journal: Journal
    cast: Callable[[Sequence[int], str | None], Cast]
    drafts: list[Draft] = field(default_factory=list)
    _next_commitment: str | None = None

    @property
    def next_n(self) -> int:
        return self.state.n + 1

    @property
    def seat(self) -> Seat:
        return self.state.seats[self.viewer.seat or 0]

    # Recording

    def record(self, fact: f.Fact, *, by: int | None = None, commit: str | None = None) -> int:
        if isinstance(fact, f.Throw) and fact.proof:
            commit = self._next_commitment
        entry = Entry(self.next_n, self.now, by or self.viewer.seat or 0, fact, commit)
        matter = self.state.apply(entry, self._entries_of)
        self.drafts.append(
            Draft(
                entry, access.veils(self.state, fact, matter), labels_of(fact, matter), words_of(fact, matter)
            )
        )
        return entry.n

    def record_judged(self, fact: JudgingFact) -> int:
        """Record a roll, a pick or a correction together with the verdict that it leads to."""
        entry = Entry(self.next_n, self.now, self.seat.id, fact)
        matter = Matter([entry]) if isinstance(fact, f.RolledAlone) else self.matter(fact.matter).after(entry)
        return self.record(fact.model_copy(update={"verdict": judge(matter, matter.round_of(fact))}))

    def throw(
        self, dice: Sequence[int], command: c.Throws, typed: Sequence[int] | None = None
    ) -> dict[str, Any]:
        """Let the dice fall. Call it last, once nothing can refuse the command."""
        if typed:
            check_faces(dice, typed)
            return {"dice": dice, "faces": typed}
        if command.commitment and command.commitment.lower() != self.seat.commitment:
            raise Conflict("commitment_changed")
        cast = self.cast(dice, command.nonce)
        self._next_commitment = cast.next_commitment
        return {"dice": dice, "faces": cast.faces, "proof": cast.proof}

    def opening(self, command: c.Opens, note: str, visibility: Visibility = "public") -> dict[str, Any]:
        """What every new matter starts with."""
        if command.scene is not None and command.scene not in self.state.scenes:
            raise Missing("no_such_scene")
        hours = None
        if isinstance(command, c.OpensAndWaits):
            hours = command.hours
        if not isinstance(command, c.Throws) and len(self.state.open) >= limits.OPEN_MATTERS:
            raise TooMuch("too_many_matters", limit=limits.OPEN_MATTERS)
        scene = self.state.scenes[command.scene].scene if command.scene else None
        return {"note": note, "visibility": visibility, "scene": scene, "hours": hours, "post": command.post}

    # Finding

    def character(self, n: int) -> Character:
        return access.character(self.state, self.viewer, n)

    def own_character(self, n: int) -> Character:
        character = self.character(n)
        access.check_runs(self.viewer, character)
        return character

    def live_seat(self, n: int) -> Seat:
        if n not in self.state.seats or self.state.seats[n].removed:
            raise Missing("no_such_seat")
        return self.state.seats[n]

    def enter(self, character: Character, visibility: Visibility = "public") -> Named:
        """Bring a character into a matter."""
        if character.retired:
            raise Illegal("retired", name=character.name)
        return self.introduce(character.id) if visibility == "public" else character.named

    def introduce(self, n: int) -> Named:
        """Name a character in public."""
        character = self.state.characters[n]
        if not character.known:
            self.record(f.Introduced(character=character.named, wound=character.wound))
        return character.named

    def matter(self, n: int) -> Matter:
        entries = self.state.open.get(n) or self._entries_of(n)
        matter = Matter(entries) if entries else None
        if matter is None or not access.sees_matter(self.state, self.viewer, matter):
            raise Missing("no_such_matter")
        return matter

    def open_matter(self, n: int) -> Matter:
        matter = self.matter(n)
        if matter.closed or not matter.waits:
            raise Conflict("matter_closed")
        return matter

    def roll(self, n: int) -> tuple[Matter, Roll]:
        entry = self.journal.entry(n)
        if entry is None or entry.matter is None or not isinstance(entry.fact, f.FirstThrow):
            raise Missing("no_such_roll")
        try:
            matter = self.matter(entry.matter)
        except Missing:
            raise Missing("no_such_roll") from None
        if matter.rolls[n].void:
            raise Conflict("roll_is_void")
        return matter, matter.rolls[n]

    def _entries_of(self, matter: int) -> list[Entry]:
        stored = self.journal.of_matters([matter]).get(matter, [])
        return stored + [draft.entry for draft in self.drafts if draft.entry.matter == matter]

    # Whose move

    def step(
        self,
        matter: Matter,
        step: Step,
        *,
        for_others: bool = False,
        character: int | None = None,
        round_: int | None = None,
        roll: int | None = None,
    ) -> Wait:
        """The step that this seat is taking, or the reason why it is not theirs to take."""
        if character and not for_others and matter.visibility != "gm":
            self.own_character(character)
        fitting = [
            wait
            for wait in matter.waits
            if wait.step == step
            and character in (None, wait.character and wait.character.id)
            and round_ in (None, wait.round)
            and roll in (None, wait.roll)
            and (for_others or access.owes(self.state, self.viewer, matter, wait))
        ]
        if len(fitting) > 1:
            raise Ambiguous(
                "which_character", options=[wait.character.name for wait in fitting if wait.character]
            )
        if not fitting:
            raise self._why_not(matter, step)
        return fitting[0]

    def stands_in(self, wait: Wait) -> bool:
        """Whether the GM is taking a player's step."""
        return wait.character is not None and not access.runs(
            self.viewer, self.state.characters[wait.character.id]
        )

    def _why_not(self, matter: Matter, step: Step) -> Refusal:
        own = [side for side in matter.sides if access.runs(self.viewer, self.state.characters[side.id])]
        mine = [wait for wait in matter.waits if access.owes(self.state, self.viewer, matter, wait)]
        if not own and not self.viewer.gm:
            return Forbidden("not_your_matter")
        if not matter.waits:
            return Conflict("matter_closed")
        if step == "roll" and any(wait.step == "pick" for wait in mine):
            return Conflict("rolled_now_pick")
        if mine:
            return Conflict("other_step_owed", step=mine[0].step)
        owing = next(iter(matter.waits)).character
        if matter.kind == "request" and own:
            return Conflict("rolled_already")
        return Conflict("not_your_turn", name=owing.name) if owing else Conflict("waiting_for_gm")
