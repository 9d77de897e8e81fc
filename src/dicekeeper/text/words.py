"""The games' terms. Like all of `text`, these are plain strings with users' text raw: a front end escapes.

Typed names cannot be declined, so Russian keeps them in the nominative, and its verbs in the present tense.
"""

import re
from collections.abc import Iterable, Mapping

from dicekeeper.campaign import limits
from dicekeeper.campaign.journal import EntryKind
from dicekeeper.campaign.sheets import Skill
from dicekeeper.campaign.values import (
    ATTRIBUTES,
    Actor,
    Effect,
    Fate,
    Game,
    Named,
    Preference,
    Source,
    Visibility,
)
from dicekeeper.rules.dice import Die
from dicekeeper.text.language import Language, phrase

GAMES = {"knights": phrase("Knights"), "minions": phrase("Minions")}
KINDS = {
    "action": phrase("Action"),
    "joust": phrase("Joust"),
    "request": phrase("Roll request"),
    "event": phrase("Event"),
    "contest": phrase("Contest"),
    "free": phrase("Free roll"),
    "world": phrase("World check"),
    "squad": phrase("NPC squad"),
    "correction": phrase("Correction"),
    "wound": phrase("Wound"),
    "sheet": phrase("Sheet"),
    "secret": phrase("Secret"),
    "table": phrase("Campaign and seats"),
}
TRAIT_KINDS = {
    "combat": phrase("Combat"),
    "etiquette": phrase("Etiquette"),
    "intrigue": phrase("Intrigue"),
    "skill": phrase("Skill"),
    "untrained": phrase("Untrained"),
    "mount": phrase("Mount"),
    "gear": phrase("Gear"),
    "secret": phrase("Secret"),
    "story": phrase("Story die"),
    "wound": phrase("Wound"),
    "other": phrase("Other"),
    "minion": phrase("Minion"),
    "army": phrase("Army"),
}
FATES = {
    "senseless": phrase("senseless"),
    "unhorsed": phrase("unhorsed"),
    "maimed": phrase("maimed"),
    "captured": phrase("captured"),
}
VISIBILITIES = {
    "public": phrase("Everyone sees it"),
    "private": phrase("Only the player and {gm}"),
    "gm": phrase("Only {gm}"),
}
PREFERENCES = {
    "ask": phrase("Ask me each time"),
    "total": phrase("The highest total"),
    "effect": phrase("The largest effect that wins"),
}
SETTINGS = {
    "untrained": phrase("With no fitting skill"),
    "skills_on_requests": phrase("Skills in one roll"),
    "skills_on_events": phrase("Skills in Events"),
    "chaos": phrase("Chaos magic"),
    "contest_tie": phrase("A tie in a contest"),
    "advice": phrase("Odds of winning the whole joust"),
}
SETTING_VALUES = {
    ("untrained", "d4"): phrase("a d4 stands in for it"),
    ("untrained", "refuse"): phrase("the roll is not allowed"),
    ("skills_on_requests", "one"): phrase("only one counts"),
    ("skills_on_requests", "all"): phrase("all that fit count"),
    ("skills_on_events", "off"): phrase("give no bonus"),
    ("skills_on_events", "on"): phrase("give their bonus"),
    ("chaos", "immediate"): phrase("works at once"),
    ("chaos", "approved"): phrase("needs the GM's approval"),
    ("contest_tie", "draw"): phrase("is a draw"),
    ("contest_tie", "reroll"): phrase("is rolled again"),
    ("advice", "off"): phrase("are not shown"),
    ("advice", "on"): phrase("are shown"),
}


def gm_title(t: Language, game: Game) -> str:
    """As a label. Within a sentence, use `the_gm`."""
    return t.within("knights", "GM") if game == "knights" else t.within("minions", "GM")


def the_gm(t: Language, game: Game) -> str:
    if game == "knights":
        return t.within("knights", "the GM")
    return t.within("minions", "the GM")


def game_name(t: Language, game: Game) -> str:
    return t(GAMES[game])


