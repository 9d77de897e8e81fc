"""A matter in words: what it is, its terms, whose move it is, and how it ended."""

from collections.abc import Iterator

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.matters import Step
from dicekeeper.campaign.values import Fate, Game, Named, Sealed, SkillsAllowed
from dicekeeper.campaign.views import MatterView, WaitView
from dicekeeper.text.language import Language, phrase
from dicekeeper.text.words import (
    actor_name,
    capitalised,
    effect_text,
    fate_name,
    joined,
    kind_name,
    names,
    one_stop,
    quoted,
    skills_text,
    the_gm,
    trait_kind_name,
)

STEPS = {
    "terms": phrase("the terms of the action"),
    "approve": phrase("a decision on the chaos Event"),
    "accept": phrase("an answer to the challenge"),
    "roll": phrase("a roll"),
    "pick": phrase("a pick of dice"),
    "owed_die": phrase("a roll of the forgotten die"),
    "effect": phrase("what the effect becomes"),
    "consequences": phrase("the consequences of the failure"),
    "winner": phrase("the outcome of the joust"),
    "fate": phrase("the fate of the fallen knight"),
}
# A rule for a step in one kind of matter, or with None in any other.
HINTS: dict[tuple[Step, str | None], str] = {
    ("terms", None): phrase("The GM sets a difficulty or an opposing roll, and only then do the dice fall."),
    ("approve", None): phrase("In this campaign an Event made by chaos magic waits for the GM's approval."),
    ("accept", "contest"): phrase(
        "A contest needs both to agree, and both declare skills before any die falls."
    ),
    ("accept", None): phrase("A challenge may be declined. The challenger leads the first pass."),
    ("roll", "request"): phrase(
        "In person or with an army roll d10, with a minion d6. A skill counts if it fits the reason."
    ),
    ("roll", "event"): phrase(
        "Roll higher than the Difficulty: d10 in person or with an army, d6 with a minion."
    ),
    ("roll", "contest"): phrase("Each rolls d10 and adds the declared skills. The higher sum wins."),
    ("roll", None): phrase("A pool is one attribute, at least one skill, and whatever else fits."),
    ("pick", "joust"): phrase(
        "Two dice make the total, and a third's size is the effect. The higher total wounds."
    ),
    ("pick", None): phrase(
        "Two dice make the total, and a third's size is the effect. On a tie the action fails."
    ),
    ("owed_die", None): phrase("The forgotten die is rolled alone. The other faces stand."),
    ("effect", None): phrase("The effect becomes a wound, a story die, a secret or a turn of the story."),
    ("consequences", None): phrase("When an Event is failed, the GM says what it leads to."),
    ("winner", None): phrase("The passes have run out, so the GM ends the joust and may name a winner."),
    ("fate", None): phrase("At a d12 wound a knight is out, and the GM says how."),
}
SKILLS_ALLOWED = {
    "none": phrase("Skills give no bonus."),
    "one": phrase("One fitting skill adds its bonus."),
    "all": phrase("Every fitting skill adds its bonus."),
}


def matter_title(t: Language, matter: MatterView) -> str:
    kind = kind_name(t, matter.kind)
    if matter.kind in ("request", "event"):
        return f"{kind}: {names(matter.sides)}"
    if matter.kind == "world":
        return kind
    if matter.kind == "squad":
        return f"{kind}: " + t.plural("{n} person", "{n} people", matter.people or 0)
    first, *others = matter.sides or (matter.opened_by,)
    second = others[0] if others else matter.opponent
    title = f"{kind}: {first.name}"
    if second is None:
        return title
    if matter.kind in ("action", "free"):
        return t("{purpose} (against {name})", purpose=title, name=second.name)
    return t("{kind}: {first} against {second}", kind=kind, first=first.name, second=second.name)


def matter_terms(t: Language, matter: MatterView) -> list[str]:
    """Whole sentences. Of the matter's note they hold only a request's reason."""
    return [term for term in _terms(t, matter) if term]


def _terms(t: Language, matter: MatterView) -> Iterator[str]:
    if matter.kind == "request" and matter.note:
        yield reason_sentence(t, matter.note)
    if matter.caster:
        yield t("Made with chaos magic by {name}.", name=matter.caster.name)
    yield difficulty_sentence(t, matter.difficulty, matter.difficulty_hidden)
    if matter.kind == "action" and len(matter.sides) == 2:
        yield opposed_sentence(t, matter.sides[1])
    if matter.attribute:
        yield t("Attribute: {name}.", name=trait_kind_name(t, matter.attribute))
    if matter.actor:
        yield t("Who acts: {actor}.", actor=actor_name(t, matter.actor))
    if matter.skills_allowed:
        yield _bonus_sentence(t, matter, matter.skills_allowed)
    if matter.passes:
        yield passes_sentence(t, matter.passes)
    if matter.plan:
        people = {one.id: one.name for one in (*matter.sides, matter.opponent) if one}
        yield t("On success: {effect}.", effect=effect_text(t, matter.plan, people))
    yield from _contest_terms(t, matter)
    if matter.unwinnable:
        yield t("This Event cannot be won: no roll can exceed its Difficulty.")
    if matter.visibility == "private":
        yield t("Only the player and {gm} see this.", gm=the_gm(t, matter.game))
    elif matter.visibility == "gm":
        yield t("Only {gm} sees this.", gm=the_gm(t, matter.game))
    for reveal in matter.reveals:
        yield reveal_sentence(t, reveal)


