"""What a pool could have held when it was rolled, for the GM to add afterwards."""

from dicekeeper.campaign import facts as f
from dicekeeper.campaign import offers
from dicekeeper.campaign.journal import Journal
from dicekeeper.campaign.matters import Matter, Roll
from dicekeeper.campaign.state import Character, State
from dicekeeper.campaign.values import ATTRIBUTES, Source
from dicekeeper.campaign.views import TraitOption
from dicekeeper.rules.dice import Die
from dicekeeper.rules.refusal import Illegal


def forgotten_traits(state: State, journal: Journal, matter: Matter, roll: Roll) -> list[TraitOption]:
    return [one for one in _options(state, journal, matter, roll) if not _objection(roll.held, one)]


def choose_forgotten(state: State, journal: Journal, matter: Matter, roll: Roll, key: str) -> TraitOption:
    option = offers.choose_trait(_options(state, journal, matter, roll), key)
    if objection := _objection(roll.held, option):
        raise objection
    return option


def _options(state: State, journal: Journal, matter: Matter, roll: Roll) -> list[TraitOption]:
    """A roll never gains from its own effect, and the opponent's wound counts as it stood at the time."""
    roller = roll.first.character
    if not roll.first.pool or roller is None:
        return []
    brought = matter.rounds[roll.round].brought
    options = [
        one
        for one in offers.trait_options_in(state, matter, roller)
        if one.kind != "wound" and one.key != brought
    ]
    opponent = matter.against(roller)
    if opponent and (wound := _wound_at(journal, state.characters[opponent.id], matter, roll)):
        options.append(offers.wound_option(opponent, wound))
    return options


def _wound_at(journal: Journal, knight: Character, matter: Matter, roll: Roll) -> Die | None:
    if knight.track.since < roll.n:
        return knight.track.without(matter.id, roll.round).before(roll.n).wound
    for entry in journal.scan(before=roll.n, backwards=True, labels=["kind:wound", f"who:{knight.id}"]):
        fact = entry.fact
        if isinstance(fact, f.Wounded | f.WoundTakenBack | f.WoundSet) and fact.character.id == knight.id:
            return fact.after
    return None


def _objection(held: list[Source], option: TraitOption) -> Illegal | None:
    """To swap an attribute, the GM strikes the wrong one first."""
    if any(one.key == option.key for one in held):
        return Illegal("trait_twice")
    if option.kind in ATTRIBUTES and any(one.kind in ATTRIBUTES for one in held):
        return Illegal("one_attribute")
    if option.kind == "untrained" and any(one.kind == "skill" for one in held):
        return Illegal("untrained_with_skill")
    return None
