"""The forms that take a step which is owed: a roll, a pick, an answer to a challenge, the GM's word."""

from collections.abc import Callable, Sequence
from typing import Any

from dicekeeper.campaign import limits
from dicekeeper.campaign.sheets import Skill
from dicekeeper.campaign.values import ATTRIBUTES, Named
from dicekeeper.campaign.views import (
    ActorOption,
    CharacterView,
    CheckOffer,
    MatterView,
    PickView,
    PoolOffer,
    RollView,
    WaitView,
)
from dicekeeper.chat import news
from dicekeeper.chat.forms import DICE, Form
from dicekeeper.chat.outgoing import Button, Draft, aside, plain, short_id, strong
from dicekeeper.rules.knights import Pick, PoolRoll
from dicekeeper.rules.refusal import Conflict
from dicekeeper.text import words
from dicekeeper.text.language import Language
from dicekeeper.text.matters import matter_terms, matter_title, rule_hint, wait_sentence
from dicekeeper.text.rolls import dice_line, pick_label, result_line, verdict_sentence

# A command's fields, as `parse_command` takes them.
Fields = dict[str, Any]

POOL_DIFFICULTIES = range(3, 18)


def wait_key(wait: WaitView) -> str:
    return f"{wait.step}:{wait.matter}:{wait.round}:{wait.character and wait.character.id}:{wait.roll}"


def draft_for(wait: WaitView, campaign: str, cause: str) -> Draft:
    key, seat = wait_key(wait), wait.seat.id if wait.seat else None
    return Draft(
        form="step", id=short_id(cause, key), campaign=campaign, seat=seat, about=wait.matter, wait=key
    )


def public_buttons(t: Language, matter: MatterView, wait: WaitView, draft: Draft) -> list[Button]:
    """For a group, from the public view. Whatever needs more than one press goes on in private."""
    name = wait.character.name if wait.character else ""
    if wait.step == "pick":
        picks = _picks(t, matter, _roll_of(matter, wait))
        return [Button(label, draft.with_answers({"pick": key})) for key, label in picks.items()]
    if wait.step in ("accept", "approve"):
        return [Button(label, draft.with_answers({"yes": key})) for key, label in _yes_or_no(t, wait).items()]
    if wait.step in ("roll", "owed_die"):
        return [Button(DICE + (t("Roll: {name}", name=name) if name else t.within("chat", "Roll")), draft)]
    return [Button(t("Decide ({gm})", gm=words.the_gm(t, matter.game)), draft)]


def step(form: Form) -> Fields:
    t, matter = form.t, form.matter
    wait = next((one for one in form.table.board if one.mine and wait_key(one) == form.draft.wait), None)
    if wait is None:
        raise Conflict("chat_step_taken")
    form.lines += strong(wait_sentence(t, form.table.game, wait))
    if matter is None:
        return _fate(form, wait)
    note = words.quoted(t, matter.note) if matter.kind != "request" else ""
    conditions = matter_terms(t, matter) if wait.step != "consequences" else []
    form.lines += plain(matter_title(t, matter), note, " ".join(conditions))
    form.lines += aside(news.time_allowed(t, matter, wait))
    return _STEPS[wait.step](form, matter, wait)


# Rolls


def _roll(form: Form, matter: MatterView, wait: WaitView) -> Fields:
    assert wait.character and wait.offer
    which = {"matter": matter.id, "character": wait.character.id, "round": wait.round}
    if isinstance(wait.offer, CheckOffer):
        return {"type": "roll_check", **which, **check_choices(form, wait.character, wait.offer)}
    if matter.kind == "joust":
        form.lines += plain(form.t("Pass {number}", number=wait.round + 1), *_wounds(form, matter))
    if wait.offer.target is not None and len(matter.sides) == 2:
        form.lines += plain(form.t("The opponent has {total}.", total=wait.offer.target))
    form.lines += aside(rule_hint(form.t, matter, "roll"))
    return {"type": "roll_pool", **which, "traits": _traits(form, wait.offer)}


def _wounds(form: Form, matter: MatterView) -> list[str]:
    fighting = {side.id for side in matter.sides}
    return [
        f"{one.name}: {words.wound_text(form.t, one.wound)}"
        for one in form.table.characters
        if one.wound and one.id in fighting
    ]


def _traits(form: Form, offer: PoolOffer) -> list[str]:
    t, traits = form.t, {one.key: one for one in offer.traits}

    def clash(one: str, other: str) -> bool:
        kinds = {traits[one].kind, traits[other].kind}
        return kinds <= set(ATTRIBUTES) or kinds == {"skill", "untrained"}

    def done(keys: list[str]) -> str:
        return DICE + t.within(
            "chat", "Roll {dice}", dice=" ".join(words.die(traits[key].die) for key in keys)
        )

    labels = {key: f"{words.source_name(t, one)} {words.die(one.die)}" for key, one in traits.items()}
    question = t("What goes into the pool?")
    return form.many("traits", question, labels, done, usual=offer.usual, clash=clash, at_least=2)


