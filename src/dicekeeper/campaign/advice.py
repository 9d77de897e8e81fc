"""Odds at the moment of choice. They are worked out from views alone, so they can betray nothing hidden."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from dicekeeper.campaign.sheets import KnightSheet
from dicekeeper.campaign.values import ATTRIBUTES, Actor, Attribute, Named, Value
from dicekeeper.campaign.views import CampaignView, CharacterView, MatterView, PoolOffer, RollView, WaitView
from dicekeeper.odds import MAX_JOUST_POOL, CheckOdds, PoolOdds, check_odds, hold_odds, joust_odds, pool_odds
from dicekeeper.rules.dice import MAX_POOL, Die
from dicekeeper.rules.knights import UNTRAINED, is_out
from dicekeeper.rules.minions import die_for
from dicekeeper.rules.refusal import Missing


class Assumed(Value):
    """The dice that a character is expected to roll."""

    character: Named
    dice: tuple[int, ...]


class PoolAdvice(Value):
    """`chance` is that of beating the target or the assumed pool; with neither known there is only `average`.

    `gains` is what each further trait would add to the chance, or failing that to the average.
    """

    chance: float | None
    average: float
    gains: dict[str, float]
    assumed: Assumed | None


class PickOdds(Value):
    """`holds` and `ties` are against a pool yet to roll. `wins_joust` needs the `advice` setting."""

    holds: float | None = None
    ties: float | None = None
    wins_joust: float | None = None
    best: bool = False


class PickAdvice(Value):
    """`picks` go with the roll's best picks. `too_large` pools are past the limit for a joust."""

    picks: tuple[PickOdds, ...]
    assumed: Assumed | None
    too_large: bool = False


class DifficultyAdvice(Value):
    """The `chance` at the given difficulty, and the difficulty `nearest` to the wanted chance."""

    assumed: Assumed
    chance: float | None
    nearest: int
    nearest_chance: float


def pool_advice(
    campaign: CampaignView, matter: MatterView, wait: WaitView, keys: Iterable[str]
) -> PoolAdvice:
    offer = wait.offer
    assert isinstance(offer, PoolOffer) and wait.character is not None
    ticked = set(keys)
    pool = [option for option in offer.traits if option.key in ticked][:MAX_POOL]
    assumed = _opposing_pool(campaign, matter, wait.character) if offer.target is None else None

    def chance(dice: Sequence[int]) -> Fraction | None:
        if offer.target is None and assumed is None:
            return None
        if not dice:
            return Fraction()
        if offer.target is not None:
            return (
                Fraction(1)
                if offer.tie_holds and not offer.target
                else pool_odds(dice).chance(offer.target - offer.tie_holds)
            )
        return pool_odds(dice).against(assumed.dice) if assumed else None

    def worth(dice: Sequence[int]) -> Fraction:
        known = chance(dice)
        return _average(dice) if known is None else known

    dice = [option.die for option in pool]
    further = [one for one in offer.traits if one not in pool and one.kind not in (*ATTRIBUTES, "untrained")]
    gain = {
        size: worth([*dice, size]) - worth(dice)
        for size in {one.die for one in further}
        if len(dice) < MAX_POOL
    }
    now = chance(dice)
    return PoolAdvice(
        chance=None if now is None else float(now),
        average=float(_average(dice)),
        gains={one.key: float(gain[one.die]) for one in further if one.die in gain},
        assumed=assumed,
    )


def pick_advice(
    campaign: CampaignView, matter: MatterView, roll: RollView, *, whole_joust: bool = True
) -> PickAdvice:
    """Without `whole_joust` the one slow calculation is left out."""
    assumed = _opposing_pool(campaign, matter, roll.character) if roll.pool and roll.character else None
    if assumed is None:
        return PickAdvice(picks=tuple(PickOdds() for _ in roll.picks), assumed=None)
    wanted = whole_joust and campaign.settings.advice == "on" and matter.kind == "joust" and not matter.ending
    pools = [_own_dice(roll), _usual_dice(campaign, matter, assumed.character) or ()]
    too_large = wanted and any(len(pool) > MAX_JOUST_POOL for pool in pools)
    values = _joust_values(campaign, matter, roll, pools) if wanted and not too_large else None
    picks = []
    for place, pick in enumerate(roll.picks):
        holds = hold_odds(pick.total, assumed.dice) if roll.target is None else None
        picks.append(
            PickOdds(
                holds=float(holds.win) if holds else None,
                ties=float(holds.tie) if holds and matter.kind == "joust" else None,
                wins_joust=values[place] if values else None,
                best=values is not None and len(values) > 1 and place == values.index(max(values)),
            )
        )
    used = roll.target is None or values is not None
    return PickAdvice(picks=tuple(picks), assumed=assumed if used else None, too_large=too_large)


