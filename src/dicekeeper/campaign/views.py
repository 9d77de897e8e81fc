"""What a viewer is shown. A view holds codes and values, and only those that its viewer may see."""

from datetime import datetime
from typing import Any, Literal

from pydantic import ConfigDict, SerializerFunctionWrapHandler, model_serializer

from dicekeeper.campaign.commands import AnyCommand
from dicekeeper.campaign.facts import AnyFact, MatterRevealed, dump_fact
from dicekeeper.campaign.matters import Step
from dicekeeper.campaign.sheets import Sheet, Skill
from dicekeeper.campaign.values import (
    Actor,
    Attribute,
    Effect,
    Ending,
    Fate,
    Game,
    MatterKind,
    Named,
    PickedHow,
    Preference,
    Proof,
    Role,
    Settings,
    SkillsAllowed,
    Source,
    Value,
    Verdict,
    Visibility,
)
from dicekeeper.rules.dice import Die


def _describe_flat_entry(schema: dict[str, Any]) -> None:
    schema["properties"]["type"] = {"type": "string"}
    del schema["properties"]["fact"]
    schema["required"] = [*(name for name in schema["required"] if name != "fact"), "type"]
    schema["additionalProperties"] = True


class EntryView(Value):
    """An entry of the journal. In JSON the fact's own fields (`type`, `faces`, `note`…) stand beside these.

    `hidden` says that the public sees none of it. A sealed entry with a `commit` is a hidden roll.
    """

    model_config = ConfigDict(json_schema_extra=_describe_flat_entry)

    n: int
    at: datetime
    by: Named | None
    matter: int | None
    receipt: str
    commit: str | None
    hidden: bool
    fact: AnyFact

    @model_serializer(mode="wrap")
    def _flat(self, handler: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # A return type here would replace the schema of the whole model.
        fields = handler(self)
        del fields["fact"]
        return dump_fact(self.fact) | fields


# Rolls


class DieView(Value):
    """With no `source`, the die is from an unnamed one. `dropped` is a 1 in a pool."""

    size: int
    face: int
    source: Source | None = None
    dropped: bool = False
    struck: bool = False
    added: bool = False


class PickView(Value):
    """`result` is what it would do for its roller: None for a leader, or against a hidden target.

    `wound` is what it would leave the opponent with, in a joust or an action that is meant to wound.
    """

    total: int
    effect: Die
    total_dice: tuple[int, ...]
    effect_die: int | None
    result: Literal["win", "tie", "lose"] | None = None
    wound: Die | None = None


class ThrowView(Value):
    """One fall of dice: the roll itself, or a die added to it. With no proof, the faces were typed in."""

    n: int
    dice: tuple[int, ...]
    faces: tuple[int, ...]
    proof: Proof | None


class RollView(Value):
    """`receipt` covers the roll, its pick and its corrections. `last` is the latest entry that bears on it.

    `picks` are the best picks, highest total first. `target` is the number that the roll is up against.
    """

    n: int
    matter: int
    round: int
    at: datetime
    by: Named
    character: Named | None
    pool: bool
    dice: tuple[DieView, ...]
    actor: Actor | None
    skills: tuple[Skill, ...]
    bonus: int
    total: int | None
    target: int | None
    picks: tuple[PickView, ...]
    pick: PickView | None
    picked_how: PickedHow | None
    owed: tuple[Die, ...]
    typed: bool
    for_absent: bool
    void: bool
    corrections: tuple[EntryView, ...]
    throws: tuple[ThrowView, ...]
    last: int
    receipt: str


class RoundView(Value):
    """`ruling` is the GM's reason, if the verdict is a ruling. `landed` is the entry of its consequence."""

    index: int
    sides: tuple[Named, ...]
    rolls: tuple[RollView, ...]
    verdict: Verdict | None
    ruling: str | None
    landed: EntryView | None


# What may be done next


class TraitOption(Source):
    die: Die


class ActorOption(Value):
    actor: Actor
    die: Die
    skills: tuple[Skill, ...]


class PoolOffer(Value):
    """`usual` are the keys to tick at first. `target` is the number to beat, if it is known.

    `tie_holds` is for whoever opposes an action, and so needs only to equal the target.
    """

    kind: Literal["pool"] = "pool"
    traits: tuple[TraitOption, ...]
    usual: tuple[str, ...]
    opponent: Named | None
    target: int | None
    tie_holds: bool


class CheckOffer(Value):
    """Who may roll, or accept a contest, and with what. `declared` skills count without being asked for."""

    kind: Literal["check"] = "check"
    actors: tuple[ActorOption, ...]
    skills_allowed: SkillsAllowed
    declared: tuple[Skill, ...] = ()


class WaitView(Value):
    """A step that `seat` owes, or with no seat the GM. `waiting` is who is kept waiting by it.

    `offer` is there for whoever may take the step. The GM takes a step that is not `mine` with `for_absent`.
    The one step outside any matter is "fate".
    """

    step: Step
    matter: int | None
    kind: MatterKind | None
    note: str
    scene: Named | None
    hidden: bool
    round: int
    roll: int | None
    character: Named | None
    seat: Named | None
    waiting: tuple[Named, ...]
    since: datetime
    due: datetime | None
    mine: bool
    offer: PoolOffer | CheckOffer | None = None


class EndingView(Value):
    """`character` declined, yielded or was knocked out."""

    ending: Ending
    character: Named | None
    note: str
    for_absent: bool
    fate: Fate | None
    fate_note: str


class MatterView(Value):
    """`sides` roll in it. `difficulty` is None if there is none, or if it is hidden from this viewer.

    `actor` is who must act, where that is pinned. `people` is a squad's head count.
    """

    id: int
    game: Game
    kind: MatterKind
    visibility: Visibility
    note: str
    scene: Named | None
    post: str | None
    hours: int | None
    opened_at: datetime
    opened_by: Named
    sides: tuple[Named, ...]
    opponent: Named | None
    proposed: bool
    attribute: Attribute | None
    plan: Effect | None
    passes: int | None
    difficulty: int | None
    difficulty_hidden: bool
    actor: Actor | None
    caster: Named | None
    skills_allowed: SkillsAllowed | None
    declared: dict[int, tuple[Skill, ...]]
    tie: Literal["draw", "reroll"] | None
    unwinnable: bool
    people: int | None
    beside: RollView | None
    rounds: tuple[RoundView, ...]
    ending: EndingView | None
    winner: Named | None
    reveals: tuple[MatterRevealed, ...]
    waits: tuple[WaitView, ...]
    may_cancel: bool
    may_link_post: bool
    may_yield: tuple[Named, ...]
    last: int
    receipt: str

    @property
    def rolls(self) -> list[RollView]:
        return [roll for round_ in self.rounds for roll in round_.rolls]


class RollInMatter(Value):
    roll: RollView
    matter: MatterView

    @property
    def round(self) -> RoundView:
        return self.matter.rounds[self.roll.round]


# The campaign


class SeatView(Value):
    id: int
    name: str
    role: Role
    preference: Preference
    commitment: str


class SecretView(Value):
    """A player is shown only their own characters among the knowers."""

    id: int
    subject: Named
    text: str
    die: Die
    knowers: tuple[Named, ...]
    revealed: bool


class StoryDieView(Value):
    id: int
    name: str
    die: Die
    holder: Named | None


class SceneView(Value):
    id: int
    name: str
    post: str | None
    closed: bool


class CharacterView(Value):
    """With no `owner` it is an NPC. `sheet` is None where it is hidden from this viewer.

    `known` says that the public has heard of it. `secrets` are about it, and `knows` are known to it.
    """

    id: int
    name: str
    game: Game
    owner: Named | None
    mine: bool
    may_edit: bool
    hidden: bool
    known: bool
    locked: bool
    retired: bool
    sheet: Sheet | None
    chaos: bool
    wound: Die | None
    out: bool
    fate: Fate | None
    fate_note: str
    story_dice: tuple[StoryDieView, ...]
    secrets: tuple[SecretView, ...]
    knows: tuple[SecretView, ...]


class CampaignHead(Value):
    """`last` is the number of the latest entry. `me` is None for a spectator."""

    id: str
    name: str
    game: Game
    example: bool
    archived: bool
    last: int
    me: SeatView | None

    @property
    def gm(self) -> bool:
        return self.me is not None and self.me.role == "gm"


class CampaignView(CampaignHead):
    """`board` is every step that is owed, the oldest first."""

    settings: Settings
    seats: tuple[SeatView, ...]
    characters: tuple[CharacterView, ...]
    secrets: tuple[SecretView, ...]
    story_dice: tuple[StoryDieView, ...]
    scenes: tuple[SceneView, ...]
    open: tuple[MatterView, ...]
    board: tuple[WaitView, ...]
    may_add_character: bool


class JournalView(Value):
    """Entries, oldest first, and the matters that they belong to. `more` says that the limit cut some off."""

    entries: tuple[EntryView, ...]
    matters: dict[int, MatterView]
    more: bool


class Outcome(Value):
    """What an action added to the journal. A repeated request gets the same one."""

    entries: tuple[EntryView, ...]

    @property
    def matter(self) -> int | None:
        return next((entry.matter for entry in self.entries if entry.matter), None)


class LaterPlay(Value):
    """What depends on a roll: rolls that answered it or used what it brought, and wounds added to its own."""

    rolls: tuple[RollInMatter, ...]
    wounds: tuple[EntryView, ...]


class ReceiptView(Value):
    """Whether the journal holds the very entry that a code was given for, and what corrected it since."""

    found: bool
    entry: EntryView | None = None
    roll: RollInMatter | None = None
    corrections: tuple[EntryView, ...] = ()


class Tallies(Value):
    """How often each face came up, by die size, in rolls that were public and not typed in."""

    table: dict[int, tuple[int, ...]]
    mine: dict[int, tuple[int, ...]]


class Understood(Value):
    """What a line in the roll box would roll. With no `wait`, it is a free roll."""

    command: AnyCommand
    wait: WaitView | None = None
    character: Named | None = None
    opponent: Named | None = None
    dice: tuple[int, ...]
    sources: tuple[Source, ...] = ()
    faces: tuple[int, ...] | None = None
    actor: Actor | None = None
    skills: tuple[Skill, ...] = ()
    bonus: int = 0
    difficulty: int | None = None
    note: str = ""
