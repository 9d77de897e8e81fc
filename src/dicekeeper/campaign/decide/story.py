"""`knights`: secrets and story dice."""

from collections.abc import Iterable

from dicekeeper.campaign import access, limits
from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.state import Secret
from dicekeeper.campaign.values import Named
from dicekeeper.rules.refusal import Missing, TooMuch


@decides.register
def write_secret(command: c.WriteSecret, turn: Turn) -> None:
    subject = turn.character(command.subject)
    access.check_may_edit(turn.viewer, subject)
    knowers = named(turn, command.knowers if turn.viewer.gm else [subject.id])
    if command.secret is None:
        check_room_for_secret(turn)
    else:
        held = find_secret(turn, command.secret)
        # Kept apart from the text, so that one knower is not told when another learns it.
        if (held.subject.id, held.text, held.die) == (subject.id, command.text, command.die):
            if {knower.id for knower in knowers} != set(held.knowers):
                turn.record(f.KnowersSet(secret=held.id, knowers=knowers))
            return
        if f"secret:{held.id}" in turn.state.revealed:
            turn.introduce(subject.id)
    number = command.secret or turn.next_n
    turn.record(
        f.SecretWritten(
            secret=number, subject=subject.named, text=command.text, die=command.die, knowers=knowers
        )
    )


@decides.register
def remove_secret(command: c.RemoveSecret, turn: Turn) -> None:
    turn.record(f.SecretRemoved(secret=find_secret(turn, command.secret).id))


@decides.register
def add_story_die(command: c.AddStoryDie, turn: Turn) -> None:
    check_room_for_story_die(turn)
    holder = turn.enter(turn.character(command.holder)) if command.holder else None
    turn.record(f.StoryDieAdded(name=command.name, die=command.die, holder=holder))


@decides.register
def remove_story_die(command: c.RemoveStoryDie, turn: Turn) -> None:
    story = turn.state.story_dice.get(command.story_die)
    if story is None:
        raise Missing("no_such_story_die")
    turn.record(f.StoryDieRemoved(story_die=Named(id=story.id, name=story.name)))


def find_secret(turn: Turn, n: int) -> Secret:
    if n not in turn.state.secrets:
        raise Missing("no_such_secret")
    return turn.state.secrets[n]


def named(turn: Turn, characters: Iterable[int]) -> tuple[Named, ...]:
    try:
        return tuple(turn.state.characters[n].named for n in dict.fromkeys(characters))
    except KeyError:
        raise Missing("no_such_character") from None


def check_room_for_secret(turn: Turn) -> None:
    if len(turn.state.secrets) >= limits.SECRETS:
        raise TooMuch("too_many_secrets", limit=limits.SECRETS)


def check_room_for_story_die(turn: Turn) -> None:
    if len(turn.state.story_dice) >= limits.STORY_DICE:
        raise TooMuch("too_many_story_dice", limit=limits.STORY_DICE)