def check_choices(form: Form, character: Named, offer: CheckOffer) -> Fields:
    t = form.t
    actors = {f"{one.actor.kind}:{one.actor.name}": one for one in offer.actors}
    with_skills = any(one.skills for one in offer.actors)

    def label(one: ActorOption) -> str:
        name = character.name if one.actor.kind == "self" else words.actor_name(t, one.actor)
        return f"{name}: {_dice(one, offer.declared)}"

    labels = {key: label(one) if with_skills else DICE + label(one) for key, one in actors.items()}
    question = t("Who acts?") if len(actors) > 1 else ""
    acting = actors[form.one("actor", question, labels, always=not with_skills)]
    if not with_skills:
        return {"actor": acting.actor}
    if offer.skills_allowed == "all":
        named = skills(form, acting, lambda dice: DICE + t.within("chat", "Roll {dice}", dice=dice))
        return {"actor": acting.actor, "skills": named}
    options = {one.name: f"{DICE}{one.name}: {_dice(acting, [one])}" for one in acting.skills}
    options[""] = DICE + t("No skill: {dice}", dice=_dice(acting, []))
    skill = form.one("skill", t("Which skill fits?"), options, always=True)
    return {"actor": acting.actor, "skills": [skill] if skill else []}


def skills(form: Form, acting: ActorOption, done: Callable[[str], str]) -> list[str]:
    """`done` makes the last button's label from the die and its bonus."""
    own = {one.name: one for one in acting.skills}
    return form.many(
        "skills",
        form.t("Which skills fit?") if own else "",
        {name: words.skills_text(form.t, [one]) for name, one in own.items()},
        lambda names: done(_dice(acting, [own[name] for name in names])),
    )


def _dice(acting: ActorOption, counted: Sequence[Skill]) -> str:
    bonus = sum(one.bonus for one in counted)
    return words.die(acting.die) + (words.signed(bonus) if bonus else "")


def _pick(form: Form, matter: MatterView, wait: WaitView) -> Fields:
    roll = _roll_of(matter, wait)
    form.lines += plain(dice_line(form.t, roll))
    if roll.target is not None and len(matter.sides) == 2:
        form.lines += plain(form.t("The opponent has {total}.", total=roll.target))
    form.lines += aside(rule_hint(form.t, matter, "pick"))
    others = _other_picks(roll)
    best = _picks(form.t, matter, roll) | ({"other": form.t("Pick other dice") + "…"} if others else {})
    key = form.one("pick", "", best, always=True)
    if key == "other":
        labels = {_pick_key(one): pick_name(form.t, one) for one in others}
        key = form.one("other", form.t("Which total and effect?"), labels, always=True)
    picks: list[PickView | Pick] = [*roll.picks, *others]
    pick = next(one for one in picks if _pick_key(one) == key)
    return {"type": "pick", "roll": roll.n, "total_dice": pick.total_dice, "effect_die": pick.effect_die}


def _picks(t: Language, matter: MatterView, roll: RollView) -> dict[str, str]:
    return {_pick_key(one): pick_label(t, matter, roll, one) for one in roll.picks}


def _other_picks(roll: RollView) -> list[Pick]:
    """A legal pick for each total and effect that is not among the best: a knight may pull a blow."""
    struck = frozenset(place for place, one in enumerate(roll.dice) if one.struck)
    pool = PoolRoll([one.size for one in roll.dice], [one.face for one in roll.dice], struck)
    legal = {(one.total, one.effect): one for one in pool.legal_picks()}
    best = {(one.total, one.effect) for one in roll.picks}
    return [legal[outcome] for outcome in sorted(legal.keys() - best, reverse=True)]


def _pick_key(pick: PickView | Pick) -> str:
    return f"{pick.total_dice}{pick.effect_die}"


def pick_name(t: Language, pick: Pick) -> str:
    return t("{total}, effect {die}", total=pick.total, die=words.die(pick.effect))


def _roll_of(matter: MatterView, wait: WaitView) -> RollView:
    return next(one for one in matter.rolls if one.n == wait.roll)


def _owed_die(form: Form, matter: MatterView, wait: WaitView) -> Fields:
    owed = words.die(_roll_of(matter, wait).owed[0])
    form.lines += aside(rule_hint(form.t, matter, "owed_die"))
    form.one("go", "", {owed: DICE + form.t.within("chat", "Roll {dice}", dice=owed)}, always=True)
    return {"type": "roll_owed_die", "roll": wait.roll}


# Challenges


def _accept(form: Form, matter: MatterView, wait: WaitView) -> Fields:
    if not form.one("yes", "", _yes_or_no(form.t, wait)):
        return {"type": "decline", "matter": matter.id}
    named = []
    if isinstance(wait.offer, CheckOffer) and wait.offer.actors[0].skills:
        named = skills(
            form, wait.offer.actors[0], lambda dice: "✔ " + form.t("Accept with {dice}", dice=dice)
        )
    return {"type": "accept", "matter": matter.id, "skills": named}


