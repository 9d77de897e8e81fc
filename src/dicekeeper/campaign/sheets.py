"""Character sheets of both games."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from dicekeeper.campaign import limits
from dicekeeper.campaign.values import ATTRIBUTES, Bonus, Line, Name, Value
from dicekeeper.rules.dice import Die
from dicekeeper.rules.minions import USUAL_BONUS
from dicekeeper.rules.notation import fold
from dicekeeper.rules.refusal import Illegal


class Rating(Value):
    """An attribute's die. It may stand for the knight's people, whom `provider` names."""

    die: Die
    provider: Line = ""


class Trait(Value):
    kind: Literal["skill", "mount", "gear"]
    name: Name
    die: Die
    provider: Line = ""


class KnightSheet(Value):
    game: Literal["knights"] = "knights"
    combat: Rating
    etiquette: Rating
    intrigue: Rating
    traits: Annotated[tuple[Trait, ...], Field(max_length=limits.TRAITS)] = ()


class Skill(Value):
    name: Name
    bonus: Bonus = USUAL_BONUS


Skills = Annotated[tuple[Skill, ...], Field(max_length=limits.TRAITS)]


class Follower(Value):
    """A minion or the army, with skills of its own."""

    kind: Literal["minion", "army"]
    name: Name
    skills: Skills = ()


class MinionsSheet(Value):
    game: Literal["minions"] = "minions"
    skills: Skills = ()
    followers: Annotated[tuple[Follower, ...], Field(max_length=limits.FOLLOWERS)] = ()


Sheet = KnightSheet | MinionsSheet


def _game_of(sheet: Any) -> str:
    fields = sheet if isinstance(sheet, dict) else getattr(sheet, "__dict__", {})
    knightly = fields.keys() & {*ATTRIBUTES, "traits"}
    return "knights" if fields.get("game") == "knights" or knightly else "minions"


# Telling the game first lets a refusal name the field at fault in that game's sheet.
WrittenSheet = Annotated[
    Annotated[KnightSheet, Tag("knights")] | Annotated[MinionsSheet, Tag("minions")], Discriminator(_game_of)
]


def check_sheet(sheet: Sheet) -> None:
    """Players call things by name, so no two in one list may share one."""
    if isinstance(sheet, KnightSheet):
        _check_distinct(sheet.traits)
        return
    _check_distinct(sheet.skills)
    _check_distinct(sheet.followers)
    for follower in sheet.followers:
        _check_distinct(follower.skills)
    if sum(follower.kind == "army" for follower in sheet.followers) > 1:
        raise Illegal("two_armies")


def _check_distinct(things: Iterable[Trait | Skill | Follower]) -> None:
    seen = set()
    for thing in things:
        if fold(thing.name) in seen:
            raise Illegal("twice_on_sheet", name=thing.name)
        seen.add(fold(thing.name))
