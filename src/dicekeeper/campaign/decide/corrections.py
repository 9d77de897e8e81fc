"""Mending mistakes without a reroll. Each is a new entry with its reason, and the original stays readable."""

from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign import offers
from dicekeeper.campaign.decide.jousts import side_of
from dicekeeper.campaign.decide.settling import settle
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.forgotten import choose_forgotten
from dicekeeper.campaign.later_play import dependents_of
from dicekeeper.campaign.matters import Matter, Roll, Round
from dicekeeper.campaign.values import Source, Verdict
from dicekeeper.rules.dice import Die
from dicekeeper.rules.knights import LEAST_EFFECT, PoolRoll, as_pool
from dicekeeper.rules.refusal import Conflict, Illegal, Malformed


@decides.register
def void(command: c.Void, turn: Turn) -> None:
    matter, roll = turn.roll(command.roll)
    later = dependents_of(turn.journal, matter, roll)
    if command.later is None and (later.rolls or later.wounds):
        raise Conflict("later_play_depends", rolls=sorted(later.rolls), wounds=sorted(later.wounds))
    doomed = {roll.n: matter.id}
    if command.later == "void":
        doomed |= {n: its_matter.id for n, (its_matter, _) in later.rolls.items()}
    for n in sorted(doomed, reverse=True):
        turn.record(f.Voided(matter=doomed[n], roll=n, reason=command.reason))
    for n in sorted(set(doomed.values()), reverse=True):
        settle(turn, n)


@decides.register
def strike_die(command: c.StrikeDie, turn: Turn) -> None:
    matter, roll = _pool_roll(turn, command.roll)
    if command.place >= len(roll.dice) or command.place in roll.struck:
        raise Illegal("pick_no_such_die")
    if len(roll.struck) + 1 == len(roll.dice):
        raise Illegal("last_die")
    used = roll.pick is not None and command.place in (*roll.pick.total_dice, roll.pick.effect_die)
    reopens = (roll.n,) if used else ()
    turn.record_judged(
        f.DieStruck(
            matter=matter.id, roll=roll.n, place=command.place, reason=command.reason, reopens=reopens
        )
    )
    settle(turn, matter.id)


@decides.register
def add_die(command: c.AddDie, turn: Turn) -> None:
    matter, roll = _pool_roll(turn, command.roll)
    if command.trait and not command.die:
        option = choose_forgotten(turn.state, turn.journal, matter, roll, command.trait)
        die, source = option.die, offers.source_of(option)
    elif command.die and not command.trait:
        die, source = command.die, Source(kind="other", name=command.name)
    else:
        raise Malformed("trait_or_die")
    as_pool([*roll.dice, *(owed.die for owed in roll.owed), die])
    turn.record(f.DieOwed(matter=matter.id, roll=roll.n, die=die, source=source, reason=command.reason))


@decides.register
def roll_owed_die(command: c.RollOwedDie, turn: Turn) -> None:
    matter, roll = turn.roll(command.roll)
    if not roll.owed:
        raise Conflict("no_die_owed")
    wait = turn.step(matter, "owed_die", for_others=command.for_absent or bool(command.faces), roll=roll.n)
    thrown = turn.throw([roll.owed[0].die], command, command.faces)
    grown = PoolRoll((*roll.dice, *thrown["dice"]), (*roll.faces, *thrown["faces"]), frozenset(roll.struck))
    stands_in = turn.stands_in(wait) if wait.character else roll.entries[0].by != turn.seat.id
    turn.record_judged(
        f.DieRolled(
            matter=matter.id,
            roll=roll.n,
            reopens=(roll.n,) if roll.picked and _offers_something_new(roll.pool, grown) else (),
            for_absent=stands_in and not command.faces,
            **thrown,
        )
    )
    settle(turn, matter.id)


@decides.register
def fix_bonus(command: c.FixBonus, turn: Turn) -> None:
    matter, roll = turn.roll(command.roll)
    if len(roll.dice) > 1 or roll.first.pool:
        raise Illegal("pool_has_no_bonus")
    turn.record_judged(
        f.BonusFixed(matter=matter.id, roll=roll.n, bonus=command.bonus, reason=command.reason)
    )
    settle(turn, matter.id)


@decides.register
def rule(command: c.Rule, turn: Turn) -> None:
    matter = turn.matter(command.matter)
    if matter.first_step:
        raise Conflict("not_begun")
    _check_not_cancelled(matter)
    if isinstance(matter.opening, f.RolledAlone) and matter.rolls[matter.id].void:
        raise Conflict("roll_is_void")
    if command.round >= len(matter.rounds):
        raise Illegal("no_such_round")
    verdict = _ruled_verdict(command, matter, matter.rounds[command.round])
    turn.record(f.Ruled(matter=matter.id, round=command.round, verdict=verdict, reason=command.reason))
    settle(turn, matter.id)


def _ruled_verdict(command: c.Rule, matter: Matter, round_: Round) -> Verdict:
    if matter.kind in ("joust", "contest") and command.result not in ("win", "tie"):
        raise Illegal("rule_win_or_tie")
    if matter.kind not in ("joust", "contest") and command.result not in ("success", "failure"):
        raise Illegal("rule_success_or_failure")
    winner = side_of(matter, command.winner) if command.result == "win" else None
    effect: Die | None = None
    if matter.kind in ("action", "joust") and command.result in ("success", "win"):
        roll = round_.roll_of(winner or round_.sides[0])
        effect = command.effect or (roll.pick.effect if roll and roll.pick else LEAST_EFFECT)
    return Verdict(result=command.result, winner=winner.id if winner else None, effect=effect)


def _pool_roll(turn: Turn, n: int) -> tuple[Matter, Roll]:
    matter, roll = turn.roll(n)
    if not roll.first.pool:
        raise Illegal("not_a_pool")
    _check_not_cancelled(matter)
    return matter, roll


def _check_not_cancelled(matter: Matter) -> None:
    """Nobody moves in a cancelled matter, so a pick that was reopened there would never be made."""
    if matter.closed and matter.closed.ending == "cancelled":
        raise Conflict("matter_closed")


def _offers_something_new(before: PoolRoll, after: PoolRoll) -> bool:
    """A pick reopens if the new die makes a better one possible, or leaves it short of dice."""
    menus = [[(pick.total, pick.effect) for pick in pool.best_picks()] for pool in (before, after)]
    return menus[0] != menus[1] or len(before.live) < min(3, len(after.live))
