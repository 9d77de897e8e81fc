"""What a seat may ask for. A command names the matter or the roll that it answers."""

from typing import Annotated, Literal

from pydantic import Field

from dicekeeper.campaign import limits
from dicekeeper.campaign.sheets import WrittenSheet
from dicekeeper.campaign.values import (
    Actor,
    Address,
    Attribute,
    Bonus,
    Difficulty,
    Effect,
    Fate,
    Hours,
    Id,
    Line,
    Name,
    Nonce,
    Note,
    Place,
    Preference,
    Reason,
    Role,
    Value,
    Visibility,
)
from dicekeeper.rules.dice import MAX_POOL, MAX_SIDES, Die
from dicekeeper.rules.minions import WORLD_DIE

Faces = Annotated[tuple[int, ...], Field(min_length=1, max_length=MAX_POOL)]
TraitKeys = Annotated[tuple[Note, ...], Field(max_length=MAX_POOL)]
SkillNames = Annotated[tuple[Name, ...], Field(max_length=limits.TRAITS)]
Characters = Annotated[tuple[Id, ...], Field(max_length=limits.CHARACTERS)]


class Opens(Value):
    """`post` is the address of the forum post that this belongs to."""

    scene: Id | None = None
    post: Address | None = None


class OpensAndWaits(Opens):
    """`hours` is the time allowed for each move."""

    hours: Hours | None = None


class Throws(Value):
    """`nonce` is the roller's share in the dice. With `commitment`, only that seed may be used."""

    nonce: Nonce | None = None
    commitment: Line | None = None


class Answers(Value):
    """`for_absent` is the GM acting for a player, which is labelled as such."""

    for_absent: bool = False


class RollsInMatter(Throws, Answers):
    """`character` and `round` are needed where several fit. With `faces`, the GM enters an outside roll."""

    matter: Id
    character: Id | None = None
    round: Place | None = None
    faces: Faces | None = None


# The table


class Rename(Value):
    type: Literal["rename"] = "rename"
    name: Name


class ChangeSettings(Value):
    """Change the settings that are given. They apply to what is opened afterwards."""

    type: Literal["change_settings"] = "change_settings"
    untrained: Literal["d4", "refuse"] | None = None
    skills_on_requests: Literal["one", "all"] | None = None
    skills_on_events: Literal["off", "on"] | None = None
    chaos: Literal["immediate", "approved"] | None = None
    contest_tie: Literal["draw", "reroll"] | None = None
    advice: Literal["off", "on"] | None = None


class Archive(Value):
    type: Literal["archive"] = "archive"
    archived: bool = True


class WriteScene(Value):
    """Start a scene, or with `scene` change one."""

    type: Literal["write_scene"] = "write_scene"
    scene: Id | None = None
    name: Name
    post: Address | None = None
    closed: bool = False


class ChangeSeat(Value):
    """Make a player a co-GM, or the reverse, or mend a seat's name."""

    type: Literal["change_seat"] = "change_seat"
    seat: Id
    role: Role | None = None
    name: Name | None = None


class RemoveSeat(Value):
    """The seat's links stop working, and its characters go to the GM."""

    type: Literal["remove_seat"] = "remove_seat"
    seat: Id


class SetPreference(Value):
    """How this seat's picks are made: by hand, for the highest total, or for the largest effect that wins."""

    type: Literal["set_preference"] = "set_preference"
    preference: Preference


# Characters


class WriteSheet(Value):
    """Make a character, or with `character` rewrite one. The GM's is an NPC unless it has an `owner`."""

    type: Literal["write_sheet"] = "write_sheet"
    character: Id | None = None
    name: Name
    sheet: WrittenSheet
    owner: Id | None = None
    hidden: bool = False


class LockSheets(Value):
    """Lock or unlock these sheets, or with none named every player's."""

    type: Literal["lock_sheets"] = "lock_sheets"
    characters: Characters = ()
    locked: bool = True


class HandOver(Value):
    """Give a character to a seat, or with no `owner` to the GM."""

    type: Literal["hand_over"] = "hand_over"
    character: Id
    owner: Id | None = None


class Retire(Value):
    type: Literal["retire"] = "retire"
    character: Id
    retired: bool = True


class Reveal(Value):
    """Show everyone a hidden matter, a matter's hidden difficulty, a secret or a hidden sheet."""

    type: Literal["reveal"] = "reveal"
    what: Literal["matter", "difficulty", "secret", "sheet"]
    id: Id


# Any matter


class FreeRoll(Opens, Throws):
    """A roll that nobody asked for, as typed: `d10+2`, or `d10 d8 d6`."""

    type: Literal["roll"] = "roll"
    dice: Note
    note: Note = ""
    hidden: bool = False
    character: Id | None = None


