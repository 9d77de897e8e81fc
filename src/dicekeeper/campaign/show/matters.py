"""Views of matters and rolls, built from entries that have already passed through `access`."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from dicekeeper.campaign import access, offers
from dicekeeper.campaign import facts as f
from dicekeeper.campaign import views as v
from dicekeeper.campaign.access import Viewer
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.journal import Journal, load_matters, load_roll
from dicekeeper.campaign.judging import target_for, total_needed
from dicekeeper.campaign.matters import Matter, Roll, Round, Wait
from dicekeeper.campaign.state import State
from dicekeeper.campaign.values import Effect, Named, Source
from dicekeeper.rules.dice import Die
from dicekeeper.rules.knights import Pick, wound_after
from dicekeeper.rules.minions import can_be_won, die_for
from dicekeeper.rules.refusal import Missing


@dataclass(frozen=True)
class Sight:
    """A campaign through one viewer's eyes. `journal` gives only what they may see; `state` is whole."""

    state: State
    viewer: Viewer
    journal: Journal


def entry_view(state: State, entry: Entry) -> v.EntryView:
    return v.EntryView(
        n=entry.n,
        at=entry.at,
        by=state.seats[entry.by].named if entry.by else None,
        matter=entry.matter,
        receipt=entry.receipt,
        commit=entry.commit,
        hidden=entry.hidden,
        fact=entry.fact,
    )


def matter_views(sight: Sight, matters: Collection[int]) -> dict[int, v.MatterView]:
    return {
        n: matter_view(sight, matter) for n, matter in sorted(load_matters(sight.journal, matters).items())
    }


def roll_in_matter(sight: Sight, matter: Matter, roll: Roll) -> v.RollInMatter:
    view = matter_view(sight, matter)
    return v.RollInMatter(matter=view, roll=next(one for one in view.rolls if one.n == roll.n))


def matter_view(sight: Sight, matter: Matter) -> v.MatterView:
    state, viewer, opening, terms = sight.state, sight.viewer, matter.opening, matter.terms
    asks = opening if isinstance(opening, f.RequestOpened | f.EventOpened) else None
    contest = opening if isinstance(opening, f.ContestOpened) else None
    fighting = matter.kind == "joust" and not matter.closed and not matter.first_step
    return v.MatterView(
        id=matter.id,
        game=state.game,
        kind=matter.kind,
        visibility=matter.visibility,
        note=opening.note,
        scene=opening.scene,
        post=matter.post,
        hours=matter.hours,
        opened_at=matter.entries[0].at,
        opened_by=state.seats[matter.entries[0].by].named,
        sides=matter.sides,
        opponent=matter.opponent,
        proposed=matter.proposed,
        attribute=terms.attribute if terms else None,
        plan=terms.plan if terms and isinstance(terms.plan, Effect) else None,
        passes=opening.passes if isinstance(opening, f.JoustOpened) else None,
        difficulty=matter.difficulty if isinstance(matter.difficulty, int) else None,
        difficulty_hidden=matter.difficulty_hidden,
        actor=asks.actor if asks else None,
        caster=matter.caster,
        skills_allowed=asks.skills_allowed if asks else None,
        declared={side.id: matter.declared_skills(side) for side in matter.sides if contest},
        tie=contest.tie if contest else None,
        unwinnable=_unwinnable(state, matter),
        people=opening.people if isinstance(opening, f.RolledAlone) else None,
        beside=_beside(sight, matter),
        rounds=tuple(_round_view(state, matter, round_) for round_ in matter.rounds),
        ending=_ending_view(matter),
        winner=_winner(matter),
        reveals=tuple(matter.reveals),
        waits=tuple(_wait_view(sight, matter, wait) for wait in matter.waits),
        may_cancel=bool(matter.waits) and not matter.closed and access.may_cancel(state, viewer, matter),
        may_link_post=access.may_link_post(state, viewer, matter),
        may_yield=tuple(
            side
            for side in matter.sides
            if fighting and (viewer.gm or access.runs(viewer, state.characters[side.id]))
        ),
        last=matter.entries[-1].n,
        receipt=matter.entries[-1].receipt,
    )


