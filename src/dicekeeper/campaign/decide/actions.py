"""`knights`: an action is one roll against a difficulty or an opposing roll."""

from typing import Any

from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign.decide import effects
from dicekeeper.campaign.decide.pools import standing
from dicekeeper.campaign.decide.settling import settle_knockouts
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.values import Named, Visibility
from dicekeeper.rules.refusal import Illegal, Malformed


@decides.register
def ask_action(command: c.AskAction, turn: Turn) -> None:
    actor = turn.enter(standing(turn.character(command.character)), command.visibility)
    turn.record(
        f.ActionOpened(
            character=actor,
            untrained=turn.state.settings.allows_untrained,
            **_terms(turn, command, actor, command.opponent, command.visibility),
            **turn.opening(command, command.note, command.visibility),
        )
    )


@decides.register
def propose_action(command: c.ProposeAction, turn: Turn) -> None:
    actor = turn.enter(standing(turn.own_character(command.character)), command.visibility)
    turn.record(
        f.ActionOpened(
            character=actor,
            proposed=True,
            opponent=_opponent(turn, actor, command.opponent, command.visibility),
            untrained=turn.state.settings.allows_untrained,
            **turn.opening(command, command.note, command.visibility),
        )
    )


@decides.register
def set_terms(command: c.SetTerms, turn: Turn) -> None:
    matter = turn.matter(command.matter)
    turn.step(matter, "terms")
    opponent = command.opponent or (matter.opponent.id if matter.opponent else None)
    turn.record(
        f.TermsSet(matter=matter.id, **_terms(turn, command, matter.sides[0], opponent, matter.visibility))
    )


@decides.register
def apply_effect(command: c.ApplyEffect, turn: Turn) -> None:
    matter = turn.matter(command.matter)
    turn.step(matter, "effect")
    effect = effects.checked_effect(turn, command.effect, matter.sides[0], matter.opponent)
    effects.land(turn, matter, matter.rounds[0], effect)
    settle_knockouts(turn)


def _terms(
    turn: Turn, given: c.GivesTerms, actor: Named, aimed_at: int | None, visibility: Visibility
) -> dict[str, Any]:
    if given.opposed == (given.difficulty is not None):
        raise Malformed("difficulty_or_opposed")
    opponent = _opponent(turn, actor, aimed_at, visibility)
    if given.opposed:
        if opponent is None:
            raise Malformed("opposed_needs_opponent")
        acting, opposing = turn.character(actor.id).owner, standing(turn.character(opponent.id)).owner
        # A proposal is private to its author, even if that is the GM.
        taken = acting is not None or isinstance(given, c.SetTerms)
        if visibility == "private" and taken and opposing not in (None, acting):
            raise Illegal("private_to_one_player")
    return {
        "opponent": opponent,
        "opposed": given.opposed,
        "difficulty": given.difficulty,
        "difficulty_hidden": given.difficulty_hidden and not given.opposed,
        "attribute": given.attribute,
        "plan": effects.checked_effect(turn, given.effect, actor, opponent) if given.effect else None,
    }


def _opponent(turn: Turn, actor: Named, n: int | None, visibility: Visibility) -> Named | None:
    if n == actor.id:
        raise Illegal("against_oneself")
    return turn.enter(turn.character(n), visibility) if n else None