def _yes_or_no(t: Language, wait: WaitView) -> dict[int, str]:
    if wait.step == "accept":
        return {1: t.within("chat", "Accept"), 0: t.within("chat", "Decline")}
    return {1: t.within("chat", "Allow"), 0: t.within("chat", "Do not allow")}


# The GM's word


def _terms(form: Form, matter: MatterView, wait: WaitView) -> Fields:
    if not form.one("yes", "", _yes_or_no(form.t, wait)):
        return {"type": "decline", "matter": matter.id}
    given = terms(form, matter.sides[0].id, matter.opponent)
    switches = form.confirm(form.t("Set the terms"), **hiding(form.t, given.get("difficulty")))
    return {"type": "set_terms", "matter": matter.id, **given, **switches}


def terms(form: Form, actor: int, aimed_at: Named | None = None) -> Fields:
    t, others = form.t, [one for one in form.standing if one.id != actor]
    opponent = aimed_at.id if aimed_at else against_whom(form, others)
    ways = {0: t.within("chat", "A difficulty"), 1: t.within("chat", "The opponent's roll")}
    if opponent and form.one("opposed", t("What must the roll beat?"), ways):
        return {"opponent": opponent, "opposed": True}
    return {"opponent": opponent or None, "difficulty": form.difficulty(POOL_DIFFICULTIES)}


def against_whom(form: Form, others: Sequence[CharacterView]) -> int:
    return form.character("opponent", form.t("Against whom?"), others, nobody=form.t("Against nobody"))


def hiding(t: Language, difficulty: int | None) -> dict[str, dict[Any, str]]:
    switch = {False: t("The difficulty is shown"), True: t("The difficulty is kept hidden")}
    return {} if difficulty is None else {"difficulty_hidden": switch}


def _effect(form: Form, matter: MatterView, wait: WaitView) -> Fields:
    t, actor = form.t, matter.sides[0]
    form.lines += plain(verdict_sentence(t, matter, matter.rounds[0]))
    kinds = {
        "wound": words.trait_kind_name(t, "wound"),
        "story_die": words.trait_kind_name(t, "story"),
        "secret": words.trait_kind_name(t, "secret"),
        "story": words.capitalised(t("a turn of the story")),
    }
    kind = form.one("kind", t("What does the effect become?"), kinds)
    others = [one for one in form.table.characters if not one.retired and one.id != actor.id]
    effect: Fields = {"kind": kind}
    if kind == "wound":
        standing = [one for one in others if not one.out]
        wounded = form.one(
            "wounded", t("Who is wounded?"), {one.id: one.name for one in standing}, always=True
        )
        effect["character"] = wounded
    elif kind == "story_die":
        effect["character"] = (
            form.character("holder", t("Who may use it?"), [actor], nobody=t("Anyone")) or None
        )
        effect["text"] = form.text("name", t("What is the die called?"), limit=limits.NAME)
    elif kind == "secret":
        effect["character"] = form.character("subject", t("Whom is the secret about?"), others)
        effect["text"] = form.text("secret", t("What is the secret?"))
    else:
        effect["text"] = form.text("story", t("What happens?"), skip=t("I will tell it in a post"))
    return {"type": "apply_effect", "matter": matter.id, "effect": effect}


def _consequences(form: Form, matter: MatterView, wait: WaitView) -> Fields:
    form.lines += plain(*(result_line(form.t, matter, one) for one in matter.rolls if not one.void))
    # Words are awaited only after a press, so that this prompt never swallows other talk.
    ways = {1: form.t("Write them here"), 0: form.t("I will tell it in a post")}
    text = form.text("text", form.t("What does the failure lead to?")) if form.one("here", "", ways) else ""
    return {"type": "tell_consequences", "matter": matter.id, "text": text}


def _winner(form: Form, matter: MatterView, wait: WaitView) -> Fields:
    winner = form.character("winner", form.t("Who wins?"), matter.sides, nobody=form.t("No winner"))
    return {"type": "stop_joust", "matter": matter.id, "winner": winner or None}


def _fate(form: Form, wait: WaitView) -> Fields:
    assert wait.character
    form.lines += aside(rule_hint(form.t, None, "fate"))
    fates = {fate: words.capitalised(form.t(name)) for fate, name in words.FATES.items()}
    fate = form.one("fate", f"{wait.character.name}:", fates)
    return {"type": "tell_fate", "character": wait.character.id, "fate": fate}


_STEPS: dict[str, Callable[[Form, MatterView, WaitView], Fields]] = {
    "roll": _roll,
    "pick": _pick,
    "owed_die": _owed_die,
    "accept": _accept,
    "approve": _accept,
    "terms": _terms,
    "effect": _effect,
    "consequences": _consequences,
    "winner": _winner,
}
