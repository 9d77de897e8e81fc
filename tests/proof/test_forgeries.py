"""Each forgery changes an honest export, and gives the entry that should be named."""

import pytest

from dicekeeper.proof.chain import digest, hash_of
from dicekeeper.proof.dice import commitment_to, derive_faces
from dicekeeper.text.language import Language
from dicekeeper.text.proof import describe
from tests.proof.forging import parsed, rehashed, verified
from tests.proof.second_verifier import first_bad_entry

OTHER_SEED = "ab" * 32


class Forger:
    def __init__(self, game, view):
        self.lines, self.at = parsed(game[view]), game["at"]

    def __getitem__(self, name):
        return self.lines[self.at[name] - 1]

    def set(self, name, /, **fields):
        self[name].update(fields)
        for field in [field for field, value in fields.items() if value is None]:
            del self[name][field]
        return self.at[name]

    def reroll(self, name, dice=None, **proof):
        """With faces that do follow from the new dice and proof."""
        proof, dice = self[name]["proof"] | proof, dice or self[name]["dice"]
        faces = list(derive_faces(proof["seed"], proof["nonce"], dice))
        return self.set(name, dice=dice, proof=proof, faces=faces)

    def end_with(self, name, *more):
        """Drop all that follows the entry, and add others. Gives the last one's number."""
        self.lines[self.at[name] : -1] = more
        return len(self.lines) - 1

    def part(self, name):
        return next(iter(self[name]["opened"].values()))

    def reseal(self, name, **fields):
        part = self.part(name)
        part["value"].update(fields)
        return self.set(name, sealed=digest(part), opened={digest(part): part})


def other_face(line):
    return [line["faces"][0] % line["dice"][0] + 1, *line["faces"][1:]]


def named(x, name):
    return x[name]["character"]


def proof_by(seed):
    return {"seed": seed, "commitment": commitment_to(seed)}


def win(x, side, effect):
    return {"result": "win", "winner": x.at[side], "effect": effect}


