"""A roll in words: who rolled, how the dice fell, and what came of it."""

from collections.abc import Iterable, Sequence

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.values import Verdict
from dicekeeper.campaign.views import DieView, MatterView, PickView, RollView, RoundView
from dicekeeper.rules.dice import Die
from dicekeeper.text.language import Language, phrase
from dicekeeper.text.words import (
    actor_name,
    capitalised,
    die,
    gm_title,
    joined,
    kind_name,
    one_stop,
    quoted,
    shortened,
    signed,
    skills_text,
    source_name,
    the_gm,
    wound_text,
)

NOTE_IN_HEADING = 160

LABELS = {
    "void": phrase("void"),
    "free": phrase("free roll"),
    "hidden": phrase("hidden roll"),
    "revealed": phrase("hidden at first, revealed later"),
    "typed": phrase("faces typed in by hand"),
    "for_absent": phrase("rolled for an absent player"),
    "picked_for_absent": phrase("picked for an absent player"),
    "picked_preference": phrase("picked by standing preference"),
    "corrected": phrase("corrected"),
    "ruling": phrase("outcome by {gm}'s ruling"),
}


def roll_heading(t: Language, matter: MatterView, roll: RollView) -> str:
    note = quoted(t, shortened(matter.note, NOTE_IN_HEADING))
    return " — ".join(filter(None, (roll_title(t, matter, roll), note)))


def roll_title(t: Language, matter: MatterView, roll: RollView) -> str:
    """The heading without the matter's note."""
    return f"{roller_name(t, matter, roll)}: {_purpose(t, matter, roll)}"


def roller_name(t: Language, matter: MatterView, roll: RollView) -> str:
    if roll.character:
        return actor_name(t, roll.actor, roll.character.name)
    return roll.by.name if matter.kind == "free" else gm_title(t, matter.game)


def _purpose(t: Language, matter: MatterView, roll: RollView) -> str:
    match matter.kind:
        case "free":
            purpose = t("a free roll that answers no request")
        case "world":
            return t("a check of the world's reaction")
        case "squad":
            return squad_text(t, matter.people or 0)
        case "request":
            return t("a requested roll")
        case "event":
            return kind_name(t, "event")
        case "joust":
            purpose = t("joust, pass {number}", number=roll.round + 1)
        case "contest":
            purpose = t("contest, reroll") if roll.round else t("contest")
        case "action":
            acts = roll.character is None or roll.character.id == matter.sides[0].id
            purpose = t("action") if acts else t("opposing roll")
    rivals = (one for one in (*matter.sides, matter.opponent) if one)
    rival = next((one for one in rivals if roll.character and one.id != roll.character.id), None)
    return t("{purpose} (against {name})", purpose=purpose, name=rival.name) if rival else purpose


def squad_text(t: Language, people: int) -> str:
    return t.plural(
        "a roll for an NPC squad of {n} person",
        "a roll for an NPC squad of {n} people",
        people,
    )


def dice_line(t: Language, roll: RollView) -> str:
    return dice_text(t, roll.dice, sourced=roll.pool)


def dice_text(t: Language, dice: Iterable[DieView], *, sourced: bool) -> str:
    return ", ".join(
        joined(die_name(t, one, sourced=sourced), f"{die(one.size)} = {one.face}", _marks(t, one))
        for one in dice
    )


def die_name(t: Language, one: DieView, *, sourced: bool) -> str:
    """Nothing for the die of a check, or for one that was typed with no label."""
    unlabelled = one.source.kind == "other" and not one.source.name if one.source else not sourced
    return "" if unlabelled else source_name(t, one.source)


def die_marks(t: Language, one: DieView) -> list[str]:
    marks = [t("added later")] if one.added else []
    if one.struck:
        return [*marks, t("struck out")]
    return [*marks, t("dropped")] if one.dropped else marks


def _marks(t: Language, one: DieView) -> str:
    marks = die_marks(t, one)
    return f"({', '.join(marks)})" if marks else ""


