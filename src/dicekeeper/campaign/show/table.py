"""Views of the table and its characters. Each names what goes in, as `access` allows."""

from collections.abc import Iterator
from typing import Any

from dicekeeper.campaign import access
from dicekeeper.campaign import views as v
from dicekeeper.campaign.matters import Matter
from dicekeeper.campaign.show.matters import Sight, matter_views
from dicekeeper.campaign.state import Character, Seat, Secret, State, StoryDie


def head_view(sight: Sight) -> v.CampaignHead:
    return v.CampaignHead(**_head(sight))


def campaign_view(sight: Sight) -> v.CampaignView:
    state, viewer = sight.state, sight.viewer
    visible = [n for n, entries in state.open.items() if access.sees_matter(state, viewer, Matter(entries))]
    matters = tuple(matter_views(sight, visible).values())
    waits = [*(wait for matter in matters for wait in matter.waits), *_fates_owed(sight)]
    secrets = _secret_views(sight)
    return v.CampaignView(
        **_head(sight),
        settings=state.settings,
        seats=tuple(_seat_view(seat) for seat in state.seats.values() if not seat.removed),
        characters=tuple(
            _character_view(sight, one, secrets) for one in access.roster(state, viewer).values()
        ),
        secrets=secrets,
        story_dice=tuple(_story_die_view(state, story) for story in state.story_dice.values()),
        scenes=tuple(
            v.SceneView(id=n, name=one.scene.name, post=one.post, closed=one.closed)
            for n, one in state.scenes.items()
        ),
        open=matters,
        board=tuple(sorted(waits, key=lambda wait: wait.since)),
        may_add_character=access.may_add_character(state, viewer),
    )


def character_view(sight: Sight, n: int) -> v.CharacterView:
    return _character_view(sight, access.character(sight.state, sight.viewer, n), _secret_views(sight))


def tallies_view(sight: Sight) -> v.Tallies:
    table: dict[int, tuple[int, ...]] = {}
    for tally in sight.state.tallies.values():
        for size, counts in tally.items():
            table[size] = tuple(map(sum, zip(table.get(size, [0] * size), counts, strict=True)))
    return v.Tallies(table=table, mine=sight.state.tallies.get(sight.viewer.seat or 0, {}))


def _head(sight: Sight) -> dict[str, Any]:
    state = sight.state
    seat = state.seats.get(sight.viewer.seat or 0)
    return {
        "id": state.id,
        "name": state.name,
        "game": state.game,
        "example": state.example,
        "archived": state.archived,
        "last": state.n,
        "me": _seat_view(seat) if seat else None,
    }


def _seat_view(seat: Seat) -> v.SeatView:
    return v.SeatView(
        id=seat.id, name=seat.name, role=seat.role, preference=seat.preference, commitment=seat.commitment
    )


def _character_view(sight: Sight, one: Character, secrets: tuple[v.SecretView, ...]) -> v.CharacterView:
    state, viewer = sight.state, sight.viewer
    return v.CharacterView(
        id=one.id,
        name=one.name,
        game=state.game,
        owner=state.seats[one.owner].named if one.owner else None,
        mine=access.runs(viewer, one),
        may_edit=access.may_edit(viewer, one),
        hidden=one.hidden,
        known=one.known,
        locked=one.locked,
        retired=one.retired,
        sheet=one.sheet if access.sees_sheet(viewer, one) else None,
        chaos=one.chaos and access.sees_sheet(viewer, one),
        wound=one.wound,
        out=one.out,
        fate=one.fate,
        fate_note=one.fate_note,
        story_dice=tuple(
            _story_die_view(state, it) for it in state.story_dice.values() if it.holder == one.id
        ),
        secrets=tuple(secret for secret in secrets if secret.subject.id == one.id),
        knows=tuple(secret for secret in secrets if one.named in secret.knowers),
    )


def _secret_views(sight: Sight) -> tuple[v.SecretView, ...]:
    seen = (one for one in sight.state.secrets.values() if access.sees_secret(sight.state, sight.viewer, one))
    return tuple(_secret_view(sight, secret) for secret in seen)


def _secret_view(sight: Sight, secret: Secret) -> v.SecretView:
    state, viewer = sight.state, sight.viewer
    knowers = [state.characters[n] for n in secret.knowers]
    subject = state.characters[secret.subject.id]
    return v.SecretView(
        id=secret.id,
        subject=subject.named if subject.known or viewer.gm else secret.subject,
        text=secret.text,
        die=secret.die,
        knowers=tuple(knower.named for knower in knowers if viewer.gm or access.runs(viewer, knower)),
        revealed=f"secret:{secret.id}" in state.revealed,
    )


def _story_die_view(state: State, story: StoryDie) -> v.StoryDieView:
    holder = state.characters[story.holder].named if story.holder else None
    return v.StoryDieView(id=story.id, name=story.name, die=story.die, holder=holder)


def _fates_owed(sight: Sight) -> Iterator[v.WaitView]:
    """A knight who is out waits for the GM to say how."""
    for knight in access.roster(sight.state, sight.viewer).values():
        if knight.out and knight.fate is None and knight.wounded_at and not knight.retired:
            yield v.WaitView(
                step="fate",
                matter=None,
                kind=None,
                note="",
                scene=None,
                hidden=not knight.known,
                round=0,
                roll=None,
                character=knight.named,
                seat=None,
                waiting=(sight.state.seats[knight.owner].named,) if knight.owner else (),
                since=knight.wounded_at,
                due=None,
                mine=sight.viewer.gm,
            )
