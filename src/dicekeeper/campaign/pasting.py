"""From a sheet pasted off a forum to a draft that its writer can correct before saving."""

from dataclasses import asdict
from typing import Any

from dicekeeper.campaign.values import ATTRIBUTES, Game, Value
from dicekeeper.rules.notation import UnreadLine, parse_sheet


class SheetDraft(Value):
    """`sheet` is as `write_sheet` takes it, though it may still lack the attributes in `missing`."""

    name: str
    sheet: dict[str, Any]
    missing: tuple[str, ...]
    unread: tuple[UnreadLine, ...]


def draft_from_paste(text: str, game: Game) -> SheetDraft:
    pasted = parse_sheet(text, game)
    sheet: dict[str, Any] = {"game": game}
    if game == "minions":
        sheet["skills"] = [asdict(skill) for skill in pasted.skills]
        sheet["followers"] = [asdict(follower) for follower in pasted.followers]
    else:
        sheet |= {
            one.kind: {"die": one.die, "provider": one.provider}
            for one in pasted.traits
            if one.kind in ATTRIBUTES
        }
        sheet["traits"] = [asdict(trait) for trait in pasted.traits if trait.kind not in ATTRIBUTES]
    missing = tuple(name for name in ATTRIBUTES if game == "knights" and name not in sheet)
    return SheetDraft(name=pasted.name, sheet=sheet, missing=missing, unread=pasted.unread)