def _bonus_sentence(t: Language, matter: MatterView, allowed: SkillsAllowed) -> str:
    if matter.kind == "request" and not matter.note:
        return t("No reason is given, so there is no bonus.")
    return t(SKILLS_ALLOWED[allowed])


def _contest_terms(t: Language, matter: MatterView) -> Iterator[str]:
    for side in matter.sides:
        if skills := matter.declared.get(side.id):
            yield t("{name} declares: {skills}.", name=side.name, skills=skills_text(t, skills))
    if matter.tie == "reroll":
        yield t("Ties are rolled again.")


def reason_sentence(t: Language, reason: str) -> str:
    return one_stop(t("Reason: {reason}.", reason=quoted(t, reason))) if reason else ""


def difficulty_sentence(t: Language, difficulty: int | Sealed | None, hidden: bool) -> str:
    if not isinstance(difficulty, int):
        return t("The difficulty is hidden.") if hidden else ""
    if hidden:
        return t("Difficulty: {difficulty}, hidden from the players.", difficulty=difficulty)
    return t("Difficulty: {difficulty}", difficulty=difficulty) + "."


def opposed_sentence(t: Language, opponent: Named) -> str:
    return t("{name} makes an opposing roll.", name=opponent.name)


def passes_sentence(t: Language, passes: int) -> str:
    return t.plural("At most {n} pass.", "At most {n} passes.", passes)


def reveal_sentence(t: Language, reveal: f.MatterRevealed) -> str:
    if reveal.part == "difficulty":
        what = t("The hidden difficulty is revealed.")
    else:
        what = t("This was hidden, and is now revealed.")
    if not reveal.sealed_in_all:
        return joined(what, t("No hidden roll stays sealed."))
    sealed = t(
        "Hidden rolls still sealed: {nearby} within a day of it, {in_all} in all.",
        nearby=reveal.sealed_nearby,
        in_all=reveal.sealed_in_all,
    )
    return joined(what, sealed)


def ending_sentence(t: Language, matter: MatterView) -> str:
    ending = matter.ending
    if ending is None:
        return ""
    closed = f.Closed(
        matter=matter.id,
        ending=ending.ending,
        character=ending.character,
        winner=matter.winner,
        note=ending.note,
        for_absent=ending.for_absent,
    )
    fallen = ending.character
    fate = fate_sentence(t, fallen, ending.fate, ending.fate_note) if fallen and ending.fate else ""
    return joined(closed_sentence(t, matter.game, closed), fate)


def closed_sentence(t: Language, game: Game, closed: f.Closed) -> str:
    name, gm = closed.character.name if closed.character else "", the_gm(t, game)
    match closed.ending:
        case "cancelled":
            how = t("Cancelled.")
        case "declined" if name:
            how = t("{name} declines the challenge.", name=name)
        case "declined":
            how = capitalised(t("{gm} does not allow it.", gm=gm))
        case "yielded":
            how = t("{name} yields.", name=name)
        case "knockout":
            how = t("{name} is out, and the joust is over.", name=name)
        case "stopped":
            how = capitalised(t("{gm} ends the joust.", gm=gm))
    return joined(
        how,
        stand_in_sentence(t, game) if closed.for_absent else "",
        t("{name} wins.", name=closed.winner.name) if closed.winner else "",
        quoted(t, closed.note),
    )


def stand_in_sentence(t: Language, game: Game) -> str:
    return t("For the absent player, {gm} decides.", gm=the_gm(t, game))


def fate_sentence(t: Language, knight: Named, fate: Fate, note: str) -> str:
    told = t("{name}'s fate: {fate}.", name=knight.name, fate=fate_name(t, fate))
    return joined(told, quoted(t, note))


def step_name(t: Language, game: Game, step: Step) -> str:
    return t(STEPS[step])


def wait_sentence(t: Language, game: Game, wait: WaitView) -> str:
    step = step_name(t, game, wait.step)
    if wait.character:
        step += f" ({wait.character.name})"
    if wait.mine:
        return t("Your move: {step}", step=step)
    who = wait.seat.name if wait.seat else the_gm(t, game)
    return t("Waiting for {who}: {step}", who=who, step=step)


def rule_hint(t: Language, matter: MatterView | None, step: Step) -> str:
    """A knight's fate is owed outside any matter."""
    if step == "roll" and matter and matter.kind == "request" and matter.skills_allowed == "none":
        return t("In person or with an army roll d10, with a minion d6. With no reason there is no bonus.")
    return t(HINTS.get((step, matter.kind if matter else None)) or HINTS[step, None])
