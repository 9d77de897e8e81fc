"""Whether the rules allowed a move, judged by how its matter stood just before it."""

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.matters import Matter, Roll, Round, Step
from dicekeeper.campaign.values import Actor, Effect, Named
from dicekeeper.proof.characters import Characters
from dicekeeper.proof.report import Fault
from dicekeeper.proof.seating import Seating
from dicekeeper.rules.knights import Pick
from dicekeeper.rules.refusal import Refusal


class Moves:
    def __init__(self, seating: Seating, characters: Characters) -> None:
        self._seating = seating
        self._characters = characters

    def check(self, matter: Matter, entry: Entry) -> None:
        fact = entry.fact
        if fact.__dict__.get("round", 0) not in range(len(matter.rounds)):
            raise Fault("bad_field", field="round")
        match fact:
            case f.Rolled():
                _check_owed(matter, "roll", character=fact.character, round_=fact.round)
                if self._characters.is_out(fact.character):
                    raise Fault("roll_not_owed")
                self._seating.check_plays(entry.by, fact.character)
            case f.OnRoll():
                self._check_on_roll(matter, entry, fact)
            case f.Wounded() | f.Told() | f.StoryDieAdded():
                self._check_landing(matter, matter.round_of(fact), entry)
            case f.WoundTakenBack() | f.Untold() | f.StoryDieRemoved():
                _check_taking_back(matter.round_of(fact), fact)
            case _ if not self._fits_the_course(matter, entry):
                raise Fault("out_of_turn")

    def _fits_the_course(self, matter: Matter, entry: Entry) -> bool:
        first = matter.first_step
        match fact := entry.fact:
            case f.TermsSet():
                return first is not None and first.step == "terms"
            case f.Accepted():
                if first is None or first.step == "terms":
                    return False
                self._seating.check_plays(entry.by, first.character)
                self._characters.check_declared(first.character, Actor(), fact.skills)
                return first.character is not None or self._seating.is_gm(entry.by)
            case f.Closed():
                return not matter.closed and self._may_close(matter, entry.by, fact)
            case f.Reopened():
                ended = matter.closed
                return bool(
                    ended and ended.ending == "knockout" and not self._characters.is_out(ended.character)
                )
            case f.Ruled():
                return first is None and _is_a_ruling(matter, fact)
        return True

    def _may_close(self, matter: Matter, seat: int, closed: f.Closed) -> bool:
        sides = [side.id for side in matter.sides]
        loser, winner = (one.id if one else None for one in (closed.character, closed.winner))
        if closed.ending in ("declined", "yielded"):
            self._seating.check_plays(seat, closed.character)
        if closed.ending == "cancelled":
            return winner is None and (self._seating.is_gm(seat) or matter.first_step is not None)
        if closed.ending == "declined":
            return winner is None and matter.first_step is not None
        if matter.kind != "joust" or winner not in (None, *sides):
            return False
        if closed.ending == "stopped":
            return True
        fell = closed.ending == "yielded" or self._characters.is_out(closed.character)
        return fell and loser in sides and loser != winner

    def _check_on_roll(self, matter: Matter, entry: Entry, fact: f.OnRoll) -> None:
        roll = matter.rolls.get(fact.roll)
        if roll is None or roll.void:
            raise Fault("no_such_roll", roll=fact.roll)
        if not set(fact.reopens) <= _may_reopen(matter, roll, fact):
            raise Fault("bad_field", field="reopens")
        match fact:
            case f.Picked():
                _check_owed(matter, "pick", roll=roll.n)
                check_pick(roll, fact)
                if fact.how == "hand":
                    self._seating.check_plays(entry.by, roll.first.character)
            case f.DieRolled():
                _check_owed(matter, "owed_die", roll=roll.n)
                if fact.dice != (roll.owed[0].die,):
                    raise Fault("wrong_die", die=int(roll.owed[0].die))
                self._seating.check_plays(entry.by, roll.first.character)
            case f.DieStruck() if fact.place in roll.struck or not 0 <= fact.place < len(roll.dice):
                raise Fault("bad_field", field="place")
            case f.DieStruck() | f.DieOwed() if not roll.first.pool:
                raise Fault("out_of_turn")
            case f.BonusFixed() if roll.first.pool:
                raise Fault("wrong_bonus")

    def _check_landing(self, matter: Matter, round_: Round, entry: Entry) -> None:
        fact, verdict = entry.fact, round_.verdict
        if verdict is None or round_.landed:
            raise Fault("wrong_effect")
        if isinstance(fact, f.Wounded) and fact.order != (round_.first_wound or entry.n):
            raise Fault("bad_field", field="order")
        strength = fact.effect if isinstance(fact, f.Wounded) else fact.__dict__.get("die", verdict.effect)
        if matter.kind == "joust":
            losers = [side.id for side in round_.sides if side.id != verdict.winner]
            fits = verdict.result == "win" and isinstance(fact, f.Wounded) and fact.character.id in losers
        elif matter.kind == "action":
            fits = verdict.result == "success" and (
                self._seating.is_gm(entry.by) or _as_planned(matter, fact)
            )
        else:
            fits = matter.kind == "event" and verdict.result == "failure" and isinstance(fact, f.Told)
        if not fits or strength != verdict.effect:
            raise Fault("wrong_effect")


