"""Sentences for the entries that open a matter or belong to one. `entries.entry_sentence` is the way in."""

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.values import Effect, Game, Sealed, Source
from dicekeeper.campaign.views import DieView, EntryView, MatterView, RollView
from dicekeeper.text import matters, rolls
from dicekeeper.text.language import Language
from dicekeeper.text.words import (
    actor_name,
    capitalised,
    die,
    effect_text,
    hours_text,
    joined,
    names,
    one_stop,
    quoted,
    signed,
    skills_text,
    source_name,
    the_gm,
    wound_text,
)


def matter_entry_sentence(t: Language, game: Game, entry: EntryView, matter: MatterView | None) -> str:
    fact = entry.fact
    if isinstance(fact, f.Rolled | f.RolledAlone):
        said = _rolled(t, game, entry, fact)
    elif isinstance(fact, f.Opening):
        said = _opened(t, game, fact)
    elif isinstance(fact, f.OnRoll):
        said = _on_roll(t, fact, _roll(matter, fact.roll))
    else:
        return _in_matter(t, game, fact, matter)
    verdict = rolls.verdict_text(t, fact.verdict, matter) if isinstance(fact, f.Judging) else ""
    labels = ", ".join(t(rolls.LABELS[label]) for label in _labels(entry, matter))
    return joined(said, verdict, f"({labels})" if labels else "")


def _roll(matter: MatterView | None, n: int) -> RollView | None:
    return next((roll for roll in matter.rolls if roll.n == n), None) if matter else None


def _labels(entry: EntryView, matter: MatterView | None) -> list[str]:
    fact = entry.fact
    if isinstance(fact, f.Picked):
        return [] if fact.how == "hand" else [f"picked_{fact.how}"]
    if not isinstance(fact, f.Throw):
        return []
    roll = _roll(matter, entry.n)
    applies = {
        "void": roll and roll.void,
        "hidden": entry.hidden,
        "typed": fact.proof is None,
        "for_absent": fact.for_absent,
        "corrected": roll and roll.corrections and not roll.void,
    }
    return [label for label, holds in applies.items() if holds]


def _opened(t: Language, game: Game, fact: f.Opening) -> str:
    gm, note = capitalised(the_gm(t, game)), quoted(t, fact.note)
    match fact:
        case f.ActionOpened():
            name = fact.character.name
            head = (
                t("{name} proposes an action.", name=name)
                if fact.proposed
                else t("{gm} asks {name} for a roll.", gm=gm, name=name)
            )
            return joined(head, _terms(t, fact), note)
        case f.JoustOpened():
            sides = {"first": fact.first.name, "second": fact.second.name}
            if fact.challenge:
                head = t("{first} challenges {second} to a joust.", **sides)
            else:
                head = t("{gm} pairs {first} and {second} for a joust.", gm=gm, **sides)
            return joined(head, matters.passes_sentence(t, fact.passes) if fact.passes else "", note)
        case f.RequestOpened():
            head = t("{gm} asks for a roll: {names}.", gm=gm, names=names(fact.characters))
            reason = matters.reason_sentence(t, fact.note) or t("No reason is given, so there is no bonus.")
            return joined(head, reason, _check_terms(t, fact))
        case f.EventOpened():
            head = one_stop(t("An Event befalls {name}: {note}.", name=fact.character.name, note=note))
            cast = t("Made with chaos magic by {name}.", name=fact.caster.name) if fact.caster else ""
            approval = t("It needs the GM's approval.") if fact.needs_approval else ""
            return joined(head, _check_terms(t, fact), cast, approval)
        case f.ContestOpened():
            head = t("{first} offers {second} a contest.", first=fact.first.name, second=fact.second.name)
            return joined(head, _declared(t, fact), note)
    raise TypeError(f"no sentence for {type(fact).__name__}")


def _terms(t: Language, terms: f.Terms) -> str:
    parts = [matters.difficulty_sentence(t, terms.difficulty, terms.difficulty_hidden)]
    if terms.opponent and terms.opposed:
        parts.append(matters.opposed_sentence(t, terms.opponent))
    elif terms.opponent:
        parts.append(t("It is aimed at {name}.", name=terms.opponent.name))
    if isinstance(terms.plan, Effect):
        known = {terms.opponent.id: terms.opponent.name} if terms.opponent else {}
        parts.append(t("On success: {effect}.", effect=effect_text(t, terms.plan, known)))
    return joined(*parts)


def _check_terms(t: Language, fact: f.RequestOpened | f.EventOpened) -> str:
    return joined(
        matters.difficulty_sentence(t, fact.difficulty, fact.difficulty_hidden),
        t("Who acts: {actor}.", actor=actor_name(t, fact.actor)) if fact.actor else "",
    )


def _declared(t: Language, fact: f.ContestOpened | f.Accepted) -> str:
    return t("Declared: {skills}.", skills=skills_text(t, fact.skills)) if fact.skills else ""


