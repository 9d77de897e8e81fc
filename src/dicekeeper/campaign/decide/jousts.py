"""`knights`: jousts and wounds."""

from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign.access import runs
from dicekeeper.campaign.decide.pools import standing
from dicekeeper.campaign.decide.settling import settle_knockouts
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.matters import Matter
from dicekeeper.campaign.state import Character
from dicekeeper.campaign.values import Named
from dicekeeper.rules.refusal import Conflict, Illegal


@decides.register
def challenge(command: c.Challenge, turn: Turn) -> None:
    _open_joust(turn, command, turn.own_character(command.character), turn.character(command.opponent))


@decides.register
def pair_knights(command: c.PairKnights, turn: Turn) -> None:
    _open_joust(turn, command, turn.character(command.first), turn.character(command.second))


def _open_joust(
    turn: Turn, command: c.Challenge | c.PairKnights, first: Character, second: Character
) -> None:
    if first.id == second.id:
        raise Illegal("against_oneself")
    for matter in map(Matter, turn.state.open.values()):
        if (
            matter.kind == "joust"
            and not matter.closed
            and {side.id for side in matter.sides} == {first.id, second.id}
        ):
            raise Conflict("jousting_already", first=first.name, second=second.name)
    turn.record(
        f.JoustOpened(
            first=turn.enter(standing(first)),
            second=turn.enter(standing(second)),
            challenge=isinstance(command, c.Challenge),
            passes=command.passes if isinstance(command, c.PairKnights) else None,
            untrained=turn.state.settings.allows_untrained,
            **turn.opening(command, command.note),
        )
    )


@decides.register
def yield_joust(command: c.Yield, turn: Turn) -> None:
    joust = _running_joust(turn, command.matter)
    knight = (
        turn.character(command.character) if command.for_absent else turn.own_character(command.character)
    )
    loser = side_of(joust, knight.id)
    turn.record(
        f.Closed(
            matter=joust.id,
            ending="yielded",
            character=loser,
            winner=joust.against(loser),
            note=command.note,
            for_absent=not runs(turn.viewer, knight),
        )
    )


@decides.register
def stop_joust(command: c.StopJoust, turn: Turn) -> None:
    joust = _running_joust(turn, command.matter)
    winner = side_of(joust, command.winner) if command.winner else None
    turn.record(f.Closed(matter=joust.id, ending="stopped", winner=winner, note=command.note))


@decides.register
def tell_fate(command: c.TellFate, turn: Turn) -> None:
    knight = turn.character(command.character)
    if not knight.out:
        raise Illegal("is_not_out", name=knight.name)
    joust = knight.lost_jousts[0] if knight.lost_jousts else None
    if knight.track.blows and knight.track.blows[-1].matter in knight.lost_jousts:
        joust = knight.track.blows[-1].matter
    turn.record(f.FateTold(character=knight.named, matter=joust, fate=command.fate, note=command.note))


@decides.register
def set_wound(command: c.SetWound, turn: Turn) -> None:
    knight = turn.character(command.character)
    if knight.wound != command.wound:
        turn.record(
            f.WoundSet(character=knight.named, before=knight.wound, after=command.wound, note=command.note)
        )
        settle_knockouts(turn)


def side_of(matter: Matter, character: int | None) -> Named:
    for side in matter.sides:
        if side.id == character:
            return side
    raise Illegal("not_a_side")


def _running_joust(turn: Turn, n: int) -> Matter:
    matter = turn.open_matter(n)
    if matter.kind != "joust":
        raise Illegal("not_a_joust")
    if matter.first_step:
        raise Conflict("not_begun")
    return matter
