"""Who may do what, and who may see what. Whatever has no rule here is the GM's alone."""

from collections.abc import Iterator
from dataclasses import dataclass

from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign.matters import Matter, Wait
from dicekeeper.campaign.state import Character, Secret, State
from dicekeeper.campaign.values import Audience, Effect, Source
from dicekeeper.rules.refusal import Conflict, Forbidden, Illegal, Missing, Stranger


@dataclass(frozen=True)
class Viewer:
    """A seat; or with none a spectator, a forum or a group chat."""

    seat: int | None = None
    gm: bool = False


PUBLIC = Viewer()


def seated(state: State, seat: int) -> Viewer:
    if seat not in state.seats or state.seats[seat].removed:
        raise Stranger("no_seat")
    return Viewer(seat, state.seats[seat].role == "gm")


# Doing

_PLAYERS_MAY = (
    c.SetPreference,
    c.WriteSheet,
    c.WriteSecret,
    c.FreeRoll,
    c.FreeRollFromSheet,
    c.Accept,
    c.Decline,
    c.Cancel,
    c.LinkPost,
    c.ProposeAction,
    c.Challenge,
    c.RollPool,
    c.PickDice,
    c.Yield,
    c.CastChaos,
    c.OfferContest,
    c.RollCheck,
    c.RollOwedDie,
)


def check_command(state: State, viewer: Viewer, command: c.Command) -> None:
    if not isinstance(command, _PLAYERS_MAY) or _uses_gm_options(command):
        check_gm(viewer)
    if isinstance(command, c.MinionsCommand if state.game == "knights" else c.KnightsCommand):
        raise Illegal("other_game")
    if state.archived and not isinstance(command, c.Archive | c.RemoveSeat):
        raise Conflict("archived")


def _uses_gm_options(command: c.Command) -> bool:
    if isinstance(command, c.RollsInMatter | c.RollOwedDie) and command.faces:
        return True
    if isinstance(command, c.WriteSheet):
        return command.hidden or command.owner is not None
    if isinstance(command, c.WriteSecret):
        return command.secret is not None or bool(set(command.knowers) - {command.subject})
    return isinstance(command, c.Answers) and command.for_absent


def check_gm(viewer: Viewer) -> None:
    if not viewer.gm:
        raise Forbidden("gm_only")


def runs(viewer: Viewer, character: Character) -> bool:
    return viewer.gm if character.owner is None else character.owner == viewer.seat


def check_runs(viewer: Viewer, character: Character) -> None:
    if not runs(viewer, character):
        raise Forbidden("not_your_character", name=character.name)


def may_edit(viewer: Viewer, character: Character) -> bool:
    return viewer.gm or (runs(viewer, character) and not character.locked)


def check_may_edit(viewer: Viewer, character: Character) -> None:
    if not viewer.gm:
        check_runs(viewer, character)
    if not may_edit(viewer, character):
        raise Forbidden("sheet_locked", name=character.name)


def may_add_character(state: State, viewer: Viewer) -> bool:
    """Once the GM has locked a player's sheet, a fresh one is no way round it."""
    own = [one for one in state.characters.values() if runs(viewer, one)]
    return viewer.gm or (viewer.seat is not None and not any(one.locked and not one.retired for one in own))


def may_cancel(state: State, viewer: Viewer, matter: Matter) -> bool:
    """A proposal, a challenge or a spell may be taken back by its author until it is taken up."""
    if viewer.gm or matter.first_step is None:
        return viewer.gm
    return runs(viewer, state.characters[(matter.caster or matter.sides[0]).id])


def may_link_post(state: State, viewer: Viewer, matter: Matter) -> bool:
    takes_part = any(runs(viewer, state.characters[side.id]) for side in matter.sides)
    return viewer.gm or takes_part or matter.entries[0].by == viewer.seat


def seat_owing(state: State, matter: Matter, wait: Wait) -> int | None:
    """The seat whose move this is, or None for any GM."""
    seat = state.characters[wait.character.id].owner if wait.character else None
    if wait.step == "owed_die" and not wait.character and not state.seats[matter.entries[0].by].removed:
        seat = matter.entries[0].by
    # Nobody is asked for a move in a matter that they cannot see.
    return seat if seat and sees_matter(state, Viewer(seat), matter) else None


def owes(state: State, viewer: Viewer, matter: Matter, wait: Wait) -> bool:
    seat = seat_owing(state, matter, wait)
    return viewer.gm if seat is None else seat == viewer.seat


# Seeing


def sees(state: State, viewer: Viewer, audience: Audience) -> bool:
    if viewer.gm or audience.topic in state.revealed or viewer.seat in audience.seats:
        return True
    characters = audience.characters
    kind, _, number = audience.topic.partition(":")
    if kind == "secret" and int(number) in state.secrets:
        characters += state.secrets[int(number)].knowers
    return any(runs(viewer, state.characters[character]) for character in characters)


