"""What the journal stores. A fact holds faces and outcomes, so a replay never rolls or judges again.

These shapes are the stored format: later versions may add to them, and must still read all of them.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from dicekeeper.campaign.sheets import Sheet, Skill
from dicekeeper.campaign.values import (
    Actor,
    Attribute,
    Effect,
    Ending,
    Fate,
    Game,
    Named,
    PickedHow,
    Preference,
    Proof,
    Role,
    Sealed,
    Settings,
    SkillsAllowed,
    Source,
    Value,
    Verdict,
    Visibility,
)
from dicekeeper.rules.dice import Die

FORMAT = 1


class SealedEntry(Value):
    """All that an outsider sees of a hidden entry."""

    type: Literal["sealed"] = "sealed"
    sealed: str


# The table


class Founded(Value):
    type: Literal["founded"] = "founded"
    format: int = FORMAT
    campaign: str
    name: str
    game: Game
    example: bool = False


class Renamed(Value):
    type: Literal["renamed"] = "renamed"
    name: str


class SettingsChanged(Value):
    type: Literal["settings_changed"] = "settings_changed"
    changed: tuple[str, ...]
    settings: Settings


class Archived(Value):
    type: Literal["archived"] = "archived"
    archived: bool


class SceneWritten(Value):
    type: Literal["scene_written"] = "scene_written"
    scene: Named
    post: str | None = None
    closed: bool = False


class SeatTaken(Value):
    type: Literal["seat_taken"] = "seat_taken"
    name: str
    role: Role


class SeatChanged(Value):
    type: Literal["seat_changed"] = "seat_changed"
    seat: Named
    role: Role


class SeatRemoved(Value):
    type: Literal["seat_removed"] = "seat_removed"
    seat: Named


class PreferenceSet(Value):
    type: Literal["preference_set"] = "preference_set"
    preference: Preference


class Recommitted(Value):
    """The seat's pending seed was thrown away unused."""

    type: Literal["recommitted"] = "recommitted"
    cause: Literal["import", "restore"]


# Characters


class AboutCharacter(Value):
    character: Named


class SheetWritten(AboutCharacter):
    type: Literal["sheet_written"] = "sheet_written"
    owner: Named | None = None
    hidden: bool = False
    sheet: Sheet | Sealed


class Introduced(AboutCharacter):
    """A hidden character enters the story: the name and the wound become public, the sheet does not."""

    type: Literal["introduced"] = "introduced"
    wound: Die | None = None


class SheetRevealed(AboutCharacter):
    type: Literal["sheet_revealed"] = "sheet_revealed"


class SheetLocked(AboutCharacter):
    type: Literal["sheet_locked"] = "sheet_locked"
    locked: bool


class HandedOver(AboutCharacter):
    type: Literal["handed_over"] = "handed_over"
    owner: Named | None = None


class Retired(AboutCharacter):
    type: Literal["retired"] = "retired"
    retired: bool


class ChaosGranted(AboutCharacter):
    type: Literal["chaos_granted"] = "chaos_granted"
    granted: bool


class WoundSet(AboutCharacter):
    """Healing, a return to play, or a wound from the story: the GM's word, with no roll behind it."""

    type: Literal["wound_set"] = "wound_set"
    before: Die | None = None
    after: Die | None = None
    note: str = ""


class FateTold(AboutCharacter):
    type: Literal["fate_told"] = "fate_told"
    matter: int | None = None
    fate: Fate
    note: str = ""


class SecretWritten(Value):
    type: Literal["secret_written"] = "secret_written"
    secret: int
    subject: Named
    text: str
    die: Die
    knowers: tuple[Named, ...] | Sealed


class KnowersSet(Value):
    type: Literal["knowers_set"] = "knowers_set"
    secret: int
    knowers: tuple[Named, ...]


class SecretRemoved(Value):
    type: Literal["secret_removed"] = "secret_removed"
    secret: int


class SecretRevealed(Value):
    type: Literal["secret_revealed"] = "secret_revealed"
    secret: int
    subject: Named
    text: str


class StoryDieAdded(Value):
    """With `matter` and `round`, it is the effect of that round."""

    type: Literal["story_die_added"] = "story_die_added"
    matter: int | None = None
    round: int | None = None
    name: str
    die: Die
    holder: Named | None = None


