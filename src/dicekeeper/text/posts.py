"""What goes into a forum post. Give these builders views that were read as `Public()`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from dicekeeper.campaign.sheets import KnightSheet, MinionsSheet, Rating, Trait
from dicekeeper.campaign.values import ATTRIBUTES, Actor
from dicekeeper.campaign.views import (
    CampaignView,
    CharacterView,
    MatterView,
    RollInMatter,
    RollView,
    RoundView,
    StoryDieView,
    WaitView,
)
from dicekeeper.text import matters, rolls, words
from dicekeeper.text.entries import entry_sentence
from dicekeeper.text.language import Language

# "strong" is a result or a heading, "aside" a note, and "dice" the line that a card draws instead.
Style = Literal["text", "strong", "aside", "labels", "dice"]


@dataclass(frozen=True)
class Line:
    text: str
    style: Style = "text"


@dataclass(frozen=True)
class Post:
    """Plain strings with users' text raw. `receipt` is a whole line; `link_text` names the link.

    It never names the campaign, since it may become a card, and a card never changes.
    """

    title: str
    lines: tuple[Line, ...]
    link: str
    link_text: str
    receipt: str = ""


def roll_post(t: Language, shown: RollInMatter, link: str) -> Post:
    matter, roll = shown.matter, shown.roll
    lines = [
        _labels(t, matter, roll),
        Line(words.quoted(t, matter.note), "aside"),
        Line(t("Rolled: {dice}", dice=rolls.dice_line(t, roll)), "dice"),
        Line(rolls.result_line(t, matter, roll), "text" if roll.void else "strong"),
        # The round may have been decided since by another roll.
        *(() if roll.void else _outcome(t, matter, shown.round)),
        *_corrections(t, matter, roll),
        *(Line(matters.reveal_sentence(t, reveal), "aside") for reveal in matter.reveals),
        _beside(t, matter),
    ]
    title = rolls.roll_title(t, matter, roll)
    return Post(title, _filled(lines), link, t("Check this roll"), _receipt(t, roll.receipt))


def matter_post(t: Language, matter: MatterView, link: str) -> Post:
    """What is asked, with the link that answers it; or how it went."""
    lines = [
        Line("" if matter.kind == "request" else words.quoted(t, matter.note), "aside"),
        *map(Line, matters.matter_terms(t, matter)),
        *(
            line
            for round_ in matter.rounds
            if round_.rolls or round_.verdict
            for line in _round(t, matter, round_)
        ),
        _beside(t, matter),
        Line(matters.ending_sentence(t, matter), "strong"),
        *(Line(_waiting(t, matter, wait)) for wait in matter.waits),
    ]
    if matter.waits and matter.hours:
        lines.append(Line(t("Time for each move: {hours}.", hours=words.hours_text(t, matter.hours))))
    link_text = t("Make your move") if matter.waits else t("See how it went")
    return Post(_matter_title(t, matter), _filled(lines), link, link_text, _receipt(t, matter.receipt))


def sheet_post(t: Language, character: CharacterView, link: str) -> Post:
    lines: list[Line] = []
    if character.owner:
        lines.append(Line(t("Played by {name}", name=character.owner.name), "aside"))
    if isinstance(character.sheet, KnightSheet):
        lines += _knight_sheet(t, character.sheet)
    elif isinstance(character.sheet, MinionsSheet):
        lines += _minions_sheet(t, character.sheet)
    else:
        lines.append(Line(t("The sheet is hidden.")))
    if character.chaos:
        lines.append(Line(t("Has chaos magic.")))
    lines += (_story_die(t, one) for one in character.story_dice)
    lines += (
        Line(f"{words.trait_kind_name(t, 'secret')}: {words.quoted(t, secret.text)} {words.die(secret.die)}")
        for secret in character.secrets
        if secret.revealed
    )
    if character.game == "knights":
        lines.append(Line(words.capitalised(_condition(t, character)), "strong"))
    if character.retired:
        lines.append(Line(t("Has left the story.")))
    title = f"{words.kind_name(t, 'sheet')}: {character.name}"
    return Post(title, _filled(lines), link, t("Open the sheet"))


def status_post(t: Language, campaign: CampaignView, link: str) -> Post:
    lines: list[Line] = []
    if campaign.game == "knights":
        wounded = [one for one in campaign.characters if one.wound and one.known and not one.retired]
        lines.append(
            Line(t("Wounds") if wounded else t("Nobody is wounded."), "strong" if wounded else "text")
        )
        lines += (Line(f"{one.name}: {_condition(t, one)}") for one in wounded)
    in_play = [matter for matter in campaign.open if matter.visibility == "public"]
    for matter in in_play:
        lines.append(Line(matters.matter_title(t, matter), "strong"))
        lines.append(Line(words.quoted(t, words.shortened(matter.note)), "aside"))
        lines += (Line(_waiting(t, matter, wait)) for wait in matter.waits)
    fates = [wait for wait in campaign.board if wait.step == "fate" and not wait.hidden]
    lines += (Line(matters.wait_sentence(t, campaign.game, _anyones(wait))) for wait in fates)
    if not in_play and not fates:
        lines.append(Line(t("Nobody owes a move.")))
    return Post(t("How things stand"), _filled(lines), link, t("See how things stand now"))


def _filled(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(line for line in lines if line.text)


def _receipt(t: Language, code: str) -> str:
    return t("Receipt: {code}", code=code)


def _labels(t: Language, matter: MatterView, roll: RollView) -> Line:
    return Line(words.capitalised(" · ".join(rolls.roll_labels(t, matter, roll))), "labels")


def _outcome(t: Language, matter: MatterView, round_: RoundView) -> Iterator[Line]:
    yield Line(rolls.verdict_sentence(t, matter, round_), "strong")
    yield Line(rolls.consequence_sentence(t, matter, round_))


def _corrections(t: Language, matter: MatterView, roll: RollView) -> Iterator[Line]:
    for entry in roll.corrections:
        yield Line(entry_sentence(t, matter.game, entry, matter), "aside")
    if roll.owed and not roll.void:
        yield Line(t("Still to be rolled: {dice}.", dice=", ".join(map(words.die, roll.owed))))


def _beside(t: Language, matter: MatterView) -> Line:
    """The player's roll that a world check or a squad's roll is set against."""
    roll = matter.beside
    if roll is None:
        return Line("")
    name = words.actor_name(t, roll.actor, (roll.character or roll.by).name)
    total = rolls.sum_text([one.face for one in roll.dice], roll.bonus)
    labels = ", ".join(rolls.own_labels(t, roll))
    beside = t("Beside roll {number} by {name}: {total}", number=roll.n, name=name, total=total)
    return Line(f"{beside} ({labels})." if labels else f"{beside}.")


def _matter_title(t: Language, matter: MatterView) -> str:
    asked = matter.kind == "request" or (matter.kind == "action" and not matter.proposed)
    if asked and any(wait.step == "roll" for wait in matter.waits):
        gm = words.capitalised(words.the_gm(t, matter.game))
        return t("{gm} asks for a roll: {names}", gm=gm, names=words.names(matter.sides))
    return matters.matter_title(t, matter)


def _round(t: Language, matter: MatterView, round_: RoundView) -> Iterator[Line]:
    if matter.kind == "joust":
        yield Line(t("Pass {number}", number=round_.index + 1), "strong")
    elif len(matter.rounds) > 1 and not round_.rolls:
        yield Line(words.names(round_.sides))
    for roll in round_.rolls:
        labels = ", ".join(rolls.roll_labels(t, matter, roll))
        rolled = t(
            "{name} rolls: {dice}.", name=rolls.roller_name(t, matter, roll), dice=rolls.dice_line(t, roll)
        )
        # Labels come first, where a card that shortens the line cannot cut them off.
        yield Line(words.joined(f"({labels})" if labels else "", rolled, rolls.bare_result(t, matter, roll)))
    yield from _outcome(t, matter, round_)


def _waiting(t: Language, matter: MatterView, wait: WaitView) -> str:
    return matters.wait_sentence(t, matter.game, _anyones(wait))


def _anyones(wait: WaitView) -> WaitView:
    """Everyone reads a post, so it never says "your move"."""
    return wait.model_copy(update={"mine": False})


def _knight_sheet(t: Language, sheet: KnightSheet) -> Iterator[Line]:
    for attribute in ATTRIBUTES:
        yield Line(f"{words.trait_kind_name(t, attribute)}: {_rated(getattr(sheet, attribute))}")
    for kind in ("skill", "mount", "gear"):
        for trait in sheet.traits:
            if trait.kind == kind:
                yield Line(f"{words.trait_kind_name(t, kind)}: {trait.name} {_rated(trait)}")


def _rated(trait: Rating | Trait) -> str:
    return words.joined(words.die(trait.die), f"({trait.provider})" if trait.provider else "")


def _minions_sheet(t: Language, sheet: MinionsSheet) -> Iterator[Line]:
    skills = words.skills_text(t, sheet.skills)
    yield Line(t("Skills: {skills}", skills=skills) if sheet.skills else words.capitalised(skills))
    for follower in sheet.followers:
        name = words.capitalised(words.actor_name(t, Actor(kind=follower.kind, name=follower.name)))
        yield Line(f"{name}: {words.skills_text(t, follower.skills)}")


def _story_die(t: Language, story: StoryDieView) -> Line:
    return Line(f"{words.trait_kind_name(t, 'story')}: {story.name} {words.die(story.die)}")


def _condition(t: Language, knight: CharacterView) -> str:
    wound = words.wound_text(t, knight.wound)
    return f"{wound}: {words.fate_name(t, knight.fate)}" if knight.out and knight.fate else wound