def result_line(t: Language, matter: MatterView, roll: RollView) -> str:
    return joined(bare_result(t, matter, roll), _target(t, matter, roll))


def bare_result(t: Language, matter: MatterView, roll: RollView) -> str:
    """The result without its target."""
    faces = [one.face for one in roll.dice]
    if not roll.pool:
        result = t("Result: {total}", total=sum_text(faces, roll.bonus))
        if roll.skills and roll.bonus == sum(skill.bonus for skill in roll.skills):
            result += f" ({skills_text(t, roll.skills)})"
        return result + "."
    if roll.pick:
        return capitalised(pick_text(t, roll.pick, faces)) + "."
    if matter.kind != "free":
        over = roll.void or all(wait.roll != roll.n for wait in matter.waits)
        return t("No dice were picked.") if over else t("Not picked yet.")
    heading = t("Best picks:") if len(roll.picks) > 1 else t("Best pick:")
    return f"{heading} {'; '.join(pick_text(t, pick, faces) for pick in roll.picks)}."


def _target(t: Language, matter: MatterView, roll: RollView) -> str:
    if roll.target is None:
        return t("The difficulty is hidden.") if matter.difficulty_hidden else ""
    if len(matter.rounds[roll.round].sides) == 2:
        return t("The opponent has {total}.", total=roll.target)
    return t("Difficulty: {difficulty}", difficulty=roll.target) + "."


def sum_text(faces: Sequence[int], bonus: int = 0) -> str:
    """Such as "7 + 2 = 9", or a bare "7"."""
    terms = " + ".join(map(str, faces))
    if bonus:
        terms += f" {signed(bonus)[0]} {abs(bonus)}"
    total = signed(sum(faces) + bonus).removeprefix("+")
    return f"{terms} = {total}" if bonus or len(faces) > 1 else total


def pick_text(t: Language, pick: PickView | f.Picked, faces: Sequence[int] = ()) -> str:
    total = sum_text([faces[place] for place in pick.total_dice]) if faces else pick.total
    return t.within("typed", "total {total}, effect d{effect}", total=total, effect=int(pick.effect))


def pick_label(t: Language, matter: MatterView, roll: RollView, pick: PickView) -> str:
    label = t("{total}, effect {die}", total=pick.total, die=die(pick.effect))
    outcome = _pick_outcome(t, matter, roll, pick)
    return f"{label} — {outcome}" if outcome else label


def _pick_outcome(t: Language, matter: MatterView, roll: RollView, pick: PickView) -> str:
    if pick.result == "tie":
        return t.within("pick", "a tie")
    if pick.wound and pick.result != "lose":
        blow = t("knocks out") if pick.wound == Die.D12 else wound_text(t, pick.wound)
        return blow if pick.result == "win" else t("if it wins: {blow}", blow=blow)
    if pick.result is None:
        return ""
    won = pick.result == "win"
    if matter.kind == "joust":
        return t("wins the pass") if won else t("loses the pass")
    if matter.kind == "action" and roll.character and roll.character.id != matter.sides[0].id:
        return t("stops the action") if won else t("is not enough")
    return t.within("verdict", "success") if won else t.within("verdict", "failure")


def roll_labels(t: Language, matter: MatterView, roll: RollView) -> list[str]:
    """What a reader must be told wherever the roll is shown."""
    applies = _own_labels(roll) | {
        "free": matter.kind == "free",
        "hidden": matter.visibility != "public",
        "revealed": any(reveal.part == "matter" for reveal in matter.reveals),
        "ruling": matter.rounds[roll.round].ruling is not None and not roll.void,
    }
    return [t(LABELS[label], gm=the_gm(t, matter.game)) for label in LABELS if applies[label]]


def own_labels(t: Language, roll: RollView) -> list[str]:
    """For a roll that is shown away from its matter."""
    return [t(LABELS[label]) for label, applies in _own_labels(roll).items() if applies]