def difficulty_advice(
    campaign: CampaignView,
    character: int,
    *,
    difficulty: int | None,
    wanted: float,
    attribute: Attribute | None = None,
    actor: Actor | None = None,
) -> DifficultyAdvice:
    """For whoever sets a difficulty. In `minions` it counts no bonus, which the player has yet to claim."""
    target = _character(campaign, character)
    odds: PoolOdds | CheckOdds
    if campaign.game == "minions":
        dice: Sequence[int] = [die_for(actor.kind if actor else "self")]
        odds = check_odds(dice[0])
    elif isinstance(target.sheet, KnightSheet):
        dice = _likely_pool(target.sheet, attribute)
        odds = pool_odds(dice)
    else:
        raise Missing("no_such_character")
    nearest = odds.difficulty_for(wanted)
    return DifficultyAdvice(
        assumed=Assumed(character=Named(id=target.id, name=target.name), dice=tuple(dice)),
        chance=None if difficulty is None else float(odds.chance(difficulty)),
        nearest=nearest,
        nearest_chance=float(odds.chance(nearest)),
    )


def _joust_values(
    campaign: CampaignView, matter: MatterView, roll: RollView, pools: list[tuple[int, ...]]
) -> list[float] | None:
    round_ = matter.rounds[roll.round]
    leads = roll.character == round_.sides[0]
    mine, theirs = (_wound(campaign, side) for side in (round_.sides if leads else round_.sides[::-1]))
    if is_out(mine) or is_out(theirs) or not all(pools):
        return None
    odds = joust_odds(pools[0], pools[1], first_wound=mine, second_wound=theirs, first_leads=leads)
    if leads:
        return [odds.lead_value(pick.total, pick.effect) for pick in roll.picks]
    led = next((one.pick for one in round_.rolls if one.n != roll.n and not one.void), None)
    if led is None:
        return None
    return [
        odds.answer_value(one.total, one.effect, lead_total=led.total, lead_effect=led.effect)
        for one in roll.picks
    ]


def _opposing_pool(campaign: CampaignView, matter: MatterView, side: Named) -> Assumed | None:
    """What the other side is likely to roll, with this side's wound."""
    opponent = next((other for other in matter.sides if other.id != side.id), None)
    dice = _usual_dice(campaign, matter, opponent) if opponent else None
    if opponent is None or not dice:
        return None
    wound = _wound(campaign, side)
    return Assumed(character=opponent, dice=(*dice[: MAX_POOL - 1], wound) if wound else dice)


def _usual_dice(campaign: CampaignView, matter: MatterView, side: Named) -> tuple[int, ...] | None:
    """The dice of their last roll in this matter, or else a guess from the sheet, if it is visible."""
    if earlier := [roll for roll in matter.rolls if roll.character == side and not roll.void]:
        return _own_dice(earlier[-1])
    sheet = next((one.sheet for one in campaign.characters if one.id == side.id), None)
    attribute = "combat" if matter.kind == "joust" else matter.attribute
    return _likely_pool(sheet, attribute) if isinstance(sheet, KnightSheet) else None


def _own_dice(roll: RollView) -> tuple[int, ...]:
    return tuple(
        die.size for die in roll.dice if not die.struck and not (die.source and die.source.kind == "wound")
    )


def _likely_pool(sheet: KnightSheet, attribute: Attribute | None) -> tuple[int, ...]:
    """The attribute and the best skill, and in a fight the best mount and gear too."""
    best = {
        kind: max((one.die for one in sheet.traits if one.kind == kind), default=0)
        for kind in ("skill", "mount", "gear")
    }
    rating = max(getattr(sheet, name).die for name in ([attribute] if attribute else ATTRIBUTES))
    arms = (best["mount"], best["gear"]) if attribute == "combat" else ()
    return tuple(int(die) for die in (rating, best["skill"] or UNTRAINED, *arms) if die)


def _average(dice: Sequence[int]) -> Fraction:
    totals = pool_odds(dice).totals() if dice else {}
    return sum((total * share for total, share in totals.items()), Fraction())


def _wound(campaign: CampaignView, side: Named) -> Die | None:
    return next((one.wound for one in campaign.characters if one.id == side.id), None)


def _character(campaign: CampaignView, n: int) -> CharacterView:
    for one in campaign.characters:
        if one.id == n:
            return one
    raise Missing("no_such_character")