def sees_secret(state: State, viewer: Viewer, secret: Secret) -> bool:
    return sees(state, viewer, Audience(topic=f"secret:{secret.id}"))


def sees_sheet(viewer: Viewer, character: Character) -> bool:
    return not character.hidden or viewer.gm or runs(viewer, character)


def sees_matter(state: State, viewer: Viewer, matter: Matter) -> bool:
    return matter.visibility == "public" or sees(state, viewer, _audience_of(matter))


def roster(state: State, viewer: Viewer) -> dict[int, Character]:
    """The characters that this viewer knows of."""
    return {one.id: one for one in state.characters.values() if one.known or sees_sheet(viewer, one)}


def character(state: State, viewer: Viewer, number: int) -> Character:
    found = state.characters.get(number)
    if found is None or not (found.known or sees_sheet(viewer, found)):
        raise Missing("no_such_character")
    return found


# Sealing

# Where in a fact a private part is, the whole fact being (), and who may see it.
Veil = tuple[tuple[str | int, ...], Audience]

_GM_ALONE = Audience(topic="gm")
_ALWAYS_PUBLIC = (
    f.Founded,
    f.Renamed,
    f.SettingsChanged,
    f.Archived,
    f.SceneWritten,
    f.SeatTaken,
    f.SeatChanged,
    f.SeatRemoved,
    f.PreferenceSet,
    f.Recommitted,
    f.SecretRevealed,
    f.StoryDieAdded,
    f.StoryDieRemoved,
)


def veils(state: State, fact: f.Fact, matter: Matter | None) -> list[Veil]:
    """The private parts of a fact that has just been applied, inner ones before the whole."""
    whole = _audience_of_whole(state, fact, matter)
    found = [*_inner_veils(state, fact, matter), *([((), whole)] if whole else [])]
    return [(path, audience) for path, audience in found if audience.topic not in state.revealed]


def _audience_of_whole(state: State, fact: f.Fact, matter: Matter | None) -> Audience | None:
    if isinstance(fact, _ALWAYS_PUBLIC):
        return None
    if isinstance(fact, f.AboutCharacter):
        about = state.characters[fact.character.id]
        on_hidden_sheet = about.hidden and isinstance(fact, f.ChaosGranted)
        return None if about.known and not on_hidden_sheet else _audience_of_sheet(about)
    if isinstance(fact, f.SecretWritten):
        return Audience(topic=f"secret:{fact.secret}")
    if matter:
        return None if matter.visibility == "public" else _audience_of(matter)
    return _GM_ALONE


def _inner_veils(state: State, fact: f.Fact, matter: Matter | None) -> Iterator[Veil]:
    if isinstance(fact, f.SheetWritten) and state.characters[fact.character.id].hidden:
        yield ("sheet",), _audience_of_sheet(state.characters[fact.character.id])
    if isinstance(fact, f.SecretWritten):
        yield ("knowers",), _GM_ALONE
    if matter is None:
        return
    if isinstance(fact, f.Terms | f.RequestOpened | f.EventOpened) and fact.difficulty_hidden:
        yield ("difficulty",), Audience(topic=f"difficulty:{matter.id}")
    if isinstance(fact, f.Terms) and isinstance(fact.plan, Effect) and _tells_too_much(state, fact.plan):
        yield ("plan",), _GM_ALONE
    if isinstance(fact, f.Told) and isinstance(fact.learned, int):
        yield ("learned",), Audience(topic="learned", characters=(matter.sides[0].id,))
    if isinstance(fact, f.Rolled | f.RolledAlone) and fact.character:
        for place, source in enumerate(fact.sources):
            yield from _source_veil(("sources", place), source, state.characters[fact.character.id])
    if isinstance(fact, f.DieOwed) and (roller := matter.rolls[fact.roll].first.character):
        yield from _source_veil(("source",), fact.source, state.characters[roller.id])


def _tells_too_much(state: State, plan: Effect) -> bool:
    return plan.kind == "secret" or (
        plan.character is not None and not state.characters[plan.character].known
    )


def _source_veil(path: tuple[str | int, ...], source: object, roller: Character) -> Iterator[Veil]:
    assert isinstance(source, Source)
    if source.kind == "secret":
        yield path, Audience(topic=source.key, characters=(roller.id,))
    elif roller.hidden and source.kind not in ("wound", "story"):
        yield path, _audience_of_sheet(roller)


def _audience_of_sheet(about: Character) -> Audience:
    return Audience(topic=f"sheet:{about.id}", characters=(about.id,))


def _audience_of(matter: Matter) -> Audience:
    topic = f"matter:{matter.id}"
    if matter.visibility == "gm":
        return Audience(topic=topic)
    if matter.kind == "free":
        return Audience(topic=topic, seats=(matter.entries[0].by,))
    # An opponent joins a proposal only with its terms, when the opening has been sealed without them.
    sides = matter.sides[:1] if matter.proposed else matter.sides
    return Audience(topic=topic, characters=tuple(side.id for side in sides))