def _own_labels(roll: RollView) -> dict[str, bool]:
    return {
        "void": roll.void,
        "typed": roll.typed,
        "for_absent": roll.for_absent,
        "picked_for_absent": roll.picked_how == "for_absent",
        "picked_preference": roll.picked_how == "preference",
        "corrected": any(not isinstance(entry.fact, f.Voided) for entry in roll.corrections),
    }


def verdict_sentence(t: Language, matter: MatterView, round: RoundView) -> str:
    if round.verdict is None:
        return ""
    if round.ruling is not None:
        ruling = t("So rules {gm}: {reason}", gm=the_gm(t, matter.game), reason=quoted(t, round.ruling))
        return joined(verdict_text(t, round.verdict, matter), one_stop(ruling + "."))
    roll = next((one for one in round.rolls if not one.void and one.total is not None), None)
    if round.verdict.result == "failure" and roll and roll.total == roll.target:
        return capitalised(t("failure: equal is not enough")) + "."
    return verdict_text(t, round.verdict, matter)


def verdict_text(t: Language, verdict: Verdict | None, matter: MatterView | None) -> str:
    """A verdict by itself, as it stood at some entry."""
    kind = matter.kind if matter else None
    match verdict:
        case Verdict(result="success", effect=None):
            return t("Success.")
        case Verdict(result="success", effect=int(effect)):
            return t("Success, effect {die}.", die=die(effect))
        case Verdict(result="failure"):
            opposed = matter and kind == "action" and len(matter.sides) == 2
            return t("The action fails.") if opposed else t("Failure.")
        case Verdict(result="tie") if kind == "joust":
            return t("The pass is a tie: no blow lands.")
        case Verdict(result="tie") if matter and matter.tie == "reroll":
            return t("A tie: both roll again.")
        case Verdict(result="tie"):
            return t("A draw.")
        case Verdict(result="win", winner=winner, effect=effect):
            name = next((side.name for side in (matter.sides if matter else ()) if side.id == winner), None)
            if name is None:
                return t("There is a winner.")
            if effect:
                return t("{name} wins the pass, effect {die}.", name=name, die=die(effect))
            return t("{name} wins.", name=name)
    return ""


def consequence_sentence(t: Language, matter: MatterView, round: RoundView) -> str:
    fact = round.landed.fact if round.landed else None
    if isinstance(fact, f.Wounded | f.Told | f.StoryDieAdded):
        return landed_text(t, fact, matter)
    if matter.kind == "event" and round.verdict and round.verdict.result == "success":
        return t("The player may tell of the success in a post.")
    return ""


def landed_text(t: Language, fact: f.Wounded | f.Told | f.StoryDieAdded, matter: MatterView | None) -> str:
    if isinstance(fact, f.Wounded):
        return _wounded(t, fact)
    if isinstance(fact, f.StoryDieAdded):
        values = {"name": quoted(t, fact.name), "die": die(fact.die)}
        if fact.holder:
            return t("{holder} gains the story die {name} {die}.", holder=fact.holder.name, **values)
        return t("A story die for anyone to use: {name} {die}.", **values)
    if fact.learned is not None:
        if matter:
            return t("{name} learns a secret.", name=matter.sides[0].name)
        return t("A secret is learned.")
    if not fact.text:
        return t("The consequences are told in the story.")
    return one_stop(t("Consequences: {text}", text=quoted(t, fact.text)) + ".")


def _wounded(t: Language, fact: f.Wounded) -> str:
    name = fact.character.name
    if fact.after == Die.D12:
        return t("{name} takes a d12 wound and is out.", name=name)
    if fact.before and fact.after and fact.before != fact.after:
        return t(
            "{name} takes a blow: the wound grows from {before} to {after}.",
            name=name,
            before=die(fact.before),
            after=die(fact.after),
        )
    return t("{name} takes a {die} wound.", name=name, die=die(fact.after or fact.effect))
