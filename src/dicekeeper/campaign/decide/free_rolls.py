"""Rolls that answer nothing: a free roll, a world check, a squad's roll."""

from typing import Any

from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign import offers
from dicekeeper.campaign.decide.minions import take_part
from dicekeeper.campaign.decide.pools import standing
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.state import Character
from dicekeeper.campaign.values import Visibility
from dicekeeper.rules.minions import squad_die
from dicekeeper.rules.notation import Pool, parse_roll
from dicekeeper.rules.refusal import Illegal


@decides.register
def free_roll(command: c.FreeRoll, turn: Turn) -> None:
    typed = parse_roll(command.dice)
    visibility = _visibility(turn, command.hidden)
    rolled: dict[str, Any]
    if isinstance(typed, Pool):
        # `minions` has no pools: there several dice are only so many faces.
        if turn.state.game == "minions" and typed.difficulty is not None:
            raise Illegal("one_die_in_minions")
        rolled = {"pool": turn.state.game == "knights", "sources": offers.labels_as_sources(typed)}
        dice, faces = typed.sizes, typed.faces
    else:
        rolled = {"pool": False, "bonus": typed.bonus}
        dice, faces = (typed.size,), typed.faces
    character = standing(turn.own_character(command.character)) if command.character else None
    turn.record_judged(
        f.RolledAlone(
            purpose="free",
            character=turn.enter(character, visibility) if character else None,
            difficulty=typed.difficulty,
            **rolled,
            **turn.opening(command, "\n".join(filter(None, (typed.note, command.note))), visibility),
            **turn.throw(dice, command, faces),
        )
    )


@decides.register
def free_roll_from_sheet(command: c.FreeRollFromSheet, turn: Turn) -> None:
    character = turn.own_character(command.character)
    visibility = _visibility(turn, command.hidden)
    build = _knights_pool if turn.state.game == "knights" else _minions_check
    dice, rolled = build(command, turn, character, visibility)
    turn.record_judged(
        f.RolledAlone(
            purpose="free",
            difficulty=command.difficulty,
            **rolled,
            **turn.opening(command, command.note, visibility),
            **turn.throw(dice, command),
        )
    )


def _knights_pool(
    command: c.FreeRollFromSheet, turn: Turn, knight: Character, visibility: Visibility
) -> tuple[list[int], dict[str, Any]]:
    if command.actor or command.skills:
        raise Illegal("other_game")
    if command.opponent == knight.id:
        raise Illegal("against_oneself")
    named = turn.enter(standing(knight), visibility)
    opponent = turn.enter(turn.character(command.opponent), visibility) if command.opponent else None
    options = offers.trait_options(turn.state, knight, opponent, turn.state.settings.allows_untrained)
    pool = offers.build_pool(options, command.traits)
    sources = [offers.source_of(option) for option in pool]
    return [option.die for option in pool], {
        "pool": True,
        "character": named,
        "opponent": opponent,
        "sources": sources,
    }


def _minions_check(
    command: c.FreeRollFromSheet, turn: Turn, character: Character, visibility: Visibility
) -> tuple[list[int], dict[str, Any]]:
    if command.traits or command.opponent:
        raise Illegal("other_game")
    named = take_part(turn, character)
    acting = offers.choose_actor(character, offers.actor_options(character), command.actor)
    skills = offers.choose_skills(acting.skills, command.skills, "all")
    bonus = sum(skill.bonus for skill in skills)
    return [acting.die], {
        "pool": False,
        "character": named,
        "actor": acting.actor,
        "skills": skills,
        "bonus": bonus,
    }


@decides.register
def world_check(command: c.WorldCheck, turn: Turn) -> None:
    _roll_for_world(command, turn, command.die, {"purpose": "world"})


@decides.register
def squad_roll(command: c.SquadRoll, turn: Turn) -> None:
    _roll_for_world(command, turn, squad_die(command.people), {"purpose": "squad", "people": command.people})


def _roll_for_world(
    command: c.WorldCheck | c.SquadRoll, turn: Turn, die: int, purpose: dict[str, Any]
) -> None:
    turn.record_judged(
        f.RolledAlone(
            pool=False,
            bonus=command.bonus,
            difficulty=command.difficulty,
            beside=turn.roll(command.beside)[1].n if command.beside else None,
            **purpose,
            **turn.opening(command, command.note, _visibility(turn, command.hidden)),
            **turn.throw([die], command, command.faces),
        )
    )


def _visibility(turn: Turn, hidden: bool) -> Visibility:
    if not hidden:
        return "public"
    return "gm" if turn.viewer.gm else "private"