class FreeRollFromSheet(Opens, Throws):
    """A free roll of a knight's `traits`, or of an `actor` with `skills`."""

    type: Literal["roll_from_sheet"] = "roll_from_sheet"
    character: Id
    traits: TraitKeys = ()
    opponent: Id | None = None
    actor: Actor | None = None
    skills: SkillNames = ()
    difficulty: Difficulty | None = None
    note: Note = ""
    hidden: bool = False


class Accept(Answers):
    """Take up a joust, or a contest with the `skills` that fit; or as GM approve a chaos Event."""

    type: Literal["accept"] = "accept"
    matter: Id
    skills: SkillNames = ()


class Decline(Answers):
    type: Literal["decline"] = "decline"
    matter: Id
    note: Note = ""


class Cancel(Value):
    """The GM may cancel any open matter, and a player their own until it is taken up."""

    type: Literal["cancel"] = "cancel"
    matter: Id
    note: Note = ""


class SetDeadline(Value):
    """Allow this many hours for each move, counted from now. With none, there is no deadline."""

    type: Literal["set_deadline"] = "set_deadline"
    matter: Id
    hours: Hours | None = None


class LinkPost(Value):
    type: Literal["link_post"] = "link_post"
    matter: Id
    post: Address | None = None


# knights


class GivesTerms(Value):
    """A `difficulty`, or an `opponent` who rolls too (`opposed`). `effect` is what success will bring."""

    opponent: Id | None = None
    opposed: bool = False
    difficulty: Difficulty | None = None
    difficulty_hidden: bool = False
    attribute: Attribute | None = None
    effect: Effect | None = None


class AskAction(OpensAndWaits, GivesTerms):
    type: Literal["ask_action"] = "ask_action"
    character: Id
    note: Note = ""
    visibility: Visibility = "public"


class ProposeAction(Opens):
    """A player says what their knight attempts. The GM then sets the terms."""

    type: Literal["propose_action"] = "propose_action"
    character: Id
    opponent: Id | None = None
    note: Reason
    visibility: Literal["public", "private"] = "public"


class SetTerms(GivesTerms):
    type: Literal["set_terms"] = "set_terms"
    matter: Id


class Challenge(OpensAndWaits):
    """Challenge to a joust. The challenger leads first."""

    type: Literal["challenge"] = "challenge"
    character: Id
    opponent: Id
    note: Note = ""


class PairKnights(OpensAndWaits):
    """The GM starts a joust, which `first` leads."""

    type: Literal["pair_knights"] = "pair_knights"
    first: Id
    second: Id
    passes: Annotated[int, Field(ge=1, le=limits.PASSES)] | None = None
    note: Note = ""


class RollPool(RollsInMatter):
    """`traits` are keys from the offer in the matter's view."""

    type: Literal["roll_pool"] = "roll_pool"
    traits: TraitKeys


class PickDice(Answers):
    """Dice go by their place in the roll, counted from 0."""

    type: Literal["pick"] = "pick"
    roll: Id
    total_dice: Annotated[tuple[Place, ...], Field(max_length=MAX_POOL)] = ()
    effect_die: Place | None = None


class ApplyEffect(Value):
    type: Literal["apply_effect"] = "apply_effect"
    matter: Id
    effect: Effect


class Yield(Answers):
    type: Literal["yield"] = "yield"
    matter: Id
    character: Id
    note: Note = ""


class StopJoust(Value):
    type: Literal["stop_joust"] = "stop_joust"
    matter: Id
    winner: Id | None = None
    note: Note = ""


class TellFate(Value):
    type: Literal["tell_fate"] = "tell_fate"
    character: Id
    fate: Fate
    note: Note = ""


class SetWound(Value):
    """Heal, wound or return to play. With no `wound` the knight is unhurt."""

    type: Literal["set_wound"] = "set_wound"
    character: Id
    wound: Die | None = None
    note: Note = ""


class WriteSecret(Value):
    """Write a secret, or with `secret` rewrite one. A player may write one about their own knight."""

    type: Literal["write_secret"] = "write_secret"
    secret: Id | None = None
    subject: Id
    text: Reason
    die: Die = Die.D6
    knowers: Characters = ()


class RemoveSecret(Value):
    type: Literal["remove_secret"] = "remove_secret"
    secret: Id


class AddStoryDie(Value):
    """With no `holder`, anyone may use it."""

    type: Literal["add_story_die"] = "add_story_die"
    name: Name
    die: Die
    holder: Id | None = None


class RemoveStoryDie(Value):
    type: Literal["remove_story_die"] = "remove_story_die"
    story_die: Id


# minions


