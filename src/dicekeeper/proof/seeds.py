"""Every throw against the seed that its roller was committed to."""

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.values import Proof
from dicekeeper.proof.dice import commitment_to, derive_faces
from dicekeeper.proof.index import Index
from dicekeeper.proof.report import Fault, Report
from dicekeeper.proof.seals import is_digest
from dicekeeper.rules.dice import MAX_POOL, MAX_SIDES, check_faces
from dicekeeper.rules.refusal import Refusal


class Seeds:
    def __init__(self, index: Index, report: Report) -> None:
        self._index = index
        self._report = report
        self._pending: dict[int, str] = {}

    def check(self, entry: Entry) -> None:
        fact, unchecked = entry.fact, self._report.unchecked
        commits = isinstance(fact, f.SeatTaken | f.Recommitted)
        if isinstance(fact, f.Throw):
            _check_dice(fact)
            if fact.proof:
                self._check_proof(entry.by, fact, fact.proof)
                commits = True
            else:
                unchecked.typed_rolls += 1
        elif isinstance(fact, f.SealedEntry) and entry.commit:
            unchecked.sealed_rolls += 1
            commits = True
        elif isinstance(fact, f.Recommitted):
            unchecked.discarded_seeds += 1
        if commits != bool(entry.commit):
            raise Fault("no_commitment") if commits else Fault("stray_commitment")
        if entry.commit:
            if not self._index.claim(entry.commit):
                raise Fault("commitment_reused")
            self._pending[entry.by] = entry.commit

    def _check_proof(self, seat: int, throw: f.Throw, proof: Proof) -> None:
        pending = self._pending.get(seat)
        if not is_digest(proof.seed) or not commitment_to(proof.seed) == proof.commitment == pending:
            raise Fault("wrong_seed")
        derived = derive_faces(proof.seed, proof.nonce, throw.dice)
        if derived != throw.faces:
            raise Fault("wrong_faces", faces=list(throw.faces), derived=list(derived))
        self._report.checked.rolls += 1
        self._report.unchecked.server_nonces += proof.nonce_by == "server"


def _check_dice(throw: f.Throw) -> None:
    if not 1 <= len(throw.dice) <= MAX_POOL or not all(2 <= size <= MAX_SIDES for size in throw.dice):
        raise Fault("bad_field", field="dice")
    try:
        check_faces(throw.dice, throw.faces)
    except Refusal:
        raise Fault("impossible_faces") from None