def _unwinnable(state: State, matter: Matter) -> bool:
    """An Event that no roll can win is allowed, but its author is warned."""
    event = matter.opening
    if not isinstance(event, f.EventOpened) or not isinstance(event.difficulty, int) or matter.rolls:
        return False
    options, allowed = offers.actor_options_in(state, matter, event.character)
    counted = {"none": 0, "one": 1, "all": None}[allowed]
    for option in options:
        best = sorted((max(skill.bonus, 0) for skill in option.skills), reverse=True)[:counted]
        if can_be_won(die_for(option.actor.kind), sum(best), event.difficulty):
            return False
    return True


def _beside(sight: Sight, matter: Matter) -> v.RollView | None:
    if not isinstance(matter.opening, f.RolledAlone) or matter.opening.beside is None:
        return None
    try:
        return _roll_view(sight.state, *load_roll(sight.journal, matter.opening.beside))
    except Missing:
        return None


def _ending_view(matter: Matter) -> v.EndingView | None:
    closed, fate = matter.closed, matter.fate
    if closed is None:
        return None
    return v.EndingView(
        ending=closed.ending,
        character=closed.character,
        note=closed.note,
        for_absent=closed.for_absent,
        fate=fate.fate if fate else None,
        fate_note=fate.note if fate else "",
    )


def _winner(matter: Matter) -> Named | None:
    if matter.closed:
        return matter.closed.winner
    verdict = matter.deciding_round.verdict if matter.kind == "contest" and matter.deciding_round else None
    return next((side for side in matter.sides if verdict and side.id == verdict.winner), None)


def _round_view(state: State, matter: Matter, round_: Round) -> v.RoundView:
    return v.RoundView(
        index=round_.index,
        sides=round_.sides,
        rolls=tuple(_roll_view(state, matter, roll) for roll in round_.rolls),
        verdict=round_.verdict,
        ruling=round_.ruling.reason if round_.ruling else None,
        landed=entry_view(state, round_.landed) if round_.landed else None,
    )


def _roll_view(state: State, matter: Matter, roll: Roll) -> v.RollView:
    first = roll.first
    throws = [(entry.n, entry.fact) for entry in roll.entries if isinstance(entry.fact, f.Throw)]
    reveals = [entry.n for entry in matter.entries if isinstance(entry.fact, f.MatterRevealed)]
    return v.RollView(
        n=roll.n,
        matter=matter.id,
        round=roll.round,
        at=roll.entries[0].at,
        by=state.seats[roll.entries[0].by].named,
        character=first.character,
        pool=first.pool,
        dice=tuple(_die_view(roll, place) for place in range(len(roll.dice))),
        actor=first.actor,
        skills=first.skills,
        bonus=roll.bonus,
        total=roll.total,
        target=target_for(matter, roll),
        picks=tuple(_pick_view(state, matter, roll, pick) for pick in roll.pool.best_picks())
        if first.pool
        else (),
        pick=_pick_view(state, matter, roll, roll.pick) if roll.pick else None,
        picked_how=roll.picked.how if roll.picked else None,
        owed=tuple(owed.die for owed in roll.owed),
        typed=any(throw.proof is None for _, throw in throws),
        for_absent=any(throw.for_absent for _, throw in throws),
        void=roll.void,
        corrections=tuple(
            entry_view(state, one) for one in roll.entries if isinstance(one.fact, f.Correction)
        ),
        throws=tuple(v.ThrowView(n=n, dice=one.dice, faces=one.faces, proof=one.proof) for n, one in throws),
        last=max([matter.rounds[roll.round].last, *reveals]),
        receipt=roll.entries[-1].receipt,
    )