# The second verifier finds these too.
DICE_AND_OUTCOMES = [
    ("knights", "wrong_faces", lambda x: x.set("free", faces=other_face(x["free"]))),
    ("knights", "wrong_faces", lambda x: x.set("proven", faces=other_face(x["proven"]))),
    ("knights", "wrong_faces", lambda x: x.set("added", faces=other_face(x["added"]))),
    ("knights", "wrong_faces", lambda x: x.reseal("hidden", faces=other_face(x.part("hidden")["value"]))),
    ("knights", "wrong_faces", lambda x: x.set("last", proof=x["last"]["proof"] | {"nonce": "другая"})),
    ("knights", "wrong_seed", lambda x: x.reroll("free", seed=OTHER_SEED)),
    ("knights", "wrong_seed", lambda x: x.reroll("free", **proof_by(OTHER_SEED))),
    ("knights", "wrong_seed", lambda x: x.reroll("last", **proof_by(x["free"]["proof"]["seed"]))),
    ("knights", "wrong_seed", lambda x: x.set("free", by=x.at["boris"])),
    ("knights", "no_commitment", lambda x: x.set("free", commit=None)),
    ("knights", "no_commitment", lambda x: x.set("hidden", commit=None)),
    ("knights", "no_commitment", lambda x: x.set("anna", commit=None)),
    ("knights", "stray_commitment", lambda x: x.set("pick", commit="a" * 64)),
    ("knights", "stray_commitment", lambda x: x.set("typed", commit="a" * 64)),
    ("knights", "stray_commitment", lambda x: x.set("npc", commit="a" * 64)),
    ("knights", "commitment_reused", lambda x: x.set("last", commit=x["anna"]["commit"])),
    ("knights", "commitment_reused", lambda x: x.set("boris", commit=x["anna"]["commit"])),
    ("knights", "impossible_faces", lambda x: x.set("typed", faces=[11])),
    ("knights", "impossible_faces", lambda x: x.set("typed", faces=[7, 7])),
    ("knights", "wrong_part", lambda x: x.part("hidden")["value"].update(note="x") or x.at["hidden"]),
    ("knights", "stray_part", lambda x: x.set("free", opened=x["hidden"]["opened"])),
    ("knights", "illegal_pick", lambda x: x.set("pick", effect_die=2, effect=6)),
    ("knights", "illegal_pick", lambda x: x.set("pick", total_dice=[0, 0], total=14)),
    ("knights", "illegal_pick", lambda x: x.set("pick", total_dice=[0, 1, 3], effect_die=None, total=15)),
    ("knights", "wrong_pick", lambda x: x.set("pick", total=14)),
    ("knights", "wrong_pick", lambda x: x.set("pick", effect=10)),
    ("knights", "wrong_verdict", lambda x: x.set("decided", verdict=win(x, "second", 6))),
    ("knights", "wrong_verdict", lambda x: x.set("decided", verdict=win(x, "first", 12))),
    ("knights", "wrong_verdict", lambda x: x.set("decided", verdict=None)),
    ("knights", "wrong_verdict", lambda x: x.set("pick", verdict=win(x, "first", 8))),
    ("knights", "wrong_wound", lambda x: x.set("wound", after=10)),
    ("knights", "wrong_wound", lambda x: x.set("taken_back", after=4)),
    ("knights", "wrong_wound", lambda x: x.set("stab", after=4)),
    ("minions", "wrong_verdict", lambda x: x.set("check", verdict={"result": "success"})),
    ("minions", "wrong_verdict", lambda x: x.set("fix", verdict={"result": "failure"})),
]
MOVES = [
    ("knights", "roll_not_owed", lambda x: x.end_with("lead", dict(x["lead"]))),
    ("knights", "roll_not_owed", lambda x: x.end_with("joust", x["answer"])),
    ("knights", "roll_not_owed", lambda x: x.end_with("proven", x["added"])),
    ("minions", "roll_not_owed", lambda x: x.end_with("check", x["check"] | {"faces": [10]})),
    ("knights", "out_of_turn", lambda x: x.end_with("pick", dict(x["pick"]))),
    ("knights", "no_such_roll", lambda x: x.set("pick", roll=x.at["free"])),
    ("minions", "no_such_roll", lambda x: x.end_with("void", dict(x["void"]))),
    ("knights", "no_such_matter", lambda x: x.set("lead", matter=x.at["anna"])),
    ("knights", "no_such_matter", lambda x: x.set("lead", matter=10**14)),
    ("knights", "illegal_pick", lambda x: x.set("struck", reopens=[], verdict=x["decided"]["verdict"])),
    ("knights", "wrong_die", lambda x: x.reroll("added", [12])),
    ("minions", "wrong_die", lambda x: x.reroll("minion", [10])),
    ("minions", "wrong_die", lambda x: x.set("squad", people=10)),
    ("knights", "wrong_pool", lambda x: x.reroll("proven", [12, 8, 6, 8])),
    ("knights", "wrong_pool", lambda x: x.set("lead", dice=[10] * 4, sources=x["lead"]["sources"][:1] * 4)),
    ("minions", "wrong_bonus", lambda x: x.set("check", bonus=1)),
    ("minions", "wrong_bonus", lambda x: x.set("check", bonus=1, skills=[{"name": "Взлом", "bonus": 1}])),
    ("minions", "wrong_bonus", lambda x: x.set("minion", bonus=2, skills=x["check"]["skills"])),
    ("minions", "wrong_bonus", lambda x: x.set("faced", bonus=2, skills=x["check"]["skills"])),
    ("minions", "wrong_actor", lambda x: x.set("minion", actor={"kind": "minion", "name": "Никто"})),
    ("knights", "wrong_effect", lambda x: x.set("wound", effect=4, after=4)),
    ("knights", "wrong_effect", lambda x: x.set("wound", character=named(x, "first"))),
    ("knights", "wrong_effect", lambda x: x.end_with("wound", x["wound"] | {"before": 8, "after": 10})),
    ("knights", "wrong_effect", lambda x: x.end_with("wound", x["taken_back"])),
    ("knights", "wrong_wound", lambda x: x.set("introduced", wound=None)),
    ("knights", "effect_missing", lambda x: x.end_with("decided")),
    ("knights", "effect_missing", lambda x: x.end_with("decided", x["proven"]) - 1),
    ("knights", "effect_missing", lambda x: x.end_with("struck")),
    ("knights", "wrong_reveal", lambda x: x.set("told", text="Здоров")),
    ("knights", "not_the_gm", lambda x: x.set("struck", by=x.at["boris"])),
    ("knights", "not_the_gm", lambda x: x.set("ruling", by=x.at["anna"])),
    ("knights", "not_the_gm", lambda x: x.set("lead", by=x.at["anna"])),
    ("minions", "not_the_gm", lambda x: x.set("void", by=x.at["anna"])),
    ("knights", "not_their_character", lambda x: x.set("pick", by=x.at["boris"])),
    ("knights", "no_such_seat", lambda x: x.set("struck", by=0)),
    ("knights", "no_such_seat", lambda x: x.set("typed", by=99)),
    ("knights", "against_the_rules", lambda x: x.set("joust", second=named(x, "first"))),
    ("knights", "part_withheld", lambda x: x.set("hidden", opened=None)),
    ("knights", "bad_field", lambda x: x.set("typed", faces=["7"])),
    ("knights", "bad_field", lambda x: x.set("typed", faces=[True])),
    ("knights", "bad_field", lambda x: x.set("free", dice=[300])),
    ("knights", "bad_field", lambda x: x.set("lead", round=-1)),
    ("knights", "bad_field", lambda x: x.set("typed", at="2026-02-30T12:00:00Z")),
    ("knights", "bad_field", lambda x: x.set("hidden", type="rolled_alone", faces=[20])),
    ("knights", "bad_field", lambda x: x.end_with("free", dict(x.lines[0]))),
]
# What someone does who cannot be bothered to hash the chain again.
EDITS = [
    ("wrong_hash", lambda x: x.set("free", faces=other_face(x["free"]))),
    ("wrong_hash", lambda x: x.set("free", note="Удар мечом")),
    ("wrong_prev", lambda x: x.set("typed", note="x") and x.set("typed", hash=hash_of(x["typed"])) + 1),
    ("wrong_number", lambda x: x.lines.pop(x.at["free"] - 1)["n"]),
    ("wrong_number", lambda x: x.lines.pop(0)["n"]),
    ("wrong_number", lambda x: x.lines.insert(x.at["free"], x["free"]) or x.at["free"] + 1),
    ("entries_missing", lambda x: x.lines.pop(-2)["n"]),
    ("wrong_closing", lambda x: x.lines[-1].update(head="0" * 64) or len(x.lines)),
    ("wrong_closing", lambda x: x.lines[-1].update(count=3) or len(x.lines)),
    ("after_the_end", lambda x: x.lines.append(x["free"]) or len(x.lines) - 1),
]


