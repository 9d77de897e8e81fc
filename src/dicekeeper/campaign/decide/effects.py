"""What a won round brings, and how a correction takes it back."""

from dicekeeper.campaign import facts as f
from dicekeeper.campaign import limits
from dicekeeper.campaign.decide import story
from dicekeeper.campaign.decide.turn import Turn
from dicekeeper.campaign.matters import Matter, Round
from dicekeeper.campaign.values import Effect, Named
from dicekeeper.campaign.wounds import Blow
from dicekeeper.rules.dice import Die
from dicekeeper.rules.knights import USUAL_SECRET
from dicekeeper.rules.refusal import Conflict, Illegal, Malformed, TooMuch


def checked_effect(turn: Turn, effect: Effect, actor: Named, opponent: Named | None) -> Effect:
    """The effect with its defaults filled in, if it can be applied as things stand."""
    if effect.character:
        story.named(turn, [effect.character])
    aimed_at = effect.character or (opponent.id if opponent else None)
    if effect.kind == "story":
        return Effect(kind="story", text=effect.text)
    if effect.kind == "story_die":
        story.check_room_for_story_die(turn)
        if not effect.text:
            raise Malformed("story_die_needs_name")
        if len(effect.text) > limits.NAME:
            raise TooMuch("field_too_long", field="name", limit=limits.NAME)
        return Effect(kind="story_die", character=effect.character, text=" ".join(effect.text.split()))
    if effect.kind == "secret" and effect.secret:
        if actor.id in story.find_secret(turn, effect.secret).knowers:
            raise Conflict("knows_already", name=actor.name)
        return Effect(kind="secret", secret=effect.secret)
    if aimed_at is None:
        raise Malformed("effect_needs_target")
    if effect.kind == "secret":
        story.check_room_for_secret(turn)
        if not effect.text:
            raise Malformed("secret_needs_text")
        return Effect(kind="secret", character=aimed_at, text=effect.text, die=effect.die or USUAL_SECRET)
    if turn.state.characters[aimed_at].out:
        raise Illegal("is_out", name=turn.state.characters[aimed_at].name)
    return Effect(kind="wound", character=aimed_at)


def land(turn: Turn, matter: Matter, round_: Round, effect: Effect) -> None:
    """Apply a checked effect, as strong as the round's verdict says."""
    assert round_.verdict is not None and round_.verdict.effect is not None
    if effect.kind == "wound" and effect.character:
        _wound(turn, matter, round_, effect.character, round_.verdict.effect)
    elif effect.kind == "story_die":
        holder = turn.introduce(effect.character) if effect.character else None
        die = round_.verdict.effect
        turn.record(
            f.StoryDieAdded(matter=matter.id, round=round_.index, name=effect.text, die=die, holder=holder)
        )
    elif effect.kind == "secret":
        turn.record(
            f.Told(matter=matter.id, round=round_.index, learned=_learn(turn, effect, matter.sides[0]))
        )
    else:
        turn.record(f.Told(matter=matter.id, round=round_.index, text=effect.text))


def take_back(turn: Turn, matter: Matter, round_: Round) -> None:
    assert round_.landed is not None
    match round_.landed.fact:
        case f.Wounded(character=who):
            knight = turn.state.characters[who.id]
            after = knight.track.without(matter.id, round_.index).wound
            turn.record(
                f.WoundTakenBack(
                    matter=matter.id,
                    round=round_.index,
                    character=knight.named,
                    before=knight.wound,
                    after=after,
                )
            )
        case f.StoryDieAdded(name=name):
            story_die = Named(id=round_.landed.n, name=name)
            turn.record(f.StoryDieRemoved(matter=matter.id, round=round_.index, story_die=story_die))
        case f.Told(learned=learned):
            if isinstance(learned, int):
                _unlearn(turn, learned, matter.sides[0], made_for_it=learned == round_.landed.n - 1)
            turn.record(f.Untold(matter=matter.id, round=round_.index))


def _wound(turn: Turn, matter: Matter, round_: Round, bearer: int, effect: Die) -> None:
    named = turn.introduce(bearer)
    knight = turn.state.characters[bearer]
    blow = Blow(round_.first_wound or turn.next_n, matter.id, round_.index, effect)
    turn.record(
        f.Wounded(
            matter=matter.id,
            round=round_.index,
            character=named,
            effect=effect,
            order=blow.order,
            before=knight.wound,
            after=knight.track.struck(blow).wound,
        )
    )


def _learn(turn: Turn, effect: Effect, learner: Named) -> int:
    if effect.secret:
        knowers = story.named(turn, [*turn.state.secrets[effect.secret].knowers, learner.id])
        turn.record(f.KnowersSet(secret=effect.secret, knowers=knowers))
        return effect.secret
    assert effect.character and effect.die
    subject = turn.state.characters[effect.character].named
    return turn.record(
        f.SecretWritten(
            secret=turn.next_n, subject=subject, text=effect.text, die=effect.die, knowers=(learner,)
        )
    )


def _unlearn(turn: Turn, secret: int, learner: Named, *, made_for_it: bool) -> None:
    if secret not in turn.state.secrets:
        return
    others = story.named(turn, [n for n in turn.state.secrets[secret].knowers if n != learner.id])
    turn.record(
        f.SecretRemoved(secret=secret)
        if made_for_it and not others
        else f.KnowersSet(secret=secret, knowers=others)
    )