class StoryDieRemoved(Value):
    """With `matter` and `round`, a correction took it back."""

    type: Literal["story_die_removed"] = "story_die_removed"
    matter: int | None = None
    round: int | None = None
    story_die: Named


# Opening a matter


class Opening(Value):
    note: str = ""
    visibility: Visibility = "public"
    scene: Named | None = None
    hours: int | None = None
    post: str | None = None


class Terms(Value):
    """What an action is rolled against. `opponent` is whom it is aimed at, and rolls only if `opposed`."""

    opponent: Named | None = None
    opposed: bool = False
    difficulty: int | Sealed | None = None
    difficulty_hidden: bool = False
    attribute: Attribute | None = None
    plan: Effect | Sealed | None = None


class ActionOpened(Opening, Terms):
    type: Literal["action_opened"] = "action_opened"
    character: Named
    proposed: bool = False
    untrained: bool


class JoustOpened(Opening):
    type: Literal["joust_opened"] = "joust_opened"
    first: Named
    second: Named
    challenge: bool
    passes: int | None = None
    untrained: bool


class RequestOpened(Opening):
    """The note is the reason."""

    type: Literal["request_opened"] = "request_opened"
    characters: tuple[Named, ...]
    actor: Actor | None = None
    difficulty: int | Sealed | None = None
    difficulty_hidden: bool = False
    skills_allowed: SkillsAllowed


class EventOpened(Opening):
    type: Literal["event_opened"] = "event_opened"
    character: Named
    actor: Actor | None = None
    difficulty: int | Sealed
    difficulty_hidden: bool = False
    skills_allowed: SkillsAllowed
    caster: Named | None = None
    needs_approval: bool = False


class ContestOpened(Opening):
    type: Literal["contest_opened"] = "contest_opened"
    first: Named
    second: Named
    skills: tuple[Skill, ...] = ()
    tie: Literal["draw", "reroll"]


# Within a matter


class InMatter(Value):
    matter: int


class TermsSet(InMatter, Terms):
    type: Literal["terms_set"] = "terms_set"


class Accepted(InMatter):
    """A challenge taken up, with the skills declared for a contest; or a chaos Event approved by the GM."""

    type: Literal["accepted"] = "accepted"
    skills: tuple[Skill, ...] = ()
    for_absent: bool = False


class Closed(InMatter):
    """`character` declined, yielded or was knocked out."""

    type: Literal["closed"] = "closed"
    ending: Ending
    character: Named | None = None
    winner: Named | None = None
    note: str = ""
    for_absent: bool = False


class Reopened(InMatter):
    """The knock-out that ended this joust was corrected."""

    type: Literal["reopened"] = "reopened"


class DeadlineSet(InMatter):
    type: Literal["deadline_set"] = "deadline_set"
    hours: int | None = None


class PostLinked(InMatter):
    type: Literal["post_linked"] = "post_linked"
    post: str | None = None


class MatterRevealed(InMatter):
    """With the count of hidden rolls that stay sealed: within a day of this matter, and in all."""

    type: Literal["matter_revealed"] = "matter_revealed"
    part: Literal["matter", "difficulty"]
    sealed_nearby: int
    sealed_in_all: int


# Rolls


class Judging(Value):
    """A fact that may decide a round. `verdict` is how the round stands after it."""

    verdict: Verdict | None = None


class Throw(Judging):
    """Dice that fell. With no proof, the faces were rolled elsewhere and typed in."""

    dice: tuple[int, ...]
    faces: tuple[int, ...]
    proof: Proof | None = None
    for_absent: bool = False


class FirstThrow(Throw):
    """A pool with its sources, or a check with its bonus."""

    pool: bool
    sources: tuple[Source | Sealed, ...] = ()
    actor: Actor | None = None
    skills: tuple[Skill, ...] = ()
    bonus: int = 0


class Rolled(InMatter, FirstThrow):
    type: Literal["rolled"] = "rolled"
    round: int
    character: Named


class RolledAlone(Opening, FirstThrow):
    """A roll that nobody asked for. It is a matter by itself."""

    type: Literal["rolled_alone"] = "rolled_alone"
    purpose: Literal["free", "world", "squad"]
    character: Named | None = None
    opponent: Named | None = None
    difficulty: int | None = None
    people: int | None = None
    beside: int | None = None


