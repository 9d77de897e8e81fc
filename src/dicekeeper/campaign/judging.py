"""How a round comes out. The referee and the verifier both ask here."""

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.matters import Matter, Roll, Round
from dicekeeper.campaign.values import Sealed, Verdict
from dicekeeper.rules.dice import beats
from dicekeeper.rules.knights import Pick

FAILURE = Verdict(result="failure")
TIE = Verdict(result="tie")
JUST_A_NUMBER = Verdict(result="none")


def judge(matter: Matter, round_: Round) -> Verdict | None:
    """The verdict, or None while a roll or a pick is owed. The difficulty must not be sealed."""
    difficulty = matter.difficulty
    assert not isinstance(difficulty, Sealed)
    if isinstance(matter.opening, f.RolledAlone):
        return _lone_roll(round_.rolls[0], difficulty)
    rolls = [roll for side in round_.sides if (roll := round_.roll_of(side)) and roll.total is not None]
    if len(rolls) < len(round_.sides):
        return None
    if matter.kind in ("joust", "contest"):
        return _higher_wins(round_, rolls)
    # Only the actor's effect counts, and a tie fails.
    return _against(rolls[0], rolls[0].pick, rolls[1].total if len(rolls) == 2 else difficulty)


def target_for(matter: Matter, roll: Roll) -> int | None:
    """The number that this roll is up against, if its roller can know it yet."""
    round_ = matter.rounds[roll.round]
    if len(round_.sides) < 2:
        return matter.difficulty if isinstance(matter.difficulty, int) else None
    other = round_.roll_of(next(side for side in round_.sides if side != roll.first.character))
    return other.total if other else None


def total_needed(matter: Matter, roll: Roll) -> int | None:
    """The total to exceed. Whoever opposes an action needs only to equal it, since a tie fails."""
    target = target_for(matter, roll)
    return target - 1 if opposes(matter, roll) and target is not None else target


def opposes(matter: Matter, roll: Roll) -> bool:
    """Whether this is the roll against an action, whose effect counts for nothing."""
    return matter.kind == "action" and roll.first.character != matter.sides[0]


def _lone_roll(roll: Roll, difficulty: int | None) -> Verdict | None:
    if roll.void:
        return None
    return _against(
        roll, roll.pool.strongest_winning_pick(difficulty) if roll.first.pool else None, difficulty
    )


def _against(roll: Roll, pick: Pick | None, target: int | None) -> Verdict:
    if target is None:
        return JUST_A_NUMBER
    if pick:
        return Verdict(result="success", effect=pick.effect) if pick.beats(target) else FAILURE
    return Verdict(result="success") if beats(roll.total or 0, target) else FAILURE


def _higher_wins(round_: Round, rolls: list[Roll]) -> Verdict:
    first, second = (roll.total or 0 for roll in rolls)
    if first == second:
        return TIE
    place = 0 if beats(first, second) else 1
    pick = rolls[place].pick
    return Verdict(result="win", winner=round_.sides[place].id, effect=pick.effect if pick else None)
