"""After a roll, a pick or a correction: bring the consequences into line with the verdicts."""

from contextlib import suppress

from dicekeeper.campaign import access
from dicekeeper.campaign import facts as f
from dicekeeper.campaign.decide import effects
from dicekeeper.campaign.decide.turn import Turn
from dicekeeper.campaign.judging import opposes, target_for
from dicekeeper.campaign.matters import Matter, Roll, Round
from dicekeeper.campaign.values import Effect, PickedHow, Preference
from dicekeeper.rules.knights import Pick
from dicekeeper.rules.refusal import Refusal


def settle(turn: Turn, n: int) -> None:
    while True:
        _settle_rounds(turn, n)
        settle_knockouts(turn)
        if not _pick_by_preference(turn, turn.matter(n)):
            return


def record_pick(turn: Turn, matter: Matter, roll: Roll, pick: Pick, how: PickedHow) -> None:
    turn.record_judged(
        f.Picked(
            matter=matter.id,
            roll=roll.n,
            total_dice=pick.total_dice,
            effect_die=pick.effect_die,
            total=pick.total,
            effect=pick.effect,
            how=how,
            reopens=_answers_to_reconsider(matter, roll, pick),
        )
    )


def settle_knockouts(turn: Turn) -> None:
    """A joust ends when a side is out, and goes on if that knock-out is corrected."""
    for knight in list(turn.state.characters.values()):
        for joust in () if knight.out else knight.lost_jousts:
            turn.record(f.Reopened(matter=joust))
    if not any(knight.out for knight in turn.state.characters.values()):
        return
    for matter in [Matter(entries) for entries in turn.state.open.values()]:
        fallen = [side for side in matter.sides if turn.state.characters[side.id].out]
        if matter.kind == "joust" and fallen and not matter.closed:
            won = len(fallen) == 1 and not matter.first_step
            winner = matter.against(fallen[0]) if won else None
            turn.record(f.Closed(matter=matter.id, ending="knockout", character=fallen[0], winner=winner))


def _settle_rounds(turn: Turn, n: int) -> None:
    matter = turn.matter(n)
    for round_ in matter.rounds:
        if round_.stale:
            effects.take_back(turn, matter, round_)
        elif round_.landed:
            continue
        if effect := _effect_due(turn, matter, round_):
            effects.land(turn, matter, round_, effect)


def _effect_due(turn: Turn, matter: Matter, round_: Round) -> Effect | None:
    verdict = round_.verdict
    if verdict and verdict.result == "win" and matter.kind == "joust":
        return Effect(
            kind="wound", character=next(side.id for side in round_.sides if side.id != verdict.winner)
        )
    plan = matter.terms.plan if matter.terms else None
    # An effect would show everyone that a hidden roll succeeded, so there the GM applies it by hand.
    if verdict and verdict.result == "success" and isinstance(plan, Effect) and matter.visibility == "public":
        with suppress(Refusal):  # A plan that no longer fits is left to the GM as well.
            return effects.checked_effect(turn, plan, matter.sides[0], matter.opponent)
    return None


def _pick_by_preference(turn: Turn, matter: Matter) -> bool:
    for wait in matter.waits:
        if wait.step != "pick" or wait.roll is None:
            continue
        roll = matter.rolls[wait.roll]
        preference = _preference(turn, access.seat_owing(turn.state, matter, wait), roll)
        if preference != "ask":
            # A pick made with a hidden difficulty in mind would give it away.
            aims = preference == "effect" and not matter.difficulty_hidden and not opposes(matter, roll)
            pick = roll.pool.strongest_winning_pick(target_for(matter, roll) if aims else None)
            record_pick(turn, matter, roll, pick, "preference")
            return True
    return False


def _preference(turn: Turn, owing: int | None, roll: Roll) -> Preference:
    """The player's own; or where any GM may pick, that of the GM who rolled."""
    seat = turn.state.seats[owing or roll.entries[0].by]
    return seat.preference if owing or (seat.role == "gm" and not seat.removed) else "ask"


def _answers_to_reconsider(matter: Matter, roll: Roll, pick: Pick) -> tuple[int, ...]:
    """When a leader picks anew and the total changes, an answer that had a choice gets it back."""
    round_ = matter.rounds[roll.round]
    answer = round_.roll_of(round_.sides[-1])
    if answer is None or answer is roll or answer.picked is None:
        return ()
    earlier = [one.fact.total for one in roll.entries if isinstance(one.fact, f.Picked)]
    best = answer.pool.best_picks()
    has_choice = answer.picked.total < best[0].total or (matter.kind == "joust" and len(best) > 1)
    return (answer.n,) if earlier[-1:] != [pick.total] and has_choice else ()
