"""`knights`: roll a pool, then pick from it."""

from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign import offers
from dicekeeper.campaign.decide.settling import record_pick, settle
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.state import Character
from dicekeeper.rules.refusal import Conflict, Illegal


def standing(knight: Character) -> Character:
    """A knight who is out cannot act."""
    if knight.out:
        raise Illegal("is_out", name=knight.name)
    return knight


@decides.register
def roll_pool(command: c.RollPool, turn: Turn) -> None:
    matter = turn.matter(command.matter)
    for_others = command.for_absent or bool(command.faces)
    wait = turn.step(matter, "roll", for_others=for_others, character=command.character, round_=command.round)
    assert wait.character is not None
    standing(turn.state.characters[wait.character.id])
    pool = offers.build_pool(offers.trait_options_in(turn.state, matter, wait.character), command.traits)
    turn.record_judged(
        f.Rolled(
            matter=matter.id,
            round=wait.round,
            character=wait.character,
            pool=True,
            sources=tuple(offers.source_of(option) for option in pool),
            for_absent=turn.stands_in(wait) and not command.faces,
            **turn.throw([option.die for option in pool], command, command.faces),
        )
    )
    settle(turn, matter.id)


@decides.register
def pick_dice(command: c.PickDice, turn: Turn) -> None:
    matter, roll = turn.roll(command.roll)
    if roll.picked:
        raise Conflict("picked_already")
    wait = turn.step(matter, "pick", for_others=command.for_absent, roll=roll.n)
    pick = roll.pool.pick(command.total_dice, command.effect_die)
    record_pick(turn, matter, roll, pick, "for_absent" if turn.stands_in(wait) else "hand")
    settle(turn, matter.id)
