"""A turn in its transaction: where the pure decisions get their clock and dice, and are written down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from secrets import token_bytes

from dicekeeper.app.seen import ALL_SEEING, SeenJournal
from dicekeeper.app.states import Folded, States
from dicekeeper.campaign.access import Viewer
from dicekeeper.campaign.decide.turn import Cast, Turn
from dicekeeper.campaign.values import Proof
from dicekeeper.proof import chain
from dicekeeper.proof.dice import SEED_BYTES, commitment_to, derive_faces
from dicekeeper.store.journal import JournalRows, NewEntry


@dataclass(frozen=True)
class World:
    """All that is not decided by the journal. Tests put their own here."""

    now: Callable[[], datetime] = lambda: datetime.now(UTC).replace(microsecond=0)
    random_bytes: Callable[[int], bytes] = token_bytes
    derive_faces: Callable[[str, str, Sequence[int]], tuple[int, ...]] = derive_faces


class Sitting:
    def __init__(
        self, world: World, states: States, rows: JournalRows, folded: Folded, viewer: Viewer
    ) -> None:
        self._world = world
        self._states = states
        self._rows = rows
        self._folded = folded
        journal = SeenJournal(rows, folded.state, ALL_SEEING)
        self.turn = Turn(folded.state.copy(), viewer, world.now(), journal, self._cast)

    def fresh_commitment(self, seat: int) -> str:
        """Give the seat a new pending seed. The commitment to it must go into this turn's entries."""
        seed = self._world.random_bytes(SEED_BYTES).hex()
        self._rows.save_seed(seat, seed)
        return commitment_to(seed)

    def write_down(self) -> list[chain.Line]:
        """Seal the turn's entries and append them."""
        head = self._folded.hash
        new = []
        for draft in self.turn.drafts:
            line = chain.seal(draft.entry, draft.veils, head, self._world.random_bytes(32))
            new.append(NewEntry(line, draft.entry.matter, draft.labels, draft.words))
            head = line["hash"]
        if new:
            self._rows.append(new)
            self._states.advanced(self._rows, Folded(self.turn.state, head), self._folded.state.n)
        return [entry.line for entry in new]

    def _cast(self, dice: Sequence[int], nonce: str | None) -> Cast:
        seat = self.turn.seat
        proof = Proof(
            commitment=seat.commitment,
            seed=self._rows.seed(seat.id),
            nonce=nonce or self._world.random_bytes(16).hex(),
            nonce_by="device" if nonce else "server",
        )
        faces = self._world.derive_faces(proof.seed, proof.nonce, dice)
        return Cast(faces, proof, self.fresh_commitment(seat.id))
