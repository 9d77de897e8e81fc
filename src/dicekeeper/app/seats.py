"""Getting a seat: founding a campaign, joining one, signing in."""

from dataclasses import dataclass, field

from dicekeeper.app import links
from dicekeeper.app.callers import Bearer, Caller, Host, Public
from dicekeeper.app.referee import Admitted, Referee
from dicekeeper.app.sitting import Sitting
from dicekeeper.app.states import Folded
from dicekeeper.campaign import access
from dicekeeper.campaign.decide.table import take_seat
from dicekeeper.campaign.facts import Founded
from dicekeeper.campaign.parsing import parse_name
from dicekeeper.campaign.state import State
from dicekeeper.campaign.values import Game, Role
from dicekeeper.proof.chain import GENESIS, digest
from dicekeeper.rules.refusal import Forbidden, Stranger
from dicekeeper.store import tokens
from dicekeeper.store.database import Transaction
from dicekeeper.store.journal import JournalRows
from dicekeeper.store.tokens import Grant


@dataclass(frozen=True)
class SeatPass:
    """`token` is the seat's private link, its cookie and its key to the API."""

    campaign: str
    seat: int
    token: str = field(repr=False)

    @property
    def bearer(self) -> Bearer:
        return Bearer(self.token)


def create_campaign(
    referee: Referee, permit: Host | Bearer, name: str, game: Game, gm_name: str, *, example: bool = False
) -> SeatPass:
    """The permit is the host in person, the host's key, or a founding link (an example leaves it unused)."""
    name, gm_name = parse_name(name), parse_name(gm_name)

    def work(transaction: Transaction) -> SeatPass:
        if isinstance(permit, Bearer):
            grant = tokens.find(transaction, permit.token, referee.world.now())
            if grant is None or grant.kind not in ("host", "founding"):
                raise Forbidden("needs_host_key")
            if grant.kind == "founding" and not example and not tokens.use_up(transaction, permit.token):
                raise Forbidden("needs_host_key")
        rows = JournalRows(transaction, links.random_letters(referee, 7))
        rows.create(GENESIS, links.random_letters(referee, 20))
        sitting = referee.sit(Admitted(rows, Folded(State(), GENESIS), access.PUBLIC))
        sitting.turn.record(Founded(campaign=rows.campaign, name=name, game=game, example=example))
        return _seat(referee, transaction, sitting, gm_name, "gm")

    return referee.database.write(work)


def join(referee: Referee, invitation: str, name: str, request_key: str | None = None) -> SeatPass:
    """Take a player's seat. Sent again with the same unguessable key, it gives the same seat."""
    name = parse_name(name)
    retry = digest(["join", invitation, name, request_key]) if request_key else None

    def work(transaction: Transaction) -> SeatPass:
        campaign = links.granted(referee, transaction, invitation, "invite").campaign or ""
        admitted = referee.admit(transaction, Public(), campaign)
        # Asked again under the campaign's lock: the GM may have revoked it while we waited.
        links.granted(referee, transaction, invitation, "invite")
        if retry and (earlier := tokens.find(transaction, retry, referee.world.now())):
            access.seated(admitted.folded.state, earlier.seat or 0)
            return _pass(referee, transaction, campaign, earlier.seat or 0)
        joined = _seat(referee, transaction, referee.sit(admitted), name, "player")
        if retry:
            tokens.save(
                transaction,
                retry,
                Grant("joined", campaign, joined.seat),
                referee.world.now() + links.CODE_LIFE,
            )
        return joined

    return referee.database.write(work)


def sign_in_with_code(referee: Referee, typed: str) -> SeatPass:
    code = links.clean_code(typed)

    def work(transaction: Transaction) -> SeatPass:
        grant = tokens.find(transaction, code, referee.world.now())
        if grant is None or grant.kind != "code" or not grant.campaign or not grant.seat:
            raise Stranger("dead_code")
        state = referee.admit(transaction, Public(), grant.campaign).folded.state
        if state.seats[grant.seat].removed or not tokens.use_up(transaction, code):
            raise Stranger("dead_code")
        return _pass(referee, transaction, state.id, grant.seat)

    return referee.database.write(work)


def switch_seat(referee: Referee, caller: Caller, campaign: str, seat: int) -> SeatPass:
    """In an example campaign one person plays every part."""

    def work(transaction: Transaction) -> SeatPass:
        _, (state, _), viewer = referee.admit(transaction, caller, campaign)
        if not state.example or viewer.seat is None:
            raise Forbidden("examples_only")
        access.seated(state, seat)
        return _pass(referee, transaction, campaign, seat)

    return referee.database.write(work)


def _seat(referee: Referee, transaction: Transaction, sitting: Sitting, name: str, role: Role) -> SeatPass:
    seat = take_seat(sitting.turn, name, role, sitting.fresh_commitment(sitting.turn.next_n))
    sitting.write_down()
    return _pass(referee, transaction, sitting.turn.state.id, seat)


def _pass(referee: Referee, transaction: Transaction, campaign: str, seat: int) -> SeatPass:
    return SeatPass(campaign, seat, links.mint(referee, transaction, Grant("seat", campaign, seat)))
