"""The forms behind commands: those that open a matter, and those that end one early."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from dicekeeper.campaign import limits, names
from dicekeeper.campaign.sheets import MinionsSheet
from dicekeeper.campaign.values import Actor, MatterKind, Visibility
from dicekeeper.campaign.views import ActorOption, CharacterView
from dicekeeper.chat import steps
from dicekeeper.chat.forms import DICE, Form
from dicekeeper.chat.outgoing import plain, strong
from dicekeeper.chat.steps import Fields
from dicekeeper.rules.minions import CONTEST_DIE, WORLD_DIE, can_be_won, die_for, squad_die
from dicekeeper.rules.notation import Check, parse_check
from dicekeeper.rules.refusal import Ambiguous, Conflict, Illegal, Malformed, Missing, TooMuch
from dicekeeper.text import typed, words
from dicekeeper.text.matters import matter_title

CHECK_DIFFICULTIES = range(1, 11)
DEADLINES = (24, 48, 72, 168)

_AGAINST = re.compile(r"^(?:против|со?|against|with|vs\.?)\s+", re.I)
_BETWEEN_TWO = re.compile(r"\s(?:против|и|against|and|vs\.?|[-–—])\s", re.I)
_HEAD_COUNT = re.compile(
    r"(\d{1,9})(?:\s*(?:человека?|чел\.?|people|men)(?!\w))?(?![\w.,]\d|\w)[ ,;:.]*", re.I
)


def _begin(form: Form, kind: MatterKind) -> None:
    form.lines += strong(words.kind_name(form.t, kind))


def _own(form: Form, among: Iterable[CharacterView] | None = None) -> CharacterView:
    own = {one.id: one for one in (form.standing if among is None else among) if one.mine}
    if not own:
        if fallen := [one for one in form.table.characters if one.mine and one.out and not one.retired]:
            raise Illegal("is_out", name=fallen[0].name)
        raise Missing("chat_no_character")
    return own[form.character("own", form.t("Who acts?"), own.values())]


def _rivals(form: Form, own: CharacterView) -> list[CharacterView]:
    return [one for one in form.standing if one.id != own.id and (not own.owner or one.owner != own.owner)]


def _named_rival(form: Form, rivals: list[CharacterView]) -> int:
    """A name after the command picks the opponent, in whatever grammatical case."""
    if form.draft.typed:
        _name(form, "opponent", _AGAINST.sub("", form.draft.typed), rivals, "")
    return form.character("opponent", form.t("Against whom?"), rivals)


def _name(form: Form, answer: str, name: str, among: list[CharacterView], rest: str) -> None:
    found = names.match(name, {one.id: one.name for one in among})
    form.draft = form.draft.with_answers({answer: found}).model_copy(update={"typed": rest})


def _stakes(form: Form) -> str:
    """What follows a colon after the command is the note."""
    who, colon, note = form.draft.typed.partition(":")
    if colon:
        form.draft = form.draft.with_answers({"note": note.strip()}).model_copy(update={"typed": who.strip()})
    stakes: str = form.draft.answers.get("note", "")
    form.lines += plain(words.quoted(form.t, stakes))
    return stakes


def _deadline(form: Form) -> dict[str, dict[Any, str]]:
    t = form.t
    spans = {hours: t("Deadline: {time}", time=words.hours_text(t, hours)) for hours in DEADLINES}
    return {"hours": {None: t.within("chat", "No deadline"), **spans}}


def _gm_switches(form: Form, difficulty: int | None) -> dict[str, dict[Any, str]]:
    ways: tuple[Visibility, ...] = ("public", "private")
    seen = {one: words.visibility_name(form.t, form.table.game, one) for one in ways}
    return {"visibility": seen, **steps.hiding(form.t, difficulty), **_deadline(form)}


def ask(form: Form) -> Fields:
    return _action(form) if form.table.game == "knights" else _request(form)


def cancel(form: Form) -> Fields:
    t = form.t
    matters = {
        one.id: words.joined(matter_title(t, one), words.quoted(t, words.shortened(one.note)))
        for one in form.table.open
        if one.may_cancel
    }
    if not matters:
        raise Conflict("chat_nothing_to_cancel")
    matter = form.one("matter", t("What is to be cancelled?"), matters)
    form.confirm(t("Cancel it"))
    return {"type": "cancel", "matter": matter}


def reveal(form: Form) -> Fields:
    form.lines += plain(
        form.t("Everyone will see roll {number}. This cannot be undone.", number=form.draft.about)
    )
    form.confirm(form.t("Show to everyone"))
    return {"type": "reveal", "what": "matter", "id": form.draft.about}


# knights


def _action(form: Form) -> Fields:
    t = form.t
    _begin(form, "action")
    character = form.character("character", t("Who acts?"), form.standing)
    note = form.text("note", t("What is attempted?"), skip=t("No description"))
    terms = steps.terms(form, character)
    switches = form.confirm(
        t.within("chat", "Ask for the roll"), **_gm_switches(form, terms.get("difficulty"))
    )
    return {"type": "ask_action", "character": character, "note": note, **terms, **switches}


def act(form: Form) -> Fields:
    t = form.t
    _begin(form, "action")
    own = _own(form)
    note = form.text("note", t("What is attempted?"))
    opponent = steps.against_whom(form, [one for one in form.standing if one.id != own.id]) or None
    switches = form.confirm(t("Propose the action"), visibility=_gm_switches(form, None)["visibility"])
    return {"type": "propose_action", "character": own.id, "opponent": opponent, "note": note, **switches}


def joust(form: Form) -> Fields:
    t = form.t
    _begin(form, "joust")
    note = _stakes(form)
    if not form.table.gm:
        own = _own(form)
        opponent = _named_rival(form, [one for one in form.standing if one.id != own.id])
        switches = form.confirm(t.within("chat", "Send the challenge"), **_deadline(form))
        return {"type": "challenge", "character": own.id, "opponent": opponent, "note": note, **switches}
    if form.draft.typed and not _AGAINST.match(form.draft.typed):
        leader, *other = _BETWEEN_TWO.split(form.draft.typed, maxsplit=1)
        _name(form, "first", leader, form.standing, "".join(other).strip())
    first = form.character("first", t("Who leads the first pass?"), form.standing)
    second = _named_rival(form, [one for one in form.standing if one.id != first])
    limited = {n: t.plural("At most {n} pass.", "At most {n} passes.", n).rstrip(".") for n in (1, 3, 5)}
    passes = {0: t("Until one is out"), **limited}
    switches = form.confirm(t("Begin the joust"), passes=passes, **_deadline(form))
    return {
        "type": "pair_knights",
        "first": first,
        "second": second,
        "note": note,
        **switches,
        "passes": switches["passes"] or None,
    }


def give_up(form: Form) -> Fields:
    t, mine = form.t, {one.id for one in form.table.characters if one.mine}
    sides = {
        f"{one.id}:{side.id}": f"{side.name} ({matter_title(t, one)})"
        for one in form.table.open
        for side in one.may_yield
        if side.id in mine
    }
    if not sides:
        raise Conflict("chat_no_joust")
    matter, character = form.one("side", t("Who yields?"), sides).split(":")
    form.confirm(t.within("chat", "Yield"))
    return {"type": "yield", "matter": matter, "character": character}


# minions


def _request(form: Form) -> Fields:
    t = form.t
    _begin(form, "request")
    people = {one.id: one.name for one in form.standing if not one.hidden}
    asked = form.many(
        "characters", t("Who rolls?"), people, lambda _: "→ " + t.within("chat", "Next"), at_least=1
    )
    reason = form.text("reason", t("What is the reason?"), skip=t("No reason, no bonus"))
    difficulty = form.difficulty(CHECK_DIFFICULTIES, skip=t.within("chat", "No difficulty"))
    switches = form.confirm(t.within("chat", "Ask for the roll"), **_gm_switches(form, difficulty))
    return {"type": "request", "characters": asked, "reason": reason, "difficulty": difficulty, **switches}


def event(form: Form) -> Fields:
    _begin(form, "event")
    terms = _event_terms(form, form.standing)
    switches = form.confirm(form.t.within("chat", "Set the Event"), **_gm_switches(form, terms["difficulty"]))
    return {"type": "event", **terms, **switches}


def chaos(form: Form) -> Fields:
    form.lines += strong(words.setting_name(form.t, "chaos"))
    gifted = [one for one in form.standing if one.mine and one.chaos]
    if not gifted:
        raise Illegal("no_chaos_magic", name=_own(form).name)
    caster = _own(form, gifted)
    terms = _event_terms(form, _rivals(form, caster))
    form.confirm(form.t("Cast it"))
    return {"type": "cast_chaos", "caster": caster.id, **terms}


def _event_terms(form: Form, among: Iterable[CharacterView]) -> Fields:
    t, people = form.t, {one.id: one for one in among if not one.hidden}
    target = people[form.character("character", t("Whom does the Event befall?"), people.values())]
    note = form.text("note", t("What happens?"))
    assert isinstance(target.sheet, MinionsSheet)
    actors = {"self": Actor()} | {
        f"{one.kind}:{one.name}": Actor(kind=one.kind, name=one.name) for one in target.sheet.followers
    }
    labels = {
        key: f"{words.actor_name(t, one)}: {words.die(die_for(one.kind))}" for key, one in actors.items()
    }
    actor = actors.get(
        form.one("actor", t("Who faces it?"), {"": t.within("chat", "The player chooses"), **labels})
    )
    difficulty = form.difficulty(CHECK_DIFFICULTIES)
    best = die_for(actor.kind if actor else "self")
    if form.table.settings.skills_on_events == "off" and not can_be_won(best, 0, difficulty or 0):
        form.lines += strong(t("This Event cannot be won: no roll can exceed its Difficulty."))
    return {"character": target.id, "note": note, "actor": actor, "difficulty": difficulty}


def contest(form: Form) -> Fields:
    _begin(form, "contest")
    note = _stakes(form)
    own = _own(form, [one for one in form.standing if not one.hidden])
    opponent = _named_rival(form, [one for one in _rivals(form, own) if not one.hidden])
    assert isinstance(own.sheet, MinionsSheet)
    in_person = ActorOption(actor=Actor(), die=CONTEST_DIE, skills=own.sheet.skills)
    skills = steps.skills(form, in_person, lambda dice: "✔ " + form.t("Challenge with {dice}", dice=dice))
    return {"type": "contest", "character": own.id, "opponent": opponent, "skills": skills, "note": note}


def world(form: Form) -> Fields:
    _begin(form, "world")
    check = parse_check(form.draft.typed, default_size=WORLD_DIE)
    return {"type": "world_check", "die": check.size, **_for_the_world(form, check)}


def squad(form: Form) -> Fields:
    counted = _HEAD_COUNT.match(form.draft.typed)
    if counted is None:
        raise Malformed("chat_squad_needs_people")
    people = int(counted[1])
    if people > limits.SQUAD:
        raise TooMuch("field_too_high", field="people", limit=limits.SQUAD)
    count = form.t.plural("{n} person", "{n} people", people)
    form.lines += strong(f"{words.kind_name(form.t, 'squad')}: {count}")
    check = parse_check(form.draft.typed[counted.end() :], default_size=squad_die(people))
    if check.size != squad_die(people):
        raise Ambiguous("chat_squad_die", size=int(squad_die(people)))
    return {"type": "squad", "people": people, **_for_the_world(form, check)}


def _for_the_world(form: Form, check: Check) -> Fields:
    t = form.t
    form.lines += plain(*typed.echo(t, check))
    ways = {1: DICE + t("Roll in secret"), 0: DICE + t("Roll in the open")}
    return {
        "hidden": bool(form.one("hidden", "", ways)),
        "bonus": check.bonus,
        "difficulty": check.difficulty,
        "note": check.note,
        "faces": [check.face] if check.face else None,
    }


FORMS: dict[str, Callable[[Form], Fields]] = {
    "step": steps.step,
    "ask": ask,
    "cancel": cancel,
    "reveal": reveal,
    "act": act,
    "joust": joust,
    "yield": give_up,
    "event": event,
    "chaos": chaos,
    "contest": contest,
    "world": world,
    "squad": squad,
}