class OnRoll(InMatter):
    """`reopens` lists the rolls whose picks must be made again."""

    roll: int
    reopens: tuple[int, ...] = ()


class Picked(OnRoll, Judging):
    type: Literal["picked"] = "picked"
    total_dice: tuple[int, ...]
    effect_die: int | None = None
    total: int
    effect: Die
    how: PickedHow = "hand"


# Corrections


class Correction(Value):
    reason: str


class Voided(OnRoll, Judging, Correction):
    type: Literal["voided"] = "voided"


class DieStruck(OnRoll, Judging, Correction):
    type: Literal["die_struck"] = "die_struck"
    place: int


class DieOwed(OnRoll, Correction):
    type: Literal["die_owed"] = "die_owed"
    die: Die
    source: Source | Sealed


class DieRolled(OnRoll, Throw):
    """The forgotten die, rolled alone."""

    type: Literal["die_rolled"] = "die_rolled"


class BonusFixed(OnRoll, Judging, Correction):
    type: Literal["bonus_fixed"] = "bonus_fixed"
    bonus: int


class Ruled(InMatter, Judging, Correction):
    type: Literal["ruled"] = "ruled"
    round: int


# Consequences of a round


class Wounded(InMatter, AboutCharacter):
    """`order` is the entry at which this round first landed: a corrected blow keeps its place."""

    type: Literal["wounded"] = "wounded"
    round: int
    effect: Die
    order: int
    before: Die | None = None
    after: Die | None = None


class WoundTakenBack(InMatter, AboutCharacter):
    type: Literal["wound_taken_back"] = "wound_taken_back"
    round: int
    before: Die | None = None
    after: Die | None = None


class Told(InMatter):
    """The GM's word: a turn of the story, a secret learned, or what a failed Event leads to."""

    type: Literal["told"] = "told"
    round: int
    text: str = ""
    learned: int | Sealed | None = None


class Untold(InMatter):
    type: Literal["untold"] = "untold"
    round: int


Fact = (
    SealedEntry
    | Founded
    | Renamed
    | SettingsChanged
    | Archived
    | SceneWritten
    | SeatTaken
    | SeatChanged
    | SeatRemoved
    | PreferenceSet
    | Recommitted
    | SheetWritten
    | Introduced
    | SheetRevealed
    | SheetLocked
    | HandedOver
    | Retired
    | ChaosGranted
    | WoundSet
    | FateTold
    | SecretWritten
    | KnowersSet
    | SecretRemoved
    | SecretRevealed
    | StoryDieAdded
    | StoryDieRemoved
    | ActionOpened
    | JoustOpened
    | RequestOpened
    | EventOpened
    | ContestOpened
    | TermsSet
    | Accepted
    | Closed
    | Reopened
    | DeadlineSet
    | PostLinked
    | MatterRevealed
    | Rolled
    | RolledAlone
    | Picked
    | Voided
    | DieStruck
    | DieOwed
    | DieRolled
    | BonusFixed
    | Ruled
    | Wounded
    | WoundTakenBack
    | Told
    | Untold
)
AnyFact = Annotated[Fact, Field(discriminator="type")]
_FACTS: TypeAdapter[Fact] = TypeAdapter(AnyFact)


def load_fact(fields: dict[str, Any]) -> Fact:
    return _FACTS.validate_python(fields)


def dump_fact(fact: Fact) -> dict[str, Any]:
    return fact.model_dump(mode="json", exclude_none=True)


def roll_of(fact: Fact, n: int) -> int:
    """The number of the roll that entry `n` picks from or corrects, or else its own."""
    return fact.roll if isinstance(fact, OnRoll) else n


@dataclass(frozen=True)
class Entry:
    """A fact in its place in the journal, as some reader sees it.

    `by` is the seat, or 0 for the host. `commit` is that seat's next commitment. `hidden` says that the
    public sees none of the fact.
    """

    n: int
    at: datetime
    by: int
    fact: AnyFact
    commit: str | None = None
    receipt: str = ""
    hidden: bool = False

    @property
    def matter(self) -> int | None:
        return self.n if isinstance(self.fact, Opening) else self.fact.__dict__.get("matter")
