"""Example campaigns: a table in mid-play, in the reader's language, with a move waiting for each seat."""

import itertools
from typing import Any

from dicekeeper.app import links, seats
from dicekeeper.app.callers import Bearer, Host
from dicekeeper.app.referee import Referee
from dicekeeper.app.seats import SeatPass
from dicekeeper.campaign.parsing import parse_command
from dicekeeper.campaign.values import Game
from dicekeeper.text.language import Language
from dicekeeper.text.words import gm_title


class _Player:
    def __init__(self, referee: Referee, seat: SeatPass) -> None:
        self.referee = referee
        self.seat = seat
        self.keys = itertools.count()

    def __call__(self, command: str, /, **fields: Any) -> int:
        """Act, and give the number of what was made."""
        parsed = parse_command({"type": command, **fields})
        outcome = self.referee.act(self.seat.bearer, self.seat.campaign, parsed, f"example-{next(self.keys)}")
        return outcome.entries[-1].n


def start_example(referee: Referee, permit: Host | Bearer, game: Game, t: Language) -> SeatPass:
    """Gives the seat of the player who has the first roll to make."""
    name = t("The tourney at Camelot") if game == "knights" else t("The dark lord's castle")
    gm = seats.create_campaign(referee, permit, name, game, gm_title(t, game), example=True)
    invitation = links.open_link(referee, gm.bearer, gm.campaign, "invite")
    anna, boris = (seats.join(referee, invitation, player) for player in (t("Anna"), t("Boris")))
    set_up = _knights if game == "knights" else _minions
    set_up(t, *(_Player(referee, seat) for seat in (gm, anna, boris)))
    return anna


def _knights(t: Language, gm: _Player, anna: _Player, boris: _Player) -> None:
    def trait(kind: str, name: str, die: int) -> dict[str, Any]:
        return {"kind": kind, "name": name, "die": die}

    henrys = {
        "combat": {"die": 10},
        "etiquette": {"die": 6},
        "intrigue": {"die": 8, "provider": t("an old adviser")},
        "traits": [
            trait("skill", t("Mounted combat"), 8),
            trait("skill", t("Rumours"), 6),
            trait("mount", t("Charger"), 6),
            trait("gear", t("Lance and armour"), 8),
        ],
    }
    lancelots = {
        "combat": {"die": 10},
        "etiquette": {"die": 8},
        "intrigue": {"die": 4},
        "traits": [
            trait("skill", t("Mounted combat"), 10),
            trait("skill", t("Courtly speech"), 8),
            trait("mount", t("Charger"), 8),
            trait("gear", t("Lance and armour"), 6),
        ],
    }
    henry = anna("write_sheet", name=t("Henry"), sheet=henrys)
    lancelot = boris("write_sheet", name=t("Lancelot"), sheet=lancelots)
    gm("write_secret", subject=lancelot, text=t("A dislocated shoulder"), knowers=[henry])
    gm("pair_knights", first=henry, second=lancelot, note=t("The last joust of the tourney"))
    gm(
        "ask_action",
        character=lancelot,
        attribute="etiquette",
        difficulty=9,
        note=t("Ask the queen for her ribbon"),
        effect={"kind": "story_die", "text": t("The queen's ribbon"), "character": lancelot},
    )
    boris("propose_action", character=lancelot, note=t("Find out who has been talking to the physician"))


def _minions(t: Language, gm: _Player, anna: _Player, boris: _Player) -> None:
    def skill(name: str, bonus: int) -> dict[str, Any]:
        return {"name": name, "bonus": bonus}

    morganas = {
        "skills": [skill(t("Lockpicking"), 2), skill(t("Strength"), 1)],
        "followers": [{"kind": "minion", "name": t("Sneak"), "skills": [skill(t("Lockpicking"), 1)]}],
    }
    mordreds = {
        "skills": [skill(t("Strength"), 2)],
        "followers": [
            {"kind": "minion", "name": t("Bonehead"), "skills": [skill(t("Keeping watch"), 1)]},
            {"kind": "army", "name": t("The horde"), "skills": [skill(t("Siege"), 2)]},
        ],
    }
    morgana = anna("write_sheet", name=t("Morgana"), sheet=morganas)
    mordred = boris("write_sheet", name=t("Mordred"), sheet=mordreds)
    gm("grant_chaos", character=morgana)
    gm("change_settings", chaos="approved")
    gm("world_check", note=t("Does the guard notice anything?"))
    gm("request", characters=[morgana], reason=t("Pick the lock of the treasury"))
    gm("event", character=mordred, note=t("Somebody is after your purse"), difficulty=2)
    boris("contest", character=mordred, opponent=morgana, skills=[t("Strength")], note=t("Arm wrestling"))
    anna("cast_chaos", caster=morgana, character=mordred, note=t("The drawbridge gives way"), difficulty=5)
