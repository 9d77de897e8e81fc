"""How the pure layer looks things up in the journal, and the labels that make entries findable."""

from collections.abc import Collection, Iterator
from typing import Literal, Protocol

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.matters import Matter, Roll
from dicekeeper.campaign.values import MatterKind, Source
from dicekeeper.rules.notation import fold
from dicekeeper.rules.refusal import Missing

EntryKind = Literal[MatterKind, "correction", "wound", "sheet", "secret", "table"]


class Journal(Protocol):
    """One campaign's entries, up to a fixed one, as one viewer sees them."""

    def entry(self, n: int) -> Entry | None: ...

    def of_matters(self, matters: Collection[int]) -> dict[int, list[Entry]]: ...

    def scan(
        self,
        *,
        after: int = 0,
        before: int | None = None,
        backwards: bool = False,
        labels: Collection[str] = (),
        words: Collection[str] = (),
    ) -> Iterator[Entry]:
        """Entries that have all these labels and words, hidden parts included: check what the viewer sees."""
        ...


def load_matters(journal: Journal, matters: Collection[int]) -> dict[int, Matter]:
    """Those of these matters that exist and that the viewer may see."""
    found = journal.of_matters(matters)
    return {n: Matter(entries) for n, entries in found.items() if isinstance(entries[0].fact, f.Opening)}


def load_matter(journal: Journal, n: int) -> Matter:
    matter = load_matters(journal, [n]).get(n)
    if matter is None:
        raise Missing("no_such_matter")
    return matter


def load_roll(journal: Journal, n: int) -> tuple[Matter, Roll]:
    entry = journal.entry(n)
    if entry is None or entry.matter is None or not isinstance(entry.fact, f.FirstThrow):
        raise Missing("no_such_roll")
    matter = load_matter(journal, entry.matter)
    return matter, matter.rolls[n]


def labels_of(fact: f.Fact, matter: Matter | None) -> set[str]:
    labels = {f"kind:{kind}" for kind in _kinds(fact, matter)}
    people = matter.people if matter else []
    if isinstance(fact, f.AboutCharacter):
        people.append(fact.character)
    if isinstance(fact, f.SecretWritten | f.SecretRevealed):
        people.append(fact.subject)
    if isinstance(fact, f.StoryDieAdded) and fact.holder:
        people.append(fact.holder)
    labels |= {f"who:{one.id}" for one in people}
    scene = matter.opening.scene if matter else fact.scene if isinstance(fact, f.SceneWritten) else None
    if scene:
        labels.add(f"scene:{scene.id}")
    if matter and isinstance(fact, f.Throw) and fact.proof and matter.visibility != "public":
        labels.add("hidden_roll")
    sources = (
        fact.sources
        if isinstance(fact, f.FirstThrow)
        else [fact.source]
        if isinstance(fact, f.DieOwed)
        else []
    )
    borrowed = [
        one for one in sources if isinstance(one, Source) and one.kind in ("wound", "secret", "story")
    ]
    return labels | {f"used:{source.key}" for source in borrowed}


def words_of(fact: f.Fact, matter: Matter | None) -> str:
    """What a search looks through, folded here because SQLite does not fold Cyrillic."""
    texts = [fact.__dict__.get(name, "") for name in ("note", "reason", "text", "name")]
    if matter and matter.opening is not fact:
        texts.append(matter.opening.note)
    return fold(" ".join(texts))


def _kinds(fact: f.Fact, matter: Matter | None) -> Iterator[EntryKind]:
    if matter:
        yield matter.kind
    if isinstance(fact, f.Correction | f.DieRolled | f.WoundTakenBack | f.Untold | f.Reopened):
        yield "correction"
    if isinstance(fact, f.Wounded | f.WoundTakenBack | f.WoundSet | f.FateTold):
        yield "wound"
    elif isinstance(fact, f.AboutCharacter | f.StoryDieAdded | f.StoryDieRemoved):
        yield "sheet"
    elif isinstance(fact, f.SecretWritten | f.KnowersSet | f.SecretRemoved | f.SecretRevealed):
        yield "secret"
    elif not matter and not isinstance(fact, f.SealedEntry):
        yield "table"
