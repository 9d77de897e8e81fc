"""What depends on a roll, for the GM to see before voiding it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.journal import Journal, load_matter, load_roll
from dicekeeper.campaign.matters import Matter, Roll, Round


@dataclass
class Dependents:
    rolls: dict[int, tuple[Matter, Roll]] = field(default_factory=dict)
    wounds: dict[int, Entry] = field(default_factory=dict)


def dependents_of(journal: Journal, matter: Matter, roll: Roll) -> Dependents:
    """Rolls that answered this one or used what it brought, those that depend on them, and later wounds."""
    found = Dependents()
    queue = [(matter, roll)]
    while queue:
        matter, cause = queue.pop()
        later = [(matter, answer) for answer in _answers(matter, cause)]
        if landed := matter.rounds[cause.round].landed:
            wounds, healed = _later_wounds(journal, landed)
            found.wounds |= {wound.n: wound for wound in wounds}
            later += _users(journal, matter, matter.rounds[cause.round], healed)
        for its_matter, dependent in later:
            if not dependent.void and dependent.n != roll.n and dependent.n not in found.rolls:
                found.rolls[dependent.n] = its_matter, dependent
                queue.append((its_matter, dependent))
    return found


def _answers(matter: Matter, roll: Roll) -> Iterator[Roll]:
    if matter.kind in ("joust", "contest"):
        yield from (other for other in matter.rolls.values() if other.round > roll.round)
    round_ = matter.rounds[roll.round]
    if matter.kind in ("joust", "action") and roll.first.character == round_.sides[0]:
        yield from (other for other in round_.rolls if other.first.character != round_.sides[0])


def _later_wounds(journal: Journal, landed: Entry) -> tuple[list[Entry], int | None]:
    """The wounds that stand on top of this one, and the entry at which the GM set it anew."""
    blow = landed.fact
    if not isinstance(blow, f.Wounded):
        return [], None
    wounds: list[tuple[int, Entry]] = []
    healed = None
    for entry in journal.scan(after=blow.order, labels=["kind:wound", f"who:{blow.character.id}"]):
        match entry.fact:
            case f.WoundSet(character=who) if who.id == blow.character.id:
                healed = healed or entry.n
            case f.Wounded(character=who) as wound if who.id == blow.character.id:
                standing = load_matter(journal, wound.matter).rounds[wound.round].landed
                wounds += [(wound.order, entry)] if standing and standing.n == entry.n else []
    return [entry for order, entry in wounds if blow.order < order < (healed or order + 1)], healed


def _users(
    journal: Journal, matter: Matter, round_: Round, until: int | None
) -> Iterator[tuple[Matter, Roll]]:
    key = round_.brought
    if key is None or round_.landed is None:
        return
    # A blow that was corrected has been there to use since it first landed.
    since = round_.landed.fact.order if isinstance(round_.landed.fact, f.Wounded) else round_.landed.n
    for entry in journal.scan(after=since, labels=[f"used:{key}"]):
        its_matter, user = load_roll(
            journal, entry.fact.roll if isinstance(entry.fact, f.DieOwed) else entry.n
        )
        learner = user.first.character is not None and user.first.character.id == matter.sides[0].id
        in_time = since < user.n < (until or user.n + 1) or not key.startswith("wound")
        if in_time and any(one.key == key for one in user.held) and (learner or not key.startswith("secret")):
            yield its_matter, user
