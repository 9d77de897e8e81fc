"""Two short games to tamper with, and the tools of a forger who knows the format."""

import io
import json

from dicekeeper.app.verifying import verify_stream
from dicekeeper.proof.chain import GENESIS, hash_of
from tests.support.table import CHARGE, HENRY, Table


def parsed(export):
    return [json.loads(line) for line in export]


def written(lines):
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()


def verified(content, receipt=None):
    """The report on a file's bytes, or on its lines."""
    return verify_stream(io.BytesIO(content if isinstance(content, bytes) else written(content)), receipt)


def rehashed(lines):
    """Numbered and chained afresh, so that only the dice and the rules can tell."""
    head = GENESIS
    for n, line in enumerate(lines[:-1], 1):
        line.update(n=n, prev=head)
        head = line["hash"] = hash_of(line)
    lines[-1].update(count=len(lines) - 1, head=head)
    return lines


def short_game(referee, game):
    """The lines of the GM's and the public export, and under `at` the entries' numbers by nickname."""
    table = Table(referee, game)
    at = {"gm": table.gm.id, "anna": table.anna.id, "boris": table.boris.id}
    at |= {"first": table.first, "second": table.second}

    def does(player, names, command, **fields):
        outcome = player.act(command, **fields)
        at.update(zip(names.split(), (entry.n for entry in outcome.entries), strict=False))

    does(table.anna, "free", "roll", dice="d10+2", note="Удар кинжалом 🗡", nonce="анна")
    does(table.gm, "hidden", "roll", dice="d20", hidden=True)
    does(table.boris, "typed", "roll", dice="d10 (7)")
    (_knights if game == "knights" else _minions)(table, does, at)
    does(table.gm, "shown", "roll", dice="d6", hidden=True, nonce="мария")
    does(table.gm, "reveal", "reveal", what="matter", id=at["shown"])
    does(table.anna, "last", "roll", dice="d100", nonce="ещё")
    return {"gm": table.gm.export(), "public": table.gm.export(public=True), "at": at}


def _knights(table, does, at):
    gm, anna, boris = table.gm, table.anna, table.boris
    does(gm, "joust", "pair_knights", first=table.first, second=table.second)
    joust = {"matter": at["joust"], "traits": CHARGE}
    does(gm, "lead", "roll_pool", **joust, faces=[7, 6, 1, 2])
    does(anna, "pick", "pick", roll=at["lead"], total_dice=[0, 1], effect_die=3)
    does(gm, "answer", "roll_pool", **joust, faces=[3, 2, 2, 2])
    does(boris, "decided wound", "pick", roll=at["answer"], total_dice=[0, 1], effect_die=2)
    does(boris, "proven", "roll_pool", **joust, nonce="борис")
    does(gm, "owed", "add_die", roll=at["proven"], die=6, name="Щит", reason="Забыт щит")
    does(boris, "added", "roll_owed_die", roll=at["proven"], nonce="щит")
    does(gm, "struck taken_back", "strike_die", roll=at["lead"], place=3, reason="Копьё сломано")
    does(gm, "npc", "write_sheet", name="Чёрный рыцарь", sheet=HENRY, hidden=True)
    does(gm, "", "set_wound", character=at["npc"], wound=6)
    ambush = {"character": table.first, "opponent": at["npc"], "visibility": "gm"}
    does(gm, "ambush", "ask_action", **ambush, difficulty=5, difficulty_hidden=True)
    does(gm, "ruling", "rule", matter=at["ambush"], result="success", effect=4, reason="Врасплох")
    does(gm, "introduced stab", "apply_effect", matter=at["ambush"], effect={"kind": "wound"})
    does(gm, "secret", "write_secret", subject=table.second, text="Вывих плеча")
    does(gm, "told", "reveal", what="secret", id=at["secret"])


def _minions(table, does, at):
    gm, anna, boris = table.gm, table.anna, table.boris
    does(gm, "request", "request", characters=[table.first, table.second], reason="Замок", difficulty=6)
    does(gm, "check", "roll_check", matter=at["request"], character=table.first, skills=["Взлом"], faces=[4])
    does(boris, "minion", "roll_check", matter=at["request"], actor={"kind": "minion"}, nonce="борис")
    does(gm, "fix", "fix_bonus", roll=at["check"], bonus=3, reason="Отмычки")
    does(gm, "squad", "squad", people=11, faces=[5])
    does(gm, "event", "event", character=table.first, note="Обвал", difficulty=4, difficulty_hidden=True)
    does(anna, "faced", "roll_check", matter=at["event"], nonce="анна")
    does(gm, "void", "void", roll=at["faced"], reason="Не тот персонаж")
