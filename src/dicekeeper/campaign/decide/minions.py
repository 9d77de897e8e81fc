"""`minions`: requests, Events and contests."""

from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign import offers
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.sheets import Skill
from dicekeeper.campaign.state import Character
from dicekeeper.campaign.values import Actor, Named, SkillsAllowed
from dicekeeper.rules.refusal import Illegal


@decides.register
def request_roll(command: c.RequestRoll, turn: Turn) -> None:
    asked = [take_part(turn, turn.character(n), command.actor) for n in dict.fromkeys(command.characters)]
    # What passes between the GM and one player is kept from the others.
    for group in [(one,) for one in asked] if command.visibility == "private" else [tuple(asked)]:
        turn.record(
            f.RequestOpened(
                characters=group,
                actor=command.actor,
                difficulty=command.difficulty,
                difficulty_hidden=command.difficulty_hidden and command.difficulty is not None,
                skills_allowed=turn.state.settings.skills_on_requests if command.reason else "none",
                **turn.opening(command, command.reason, command.visibility),
            )
        )


@decides.register
def set_event(command: c.SetEvent, turn: Turn) -> None:
    turn.record(
        f.EventOpened(
            character=take_part(turn, turn.character(command.character), command.actor),
            actor=command.actor,
            difficulty=command.difficulty,
            difficulty_hidden=command.difficulty_hidden,
            skills_allowed=_skills_on_events(turn),
            **turn.opening(command, command.note, command.visibility),
        )
    )


@decides.register
def cast_chaos(command: c.CastChaos, turn: Turn) -> None:
    caster, target = turn.own_character(command.caster), turn.character(command.character)
    if not caster.chaos:
        raise Illegal("no_chaos_magic", name=caster.name)
    if _same_player(caster, target):
        raise Illegal("chaos_at_oneself")
    turn.record(
        f.EventOpened(
            caster=take_part(turn, caster),
            character=take_part(turn, target, command.actor),
            actor=command.actor,
            difficulty=command.difficulty,
            skills_allowed=_skills_on_events(turn),
            needs_approval=turn.state.settings.chaos == "approved" and not turn.viewer.gm,
            **turn.opening(command, command.note),
        )
    )


@decides.register
def grant_chaos(command: c.GrantChaos, turn: Turn) -> None:
    character = turn.character(command.character)
    if character.chaos != command.granted:
        turn.record(f.ChaosGranted(character=character.named, granted=command.granted))


@decides.register
def offer_contest(command: c.OfferContest, turn: Turn) -> None:
    first, second = turn.own_character(command.character), turn.character(command.opponent)
    if _same_player(first, second):
        raise Illegal("against_oneself")
    turn.record(
        f.ContestOpened(
            first=take_part(turn, first),
            second=take_part(turn, second),
            skills=declared_skills(first, command.skills),
            tie=turn.state.settings.contest_tie,
            **turn.opening(command, command.note),
        )
    )


@decides.register
def roll_check(command: c.RollCheck, turn: Turn) -> None:
    matter = turn.matter(command.matter)
    for_others = command.for_absent or bool(command.faces)
    wait = turn.step(matter, "roll", for_others=for_others, character=command.character, round_=command.round)
    assert wait.character is not None
    options, allowed = offers.actor_options_in(turn.state, matter, wait.character)
    acting = offers.choose_actor(turn.state.characters[wait.character.id], options, command.actor)
    if command.skills and allowed == "none":
        raise offers.no_bonus_in(matter.kind)
    skills = offers.choose_skills(acting.skills, command.skills, allowed) + matter.declared_skills(
        wait.character
    )
    turn.record_judged(
        f.Rolled(
            matter=matter.id,
            round=wait.round,
            character=wait.character,
            pool=False,
            actor=acting.actor,
            skills=skills,
            bonus=sum(skill.bonus for skill in skills),
            for_absent=turn.stands_in(wait) and not command.faces,
            **turn.throw([acting.die], command, command.faces),
        )
    )


@decides.register
def tell_consequences(command: c.TellConsequences, turn: Turn) -> None:
    turn.step(turn.matter(command.matter), "consequences")
    turn.record(f.Told(matter=command.matter, round=0, text=command.text))


def declared_skills(character: Character, names: tuple[str, ...]) -> tuple[Skill, ...]:
    """In a contest the character acts in person, and adds every skill that fits."""
    return offers.choose_skills(offers.actor_options(character, Actor())[0].skills, names, "all")


def take_part(turn: Turn, character: Character, actor: Actor | None = None) -> Named:
    # A check names its skills and minions in the open, which a hidden sheet could not survive.
    if character.hidden:
        raise Illegal("sheet_is_hidden", name=character.name)
    offers.check_has_actor(character, actor)
    return turn.enter(character)


def _skills_on_events(turn: Turn) -> SkillsAllowed:
    settings = turn.state.settings
    return settings.skills_on_requests if settings.skills_on_events == "on" else "none"


def _same_player(one: Character, other: Character) -> bool:
    return one.id == other.id or (one.owner is not None and one.owner == other.owner)
