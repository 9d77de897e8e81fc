"""Who wrote each entry, and whether it was theirs to write."""

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.values import Named
from dicekeeper.proof.report import Fault

_HOST = 0
_GM_ONLY = (
    f.Correction,
    f.WoundSet,
    f.TermsSet,
    f.RequestOpened,
    f.MatterRevealed,
    f.SettingsChanged,
    f.SeatChanged,
    f.SeatRemoved,
    f.HandedOver,
)


class Seating:
    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self._live: set[int] = set()
        self._gms: set[int] = set()
        self._owners: dict[int, int | None] = {}

    def check(self, entry: Entry) -> None:
        fact = entry.fact
        if not self._is_seated(entry):
            raise Fault("no_such_seat", seat=entry.by)
        if entry.by not in self._gms and entry.by != _HOST and _needs_gm(fact):
            raise Fault("not_the_gm")
        match fact:
            case f.SeatTaken():
                self._seat(Named(id=entry.n, name=fact.name), fact.role)
            case f.SeatChanged(seat=seat) | f.SeatRemoved(seat=seat) if seat.id not in self._live:
                raise Fault("no_such_seat", seat=seat.id)
            case f.SeatChanged():
                self._seat(fact.seat, fact.role)
            case f.SeatRemoved():
                self._live.remove(fact.seat.id)
            case f.SheetWritten() | f.HandedOver():
                self._owners[fact.character.id] = fact.owner.id if fact.owner else None

    def is_gm(self, seat: int) -> bool:
        return seat in self._gms

    def check_plays(self, seat: int, character: Named | None) -> None:
        """A GM may move for anyone. Who runs a character whose sheet is sealed cannot be told."""
        if character and seat not in self._gms and self._owners.get(character.id, seat) != seat:
            raise Fault("not_their_character")

    def _is_seated(self, entry: Entry) -> bool:
        if isinstance(entry.fact, f.SeatTaken):
            return entry.by == entry.n
        if isinstance(entry.fact, f.Recommitted):
            return entry.by in self.names
        if entry.by == _HOST:
            return isinstance(entry.fact, f.Founded | f.SeatChanged | f.Archived)
        return entry.by in self._live

    def _seat(self, seat: Named, role: str) -> None:
        self.names[seat.id] = seat.name
        self._live.add(seat.id)
        self._gms.discard(seat.id)
        if role == "gm":
            self._gms.add(seat.id)


def _needs_gm(fact: f.Fact) -> bool:
    match fact:
        case f.RolledAlone():
            return fact.purpose != "free"
        case f.Throw():
            return fact.proof is None or fact.for_absent
        case f.Picked():
            return fact.how == "for_absent"
        case f.ActionOpened():
            return not fact.proposed
        case f.JoustOpened():
            return not fact.challenge
        case f.EventOpened():
            return fact.caster is None
        case f.Closed():
            return fact.ending == "stopped" or fact.for_absent
    return isinstance(fact, _GM_ONLY)