class RequestRoll(OpensAndWaits):
    """With no `reason` there is no bonus. `actor` pins who acts. If private, each gets their own."""

    type: Literal["request"] = "request"
    characters: Annotated[tuple[Id, ...], Field(min_length=1, max_length=limits.ASKED_AT_ONCE)]
    reason: Note = ""
    actor: Actor | None = None
    difficulty: Difficulty | None = None
    difficulty_hidden: bool = False
    visibility: Visibility = "public"


class SetEvent(OpensAndWaits):
    """With no `actor`, the player chooses who faces it."""

    type: Literal["event"] = "event"
    character: Id
    note: Reason
    difficulty: Difficulty
    difficulty_hidden: bool = False
    actor: Actor | None = None
    visibility: Visibility = "public"


class CastChaos(Opens):
    type: Literal["cast_chaos"] = "cast_chaos"
    caster: Id
    character: Id
    note: Reason
    difficulty: Difficulty
    actor: Actor | None = None


class GrantChaos(Value):
    type: Literal["grant_chaos"] = "grant_chaos"
    character: Id
    granted: bool = True


class OfferContest(OpensAndWaits):
    type: Literal["contest"] = "contest"
    character: Id
    opponent: Id
    skills: SkillNames = ()
    note: Note = ""


class RollCheck(RollsInMatter):
    """The `actor` decides the die. In a contest the skills were declared already."""

    type: Literal["roll_check"] = "roll_check"
    actor: Actor | None = None
    skills: SkillNames = ()


class TellConsequences(Value):
    """What a failed Event leads to. With no text, it was told on the forum."""

    type: Literal["tell_consequences"] = "tell_consequences"
    matter: Id
    text: Note = ""


class RollsForWorld(Opens, Throws):
    """`beside` is a player's roll to show this one next to."""

    bonus: Bonus = 0
    note: Note = ""
    difficulty: Difficulty | None = None
    beside: Id | None = None
    faces: Faces | None = None


class WorldCheck(RollsForWorld):
    type: Literal["world_check"] = "world_check"
    die: Annotated[int, Field(ge=2, le=MAX_SIDES)] = WORLD_DIE.value
    hidden: bool = True


class SquadRoll(RollsForWorld):
    type: Literal["squad"] = "squad"
    people: Annotated[int, Field(le=limits.SQUAD)]
    hidden: bool = False


# Corrections


class Corrects(Value):
    roll: Id
    reason: Reason


class Void(Corrects):
    """If later play depends on the roll, `later` must say whether that play is kept or voided too."""

    type: Literal["void"] = "void"
    later: Literal["keep", "void"] | None = None


class StrikeDie(Corrects):
    type: Literal["strike_die"] = "strike_die"
    place: Place


class AddDie(Corrects):
    """Owe a forgotten die: a `trait` by its key, or any `die` with a `name`."""

    type: Literal["add_die"] = "add_die"
    trait: Note | None = None
    die: Die | None = None
    name: Line = ""


class RollOwedDie(Throws, Answers):
    type: Literal["roll_owed_die"] = "roll_owed_die"
    roll: Id
    faces: Faces | None = None


class FixBonus(Corrects):
    type: Literal["fix_bonus"] = "fix_bonus"
    bonus: Bonus


class Rule(Value):
    """Override a round's outcome: success or failure, or in a joust or a contest a win or a tie."""

    type: Literal["rule"] = "rule"
    matter: Id
    round: Place = 0
    result: Literal["success", "failure", "win", "tie"]
    winner: Id | None = None
    effect: Die | None = None
    reason: Reason


KnightsCommand = (
    AskAction
    | ProposeAction
    | SetTerms
    | Challenge
    | PairKnights
    | RollPool
    | PickDice
    | ApplyEffect
    | Yield
    | StopJoust
    | TellFate
    | SetWound
    | WriteSecret
    | RemoveSecret
    | AddStoryDie
    | RemoveStoryDie
    | StrikeDie
    | AddDie
    | RollOwedDie
)
MinionsCommand = (
    RequestRoll
    | SetEvent
    | CastChaos
    | GrantChaos
    | OfferContest
    | RollCheck
    | TellConsequences
    | WorldCheck
    | SquadRoll
)
Command = (
    Rename
    | ChangeSettings
    | Archive
    | WriteScene
    | ChangeSeat
    | RemoveSeat
    | SetPreference
    | WriteSheet
    | LockSheets
    | HandOver
    | Retire
    | Reveal
    | FreeRoll
    | FreeRollFromSheet
    | Accept
    | Decline
    | Cancel
    | SetDeadline
    | LinkPost
    | Void
    | FixBonus
    | Rule
    | KnightsCommand
    | MinionsCommand
)
AnyCommand = Annotated[Command, Field(discriminator="type")]