def check_pick(roll: Roll, picked: f.Picked) -> None:
    try:
        legal = roll.pool.pick(picked.total_dice, picked.effect_die)
    except Refusal:
        raise Fault("illegal_pick") from None
    if legal != Pick(picked.total, picked.effect, tuple(sorted(picked.total_dice)), picked.effect_die):
        raise Fault("wrong_pick", total=legal.total, effect=int(legal.effect))


def _check_owed(
    matter: Matter, step: Step, *, character: Named | None = None, round_: int = 0, roll: int | None = None
) -> None:
    for wait in matter.waits:
        theirs = character and wait.character and (wait.character.id, wait.round) == (character.id, round_)
        if wait.step == step and (theirs if character else wait.roll == roll):
            return
    raise Fault("out_of_turn") if step == "pick" else Fault("roll_not_owed")


def _may_reopen(matter: Matter, roll: Roll, fact: f.OnRoll) -> set[int]:
    round_ = matter.rounds[roll.round]
    if isinstance(fact, f.Correction):
        return {one.n for one in round_.rolls}
    if isinstance(fact, f.Picked):
        answer = round_.roll_of(round_.sides[-1])
        return {answer.n} - {roll.n} if answer else set()
    return {roll.n}


def _as_planned(matter: Matter, fact: f.Fact) -> bool:
    """A player's move lands only the effect that the GM named beforehand."""
    plan = matter.terms.plan if matter.terms else None
    if not isinstance(plan, Effect):
        return plan is not None
    if isinstance(fact, f.Wounded):
        return (plan.kind, plan.character) == ("wound", fact.character.id)
    return plan.kind in (("story", "secret") if isinstance(fact, f.Told) else ("story_die",))


def _check_taking_back(round_: Round, fact: f.WoundTakenBack | f.Untold | f.StoryDieRemoved) -> None:
    landed = round_.landed.fact if round_.landed else None
    if isinstance(fact, f.WoundTakenBack):
        same = isinstance(landed, f.Wounded) and landed.character.id == fact.character.id
    else:
        same = isinstance(landed, f.Told if isinstance(fact, f.Untold) else f.StoryDieAdded)
    if not same or not round_.stale:
        raise Fault("wrong_effect")


def _is_a_ruling(matter: Matter, ruled: f.Ruled) -> bool:
    verdict = ruled.verdict
    if verdict is None:
        return False
    if matter.kind not in ("joust", "contest"):
        return verdict.result in ("success", "failure")
    return verdict.result == "tie" or (
        verdict.result == "win" and verdict.winner in [one.id for one in matter.sides]
    )
