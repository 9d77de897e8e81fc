"""Random commands: any command with likely and unlikely fields, and a legal answer to any owed step."""

from typing import get_args

from dicekeeper.campaign import commands, queries
from dicekeeper.campaign.values import ATTRIBUTES, SETTINGS_OF, Fate
from tests.support.table import CHARGE, HENRY, VILLAIN

DICE = (4, 6, 8, 10, 12)
COMMANDS = {one.model_fields["type"].default: one for one in get_args(commands.Command)}


def commands_of(game):
    foreign = get_args(commands.MinionsCommand if game == "knights" else commands.KnightsCommand)
    return [name for name, command in COMMANDS.items() if command not in foreign]


class Guesser:
    """Fills in commands from the ids that the GM can see, now and then with the id of something else."""

    def __init__(self, table, rng):
        self.rng = rng
        self.view = view = table.gm.overview()
        recent = table.gm.read(queries.JournalPage(limit=25, latest=True)).matters.values()
        self.rolls = [roll for matter in recent for roll in matter.rolls]
        self.matters = [matter.id for matter in (*recent, *view.open)]

    def fields(self, command):
        rng, makers = self.rng, self._makers()
        fields = {
            name: makers[name]()
            for name, field in COMMANDS[command].model_fields.items()
            if name in makers and (field.is_required() or rng.random() < _HOW_OFTEN.get(name, 0.5))
        }
        if command == "change_settings":
            return {name: value for name, value in fields.items() if name in SETTINGS_OF[self.view.game]}
        if command in ("ask_action", "set_terms") and rng.random() < 0.9:
            terms = {"opposed": True, "difficulty": None, "opponent": makers["opponent"]()}
            fields |= rng.choice([terms, {"opposed": False, "difficulty": rng.randint(0, 12)}])
        if command == "rule":
            fields["effect"] = rng.choice([None, *DICE])
        if command == "add_die":
            fields.pop(rng.choice(["trait", "die"]))
        return fields

    def _id(self, things):
        ids = [getattr(thing, "id", thing) for thing in things]
        if ids and self.rng.random() < 0.95:
            return self.rng.choice(ids)
        return self.rng.randint(1, self.view.last + 1)

    def _makers(self):
        rng, view = self.rng, self.view

        def one_of(*options):
            return lambda: rng.choice(options)

        def character():
            return self._id(view.characters)

        def roll():
            return self._id([one.n for one in self.rolls])

        def effect():
            kind = rng.choice(["wound", "wound", "story_die", "secret", "story"])
            known = self._id(view.secrets) if rng.random() < 0.3 else None
            return {
                "kind": kind,
                "text": "Слово",
                "character": rng.choice([None, character()]),
                "secret": known,
            }

        flags = "hidden difficulty_hidden opposed locked retired granted closed archived for_absent"
        people = "character opponent first second caster subject holder winner"
        return {
            **dict.fromkeys(flags.split(), one_of(True, False)),
            **dict.fromkeys(people.split(), character),
            **dict.fromkeys(
                ("characters", "knowers"), lambda: [character() for _ in range(rng.randint(1, 2))]
            ),
            **dict.fromkeys(("note", "reason", "text"), one_of("Засада", "Пир", "[b]Ёж[/b]\n«да»")),
            **dict.fromkeys(("seat", "owner"), lambda: self._id(view.seats)),
            **dict.fromkeys(("roll", "beside"), roll),
            **dict.fromkeys(("die", "wound"), one_of(*DICE)),
            **dict.fromkeys(("round", "place", "effect_die"), one_of(0, 0, 1, 2, 3)),
            "id": lambda: self._id([*self.matters, *view.secrets, *view.characters]),
            "matter": lambda: self._id(self.matters),
            "secret": lambda: self._id(view.secrets),
            "story_die": lambda: self._id(view.story_dice),
            "scene": lambda: self._id(view.scenes),
            "name": lambda: f"Имя {rng.randint(1, 30)}",
            "sheet": one_of(*([HENRY] if view.game == "knights" else [VILLAIN, VILLAIN, {}])),
            "effect": effect,
            "traits": lambda: rng.choice(
                [CHARGE, ["combat", "untrained"], [], [*CHARGE, f"wound:{character()}"]]
            ),
            "trait": lambda: rng.choice(["trait:слухи", "intrigue", "untrained", f"wound:{character()}"]),
            "skills": one_of([], ["Сила"], ["Взлом", "Сила"], ["Кража"]),
            "actor": one_of({"kind": "self"}, {"kind": "army"}, {"kind": "minion", "name": "Шнырь"}),
            "dice": one_of("d10+2", "д10 д8 д6 сл 9", "d6 (3), d8 (1)", "d20 сл 10", "d8 d8 d4", "d7 d7"),
            "faces": one_of([3], [11], [2, 2, 2, 2], [1, 1, 1, 1]),
            "total_dice": one_of([0, 1], [1, 2], [0], []),
            "difficulty": lambda: rng.randint(0, 12),
            "bonus": lambda: rng.randint(-3, 6),
            "people": one_of(0, 3, 11, 40),
            "passes": one_of(1, 2, 3),
            "hours": one_of(1, 48),
            "nonce": one_of("моя добавка"),
            "post": one_of("https://forum.example/1"),
            "visibility": one_of("public", "private", "gm"),
            "what": one_of("matter", "difficulty", "secret", "sheet"),
            "later": one_of("keep", "void"),
            "result": one_of("success", "failure", "win", "tie"),
            "fate": one_of(*get_args(Fate)),
            "role": one_of("gm", "player"),
            "preference": one_of("ask", "total", "effect"),
            "attribute": one_of(*ATTRIBUTES),
            "untrained": one_of("d4", "refuse"),
            "skills_on_requests": one_of("one", "all"),
            "skills_on_events": one_of("off", "on"),
            "chaos": one_of("immediate", "approved"),
            "contest_tie": one_of("draw", "reroll"),
        }