def _die_view(roll: Roll, place: int) -> v.DieView:
    source = roll.sources[place] if roll.sources else None
    return v.DieView(
        size=roll.dice[place],
        face=roll.faces[place],
        source=source if isinstance(source, Source) else None,
        dropped=roll.first.pool and roll.faces[place] == 1,
        struck=place in roll.struck,
        added=place >= len(roll.first.dice),
    )


def _pick_view(state: State, matter: Matter, roll: Roll, pick: Pick) -> v.PickView:
    needed = total_needed(matter, roll)
    result: Literal["win", "tie", "lose"] | None = None
    if needed is not None:
        tie = matter.kind == "joust" and pick.total == needed
        result = "win" if pick.total > needed else "tie" if tie else "lose"
    return v.PickView(
        total=pick.total,
        effect=pick.effect,
        total_dice=pick.total_dice,
        effect_die=pick.effect_die,
        result=result,
        wound=None if roll.picked or result in ("tie", "lose") else _wound_by(state, matter, roll, pick),
    )


def _wound_by(state: State, matter: Matter, roll: Roll, pick: Pick) -> Die | None:
    roller = roll.first.character
    plan = matter.terms.plan if matter.terms else None
    if roller and matter.kind == "joust":
        target = matter.against(roller)
    elif isinstance(plan, Effect) and plan.kind == "wound" and roller == matter.sides[0]:
        target = state.characters[plan.character].named if plan.character else None
    else:
        return None
    return wound_after(state.characters[target.id].wound, pick.effect) if target else None


def _wait_view(sight: Sight, matter: Matter, wait: Wait) -> v.WaitView:
    state, viewer = sight.state, sight.viewer
    seat = access.seat_owing(state, matter, wait)
    mine = access.owes(state, viewer, matter, wait)
    others = matter.rounds[wait.round].sides if matter.kind != "request" else ()
    concerned = [state.characters[side.id].owner for side in others] + [matter.entries[0].by]
    waiting = [
        one.named
        for one in (state.seats[n] for n in dict.fromkeys(concerned) if n and n != seat)
        if not one.removed and (seat or one.role != "gm")
        if access.sees_matter(state, access.seated(state, one.id), matter)
    ]
    return v.WaitView(
        step=wait.step,
        matter=matter.id,
        kind=matter.kind,
        note=matter.opening.note,
        scene=matter.opening.scene,
        hidden=matter.visibility != "public",
        round=wait.round,
        roll=wait.roll,
        character=wait.character,
        seat=state.seats[seat].named if seat else None,
        waiting=tuple(waiting),
        since=matter.waits[wait],
        due=matter.due(wait),
        mine=mine,
        offer=_offer(state, matter, wait) if mine or viewer.gm else None,
    )


def _offer(state: State, matter: Matter, wait: Wait) -> v.PoolOffer | v.CheckOffer | None:
    if wait.character is None or wait.step not in ("roll", "accept"):
        return None
    character = state.characters[wait.character.id]
    if wait.step == "accept":
        in_person = tuple(offers.actor_options(character)[:1]) if matter.kind == "contest" else ()
        return v.CheckOffer(actors=in_person, skills_allowed="all") if in_person else None
    if state.game == "minions":
        actors, allowed = offers.actor_options_in(state, matter, wait.character)
        if allowed == "none":
            actors = [option.model_copy(update={"skills": ()}) for option in actors]
        return v.CheckOffer(
            actors=tuple(actors), skills_allowed=allowed, declared=matter.declared_skills(wait.character)
        )
    round_ = matter.rounds[wait.round]
    options = offers.trait_options_in(state, matter, wait.character)
    attribute = matter.terms.attribute if matter.terms else "combat"
    led = round_.roll_of(round_.sides[0]) if wait.character != round_.sides[0] else None
    return v.PoolOffer(
        traits=tuple(options),
        usual=tuple(offers.usual_traits(character, options, attribute)),
        opponent=matter.against(wait.character),
        target=led.total if led else matter.difficulty if isinstance(matter.difficulty, int) else None,
        tie_holds=matter.kind == "action" and wait.character != round_.sides[0],
    )