def assert_found(lines, n, code):
    report = verified(lines)
    assert not report.sound
    assert (report.fault.n, report.fault.code) == (n, code)
    english, russian = (describe(Language(language), report)[0] for language in ("en", "ru"))
    assert str(n) in english and str(n) in russian and english != russian


@pytest.mark.parametrize(("game", "code", "forge"), DICE_AND_OUTCOMES)
def test_both_verifiers_name_the_forged_entry_though_the_chain_was_hashed_again(games, game, code, forge):
    forger = Forger(games[game], "gm")
    n = forge(forger)
    assert_found(rehashed(forger.lines), n, code)
    assert first_bad_entry(forger.lines) == n


@pytest.mark.parametrize(("game", "code", "forge"), MOVES)
def test_a_move_against_the_rules_is_named_though_the_chain_was_hashed_again(games, game, code, forge):
    forger = Forger(games[game], "gm")
    n = forge(forger)
    assert_found(rehashed(forger.lines), n, code)


@pytest.mark.parametrize(("code", "forge"), EDITS)
def test_both_verifiers_name_an_edit(games, code, forge):
    forger = Forger(games["knights"], "gm")
    n = forge(forger)
    assert_found(forger.lines, n, code)
    assert first_bad_entry(forger.lines) == n


@pytest.mark.parametrize(
    ("game", "code", "forge"),
    [
        ("knights", "wrong_wound", lambda x: x.set("stab", before=None, after=4)),
        ("knights", "part_withheld", lambda x: x.set("shown", opened=None) + 1),
        ("knights", "part_withheld", lambda x: x.set("secret", opened=None) + 1),
        ("knights", "part_withheld", lambda x: x.set("lead", matter=x.at["hidden"])),
        ("minions", "wrong_verdict", lambda x: x.set("faced", verdict={"result": "tie"})),
    ],
)
def test_sealed_parts_are_no_cover_for_a_forgery_in_a_public_export(games, game, code, forge):
    forger = Forger(games[game], "public")
    n = forge(forger)
    assert_found(rehashed(forger.lines), n, code)


def test_an_erased_roll_shows_at_its_seats_next_roll(games):
    forger = Forger(games["minions"], "public")

    n = forger.end_with("second", forger["last"])
    assert_found(rehashed(forger.lines), n, "wrong_seed")