def _rolled(t: Language, game: Game, entry: EntryView, fact: f.Rolled | f.RolledAlone) -> str:
    sources = fact.sources or (None,) * len(fact.dice)
    fallen = [
        DieView(size=size, face=face, source=_known(source), dropped=fact.pool and face == 1)
        for size, face, source in zip(fact.dice, fact.faces, sources, strict=True)
    ]
    dice = rolls.dice_text(t, fallen, sourced=fact.pool)
    result = ""
    if not fact.pool and (fact.bonus or len(fact.faces) > 1):
        skills = f" ({skills_text(t, fact.skills)})" if fact.skills else ""
        result = t("Result: {total}", total=rolls.sum_text(fact.faces, fact.bonus)) + skills + "."
    roller = fact.character or entry.by
    name = actor_name(t, fact.actor, roller.name if roller else "")
    if isinstance(fact, f.Rolled):
        return joined(t("{name} rolls: {dice}.", name=name, dice=dice), result)
    gm = capitalised(the_gm(t, game))
    if fact.purpose == "free":
        head = t("{name} makes a free roll: {dice}.", name=name, dice=dice)
    elif fact.purpose == "world":
        head = t("{gm} checks the world's reaction: {dice}.", gm=gm, dice=dice)
    else:
        head = t("{gm} makes {roll}: {dice}.", gm=gm, roll=rolls.squad_text(t, fact.people or 0), dice=dice)
    return joined(
        head, result, matters.difficulty_sentence(t, fact.difficulty, hidden=False), quoted(t, fact.note)
    )


def _known(source: Source | Sealed | None) -> Source | None:
    return source if isinstance(source, Source) else None


def _on_roll(t: Language, fact: f.OnRoll, roll: RollView | None) -> str:
    which = f"{fact.roll} ({roll.character.name})" if roll and roll.character else fact.roll
    match fact:
        case f.Picked():
            pick = rolls.pick_text(t, fact, [one.face for one in roll.dice] if roll else ())
            said = (
                t("{name} picks: {pick}.", name=roll.character.name, pick=pick)
                if roll and roll.character
                else t("The pick for roll {roll}: {pick}.", roll=which, pick=pick)
            )
        case f.Voided():
            said = t("Roll {roll} is void.", roll=which)
        case f.DieStruck() if roll:
            struck = roll.dice[fact.place].model_copy(
                update={"struck": False, "dropped": False, "added": False}
            )
            said = t(
                "Struck out of roll {roll}: {die}.",
                roll=which,
                die=rolls.dice_text(t, [struck], sourced=True),
            )
        case f.DieStruck():
            said = t("A die is struck out of roll {roll}.", roll=which)
        case f.DieOwed():
            owed = f"{source_name(t, _known(fact.source))} {die(fact.die)}"
            said = t("A forgotten die is added to roll {roll}: {die}.", roll=which, die=owed)
        case f.DieRolled():
            fallen = DieView(size=fact.dice[0], face=fact.faces[0], dropped=fact.faces[0] == 1)
            said = t(
                "The forgotten die of roll {roll} falls: {die}.",
                roll=which,
                die=rolls.dice_text(t, [fallen], sourced=False),
            )
        case f.BonusFixed():
            said = t(
                "The bonus of roll {roll} is corrected to {bonus}.", roll=which, bonus=signed(fact.bonus)
            )
        case _:
            raise TypeError(f"no sentence for {type(fact).__name__}")
    reason = matters.reason_sentence(t, fact.reason) if isinstance(fact, f.Correction) else ""
    if isinstance(fact, f.Picked) and fact.reopens:
        return joined(said, t("The opponent picks again."))
    return joined(said, reason, t("The earlier pick is undone.") if fact.reopens else "")


def _in_matter(t: Language, game: Game, fact: f.Fact, matter: MatterView | None) -> str:
    gm = capitalised(the_gm(t, game))
    match fact:
        case f.TermsSet():
            return joined(t("{gm} sets the terms.", gm=gm), _terms(t, fact))
        case f.Accepted():
            stand_in = matters.stand_in_sentence(t, game) if fact.for_absent else ""
            return joined(_accepted(t, gm, matter), _declared(t, fact), stand_in)
        case f.Closed():
            return matters.closed_sentence(t, game, fact)
        case f.Reopened():
            return t("The knock-out is corrected, and the joust goes on.")
        case f.DeadlineSet(hours=int(hours)):
            return t("Time for each move: {hours}.", hours=hours_text(t, hours))
        case f.DeadlineSet():
            return t("The deadline is lifted.")
        case f.PostLinked(post=str(post)):
            return t("A forum post is linked: {address}", address=post)
        case f.PostLinked():
            return t("The link to the forum post is removed.")
        case f.MatterRevealed():
            return matters.reveal_sentence(t, fact)
        case f.Ruled():
            ruled = t("{gm} decides the outcome by ruling.", gm=gm)
            return joined(
                ruled, rolls.verdict_text(t, fact.verdict, matter), matters.reason_sentence(t, fact.reason)
            )
        case f.Wounded() | f.Told():
            return rolls.landed_text(t, fact, matter)
        case f.WoundTakenBack():
            return t(
                "After the correction the blow is taken back. {name}: {wound}.",
                name=fact.character.name,
                wound=wound_text(t, fact.after),
            )
        case f.Untold():
            return t("After the correction the consequences are taken back.")
    raise TypeError(f"no sentence for {fact.type}")


def _accepted(t: Language, gm: str, matter: MatterView | None) -> str:
    if matter is None:
        return t("Accepted.")
    if matter.kind == "event":
        return t("{gm} approves the Event.", gm=gm)
    return t("{name} accepts the challenge.", name=matter.sides[1].name)