_HOW_OFTEN = {"faces": 0.1, "scene": 0.1, "owner": 0.3, "trait": 1, "die": 1, "winner": 0.9, "later": 0.9}


def take_step(player, wait, rng):
    """Take a step from the board by what the player's own views offer. It must not be refused."""
    absent = {"for_absent": not wait.mine}
    here = {"matter": wait.matter}
    match wait.step:
        case "terms":
            player.act("set_terms", **here, difficulty=rng.randint(0, 12))
        case "approve" | "accept":
            player.act("accept", **here, **absent)
        case "roll":
            choice = _pool(wait.offer, rng) if wait.offer.kind == "pool" else _check(wait.offer, rng)
            where = {"character": wait.character.id, "round": wait.round}
            player.act(f"roll_{wait.offer.kind}", **here, **where, **absent, **choice)
        case "pick":
            player.pick(wait.roll, best=rng.choice([0, -1]), **absent)
        case "owed_die":
            player.act("roll_owed_die", roll=wait.roll, **absent)
        case "effect":
            effect = rng.choice([{"kind": "story"}, {"kind": "secret", "text": "Долги"}])
            player.act(
                "apply_effect", **here, effect=effect | {"character": player.matter(wait.matter).sides[0].id}
            )
        case "consequences":
            player.act("tell_consequences", **here)
        case "winner":
            player.act("stop_joust", **here)
        case "fate":
            player.act("tell_fate", character=wait.character.id, fate="unhorsed")


def _pool(offer, rng):
    optional = [one.key for one in offer.traits if one.kind not in (*ATTRIBUTES, "skill", "untrained")]
    skill = rng.choice([one.key for one in offer.traits if one.kind in ("skill", "untrained")])
    return {"traits": [rng.choice(ATTRIBUTES), skill, *(key for key in optional if rng.random() < 0.8)]}


def _check(offer, rng):
    option = rng.choice(offer.actors)
    skills = [skill.name for skill in option.skills][: 1 if offer.skills_allowed == "one" else None]
    return {"actor": option.actor.model_dump(), "skills": skills}