def kind_name(t: Language, kind: EntryKind) -> str:
    return t(KINDS[kind])


def trait_kind_name(t: Language, kind: str) -> str:
    return t(TRAIT_KINDS[kind])


def fate_name(t: Language, fate: Fate) -> str:
    return t(FATES[fate])


def visibility_name(t: Language, game: Game, visibility: Visibility) -> str:
    return t(VISIBILITIES[visibility], gm=the_gm(t, game))


def preference_name(t: Language, preference: Preference) -> str:
    return t(PREFERENCES[preference])


def setting_name(t: Language, name: str) -> str:
    return t(SETTINGS[name])


def setting_value(t: Language, name: str, value: str) -> str:
    """Reads on from the setting's name."""
    return t(SETTING_VALUES[name, value])


def die(size: int) -> str:
    return f"d{int(size)}"


def signed(bonus: int) -> str:
    return f"{bonus:+}".replace("-", "\N{MINUS SIGN}")


def source_name(t: Language, source: Source | None) -> str:
    if source is None:
        return t("an unnamed source")
    if source.kind == "wound":
        return t("wound: {name}", name=source.name)
    if source.kind == "secret":
        return t("secret: {text}", text=shortened(source.name))
    name = trait_kind_name(t, source.kind) if source.kind in ATTRIBUTES or not source.name else source.name
    return f"{name} ({source.provider})" if source.provider else name


def actor_name(t: Language, actor: Actor | None, character_name: str = "") -> str:
    if actor is None or actor.kind == "self":
        return character_name or t("the character in person")
    if actor.kind == "minion":
        name = t("minion {name}", name=actor.name) if actor.name else t("any minion")
    else:
        name = t("army {name}", name=quoted(t, actor.name)) if actor.name else t("the army")
    return f"{character_name} ({name})" if character_name else name


def skills_text(t: Language, skills: Iterable[Skill]) -> str:
    return ", ".join(f"{skill.name} {signed(skill.bonus)}" for skill in skills) or t("no skills")


def wound_text(t: Language, wound: int | None) -> str:
    if wound is None:
        return t("no wound")
    return t("wound d12, out") if wound == Die.D12 else t("wound {die}", die=die(wound))


def effect_text(t: Language, effect: Effect, names_by_id: Mapping[int, str]) -> str:
    """What an effect becomes. A character who is not among the names goes unnamed."""
    name = names_by_id.get(effect.character or 0)
    if effect.kind == "wound":
        return t("a wound for {name}", name=name) if name else t("a wound")
    if effect.kind == "story_die":
        what = t("a story die")
    elif effect.kind == "secret":
        what = t("a secret")
    else:
        what = t("a turn of the story")
    return joined(
        what, quoted(t, effect.text), die(effect.die) if effect.die else "", f"({name})" if name else ""
    )


def hours_text(t: Language, hours: int) -> str:
    days, rest = divmod(hours, 24)
    return joined(
        t.plural("{n} day", "{n} days", days) if days else "",
        t.plural("{n} hour", "{n} hours", rest) if rest or not days else "",
    )


def quoted(t: Language, text: str) -> str:
    return t("“{text}”", text=text) if text else ""


def one_stop(sentence: str) -> str:
    """For a sentence that ends in users' text, which may bring its own full stop."""
    return sentence[:-1] if re.search("[.!?…][»”][.]$", sentence) else sentence


def names(people: Iterable[Named]) -> str:
    return ", ".join(one.name for one in people)


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def capitalised(sentence: str) -> str:
    """Only for a sentence that starts with our own words: a typed name keeps its case."""
    return sentence[:1].upper() + sentence[1:]


def shortened(text: str, limit: int = limits.NAME) -> str:
    """On one line, and cut between words if it is too long."""
    line = " ".join(text.split())
    if len(line) <= limit:
        return line
    head = line[: limit - 1]
    whole_words = line[:limit].rpartition(" ")[0]
    return (whole_words if len(whole_words) > limit // 2 else head).rstrip(" ,.;:") + "…"
