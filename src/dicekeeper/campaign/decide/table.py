"""The campaign itself: its name, settings, scenes and seats."""

from dicekeeper.campaign import commands as c
from dicekeeper.campaign import facts as f
from dicekeeper.campaign import limits
from dicekeeper.campaign.decide.turn import Turn, decides
from dicekeeper.campaign.state import Seat
from dicekeeper.campaign.values import SETTINGS_OF, Named, Role
from dicekeeper.rules.notation import fold
from dicekeeper.rules.refusal import Conflict, Illegal, Missing, TooMuch


def take_seat(turn: Turn, name: str, role: Role, commitment: str) -> int:
    """The one decision with no seat behind it: an invitation, or founding the campaign, allows it."""
    if turn.state.archived:
        raise Conflict("archived")
    if len(_live_seats(turn)) >= limits.SEATS:
        raise TooMuch("too_many_seats", limit=limits.SEATS)
    _check_name_is_free(turn, name)
    return turn.record(f.SeatTaken(name=name, role=role), by=turn.next_n, commit=commitment)


@decides.register
def rename(command: c.Rename, turn: Turn) -> None:
    if command.name != turn.state.name:
        turn.record(f.Renamed(name=command.name))


@decides.register
def change_settings(command: c.ChangeSettings, turn: Turn) -> None:
    given = command.model_dump(exclude={"type"}, exclude_none=True)
    if given.keys() - set(SETTINGS_OF[turn.state.game]):
        raise Illegal("other_game")
    changed = {name: value for name, value in given.items() if getattr(turn.state.settings, name) != value}
    if changed:
        turn.record(
            f.SettingsChanged(changed=tuple(changed), settings=turn.state.settings.model_copy(update=changed))
        )


@decides.register
def archive(command: c.Archive, turn: Turn) -> None:
    if command.archived != turn.state.archived:
        turn.record(f.Archived(archived=command.archived))


@decides.register
def write_scene(command: c.WriteScene, turn: Turn) -> None:
    if command.scene is None and len(turn.state.scenes) >= limits.SCENES:
        raise TooMuch("too_many_scenes", limit=limits.SCENES)
    if command.scene is not None and command.scene not in turn.state.scenes:
        raise Missing("no_such_scene")
    scene = Named(id=command.scene or turn.next_n, name=command.name)
    turn.record(f.SceneWritten(scene=scene, post=command.post, closed=command.closed))


@decides.register
def change_seat(command: c.ChangeSeat, turn: Turn) -> None:
    seat = turn.live_seat(command.seat)
    name, role = command.name or seat.name, command.role or seat.role
    if fold(name) != fold(seat.name):
        _check_name_is_free(turn, name)
    if role != "gm":
        _check_a_gm_stays(turn, seat)
    if (name, role) != (seat.name, seat.role):
        turn.record(f.SeatChanged(seat=Named(id=seat.id, name=name), role=role))


@decides.register
def remove_seat(command: c.RemoveSeat, turn: Turn) -> None:
    seat = turn.live_seat(command.seat)
    _check_a_gm_stays(turn, seat)
    for character in [one for one in turn.state.characters.values() if one.owner == seat.id]:
        turn.record(f.HandedOver(character=character.named))
    turn.record(f.SeatRemoved(seat=seat.named))


@decides.register
def set_preference(command: c.SetPreference, turn: Turn) -> None:
    if turn.state.game != "knights":
        raise Illegal("other_game")
    if command.preference != turn.seat.preference:
        turn.record(f.PreferenceSet(preference=command.preference))


def _live_seats(turn: Turn) -> list[Seat]:
    return [seat for seat in turn.state.seats.values() if not seat.removed]


def _check_name_is_free(turn: Turn, name: str) -> None:
    if any(fold(seat.name) == fold(name) for seat in _live_seats(turn)):
        raise Conflict("seat_name_taken", name=name)


def _check_a_gm_stays(turn: Turn, leaving: Seat) -> None:
    if not any(seat.role == "gm" and seat.id != leaving.id for seat in _live_seats(turn)):
        raise Illegal("last_gm")
