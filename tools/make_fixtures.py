"""Store this version's database and exports in tests/fixtures, for all later versions to open.

Run it before a release. A released version's folder is never made again.
"""

import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import delete

from dicekeeper.app.callers import Host
from dicekeeper.app.referee import Referee
from dicekeeper.app.sharing import Shared, addresses_of
from dicekeeper.app.states import save_snapshot
from dicekeeper.campaign import queries
from dicekeeper.store.database import Transaction
from dicekeeper.store.tables import seeds
from tests.support.games import play_everything
from tests.support.stored import seen_by_all
from tests.support.table import FixedWorld, Table

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"


def main() -> None:
    folder = FIXTURES / version("dicekeeper")
    folder.mkdir(exist_ok=True)
    world = FixedWorld()
    with tempfile.TemporaryDirectory() as scratch:
        with Referee(Path(scratch, "dicekeeper.db"), world.world) as referee:
            tables = {game: play_everything(referee, game, world) for game in ("knights", "minions")}
            for cause in ("import", "restore"):
                referee.database.write(lambda it: it.connection.execute(delete(seeds)))
                referee.recommit(cause)
            for game, table in tables.items():
                store(table, folder, game)
        shutil.copyfile(Path(scratch, "dicekeeper.db"), folder / "dicekeeper.sqlite")
    print(f"Wrote {folder}")


def store(table: Table, folder: Path, game: str) -> None:
    referee = table.referee

    def take_snapshot(transaction: Transaction) -> None:
        rows, folded, _ = referee.admit(transaction, Host(), table.id)
        save_snapshot(rows, folded.state)

    referee.database.write(take_snapshot)
    last = table.anna.act("roll", dice="d10", note="Последний", key="last").entries[0]
    assert last.n == table.gm.read(queries.Head()).last
    exports = {"gm": table.gm.export(), "player": table.anna.export(), "public": table.gm.export(public=True)}
    for view, lines in exports.items():
        (folder / f"{game}-{view}.jsonl").write_bytes("".join(lines).encode())
    known = {
        "id": table.id,
        "last": last.n,
        "receipt": last.receipt,
        "address": addresses_of(referee, table.id).of(Shared("roll", last.n)),
        "player": {"seat": table.anna.id, "token": table.anna.token},
        "views": seen_by_all(referee, table.id, last.n),
    }
    (folder / f"{game}.json").write_bytes(json.dumps(known, ensure_ascii=False).encode() + b"\n")


if __name__ == "__main__":
    main()
