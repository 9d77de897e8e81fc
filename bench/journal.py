"""A long journal beside a short one: a roll, a page, the first request, and export, verify and import."""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import psutil

from bench.load import Seat, send
from bench.server import NO_RATE_LIMIT
from dicekeeper.app.referee import Referee
from dicekeeper.campaign import queries
from dicekeeper.campaign.commands import FreeRoll, RequestRoll, RollCheck, WorldCheck
from tests.support.server import DICEKEEPER, environment, served
from tests.support.table import Table

SHORT, MIDDLING, LONG = 1000, 10_000, 100_000
ROUNDS = 100
GROWTH_TARGET, COLD_TARGET = 1.5, 20
TURNS_AT_ONCE = 25


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        seats = {size: play(folder / f"{size}.db", size) for size in (SHORT, MIDDLING, LONG)}
        requests(folder, seats)
        streaming(folder, seats)


def play(file: Path, entries: int) -> Seat:
    """Turns of five entries: a request, its two answers, a hidden world check and a free roll."""
    with Referee(file) as referee:
        table = Table(referee, "minions")
        gm, anna, boris = table.gm, table.anna, table.boris
        request = RequestRoll(characters=(table.first, table.second), reason="Вскрыть замок", difficulty=6)
        while (last := gm.read(queries.Head()).last) < entries:
            moves = []
            for n in range(last + 1, min(last + 5 * TURNS_AT_ONCE, entries) + 1, 5):
                answer = RollCheck(matter=n, skills=("Взлом",), nonce=str(n))
                moves += [(gm, request), (anna, answer), (boris, answer)]
                moves += [(gm, WorldCheck(note="Слышит ли стражник")), (anna, FreeRoll(dice="d10+2"))]
            for made in [
                referee.submit(who.caller, table.id, it, str(next(table.keys))) for who, it in moves
            ]:
                made.result()
    return Seat(table.id, anna.token)


def requests(folder: Path, seats: dict[int, Seat]) -> None:
    print(f"Targets: a ratio of {GROWTH_TARGET}, and the first within {COLD_TARGET} warm ones or a second")
    print(
        f"{'':<5} {f'{SHORT:,}, ms':>10} {f'{LONG:,}, ms':>12} {'ratio':>6} {'first after a restart, ms':>26}"
    )
    for title, request in (("page", Seat.page), ("roll", Seat.roll)):
        with (
            served(folder / f"{SHORT}.db", settings=NO_RATE_LIMIT) as small,
            served(folder / f"{LONG}.db", settings=NO_RATE_LIMIT) as large,
        ):
            waits: dict[int, list[float]] = {SHORT: [], LONG: []}
            for _ in range(ROUNDS):
                for size, server in ((LONG, large), (SHORT, small)):
                    waits[size] += send(server.port, [request(seats[size])]).waits
        short, long, first = (1000 * it for it in (median(waits[SHORT]), median(waits[LONG]), waits[LONG][0]))
        print(f"{title:<5} {short:>10.2f} {long:>12.2f} {long / short:>6.2f} {first:>26.0f}")


def streaming(folder: Path, seats: dict[int, Seat]) -> None:
    print("\nThe commands, with their start-up (targets: about 10 times the time, under twice the memory)")
    print(f"{'':<7} {f'{MIDDLING:,}':>16} {f'{LONG:,}':>16} {'time':>6} {'memory':>7}")
    commands = {
        "export": lambda size: [
            seats[size].campaign,
            "--database",
            f"{size}.db",
            "--output",
            f"{size}.jsonl",
        ],
        "verify": lambda size: [f"{size}.jsonl"],
        "import": lambda size: [f"{size}.jsonl", "--database", f"imported-{size}.db"],
    }
    for name, arguments in commands.items():
        costs = [cost_of([name, *arguments(size)], folder) for size in (MIDDLING, LONG)]
        cells = " ".join(f"{seconds:>6.1f} s {memory:>4.0f} MB" for seconds, memory in costs)
        print(f"{name:<7} {cells} {costs[1][0] / costs[0][0]:>6.1f} {costs[1][1] / costs[0][1]:>7.2f}")


def cost_of(arguments: list[str], folder: Path) -> tuple[float, float]:
    """Seconds, and the most resident memory in MB."""
    started, peak = perf_counter(), 0
    command = psutil.Popen(
        [*DICEKEEPER, *arguments], cwd=folder, env=environment(), stdout=subprocess.DEVNULL
    )
    while command.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, command.memory_info().rss)
        sleep(0.02)
    if command.wait():
        raise SystemExit(f"dicekeeper {arguments[0]} failed.")
    return perf_counter() - started, peak / 1e6
