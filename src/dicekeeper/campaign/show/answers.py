"""Each query's answer."""

from collections.abc import Iterator
from functools import singledispatch
from itertools import islice
from typing import Any

from dicekeeper.campaign import access
from dicekeeper.campaign import facts as f
from dicekeeper.campaign import queries as q
from dicekeeper.campaign import views as v
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.forgotten import forgotten_traits
from dicekeeper.campaign.journal import labels_of, load_matter, load_matters, load_roll, words_of
from dicekeeper.campaign.later_play import dependents_of
from dicekeeper.campaign.matters import Matter
from dicekeeper.campaign.parsing import refusing_bad_fields
from dicekeeper.campaign.receipts import parse_receipt
from dicekeeper.campaign.show import roll_box, table
from dicekeeper.campaign.show.matters import Sight, entry_view, matter_view, matter_views, roll_in_matter
from dicekeeper.rules.notation import fold


@singledispatch
def answer(query: object, sight: Sight) -> Any:
    raise TypeError(f"not a query: {query!r}")


@answer.register
def _head(query: q.Head, sight: Sight) -> v.CampaignHead:
    return table.head_view(sight)


@answer.register
def _overview(query: q.Overview, sight: Sight) -> v.CampaignView:
    return table.campaign_view(sight)


@answer.register
def _character(query: q.OneCharacter, sight: Sight) -> v.CharacterView:
    return table.character_view(sight, query.id)


@answer.register
def _luck(query: q.Luck, sight: Sight) -> v.Tallies:
    return table.tallies_view(sight)


@answer.register
def _matter(query: q.OneMatter, sight: Sight) -> v.MatterView:
    return matter_view(sight, load_matter(sight.journal, query.id))


@answer.register
def _roll(query: q.OneRoll, sight: Sight) -> v.RollInMatter:
    return roll_in_matter(sight, *load_roll(sight.journal, query.n))


@answer.register
def _understand(query: q.Understand, sight: Sight) -> v.Understood:
    with refusing_bad_fields("text"):
        return roll_box.understand(sight, query.text, query.matter)


@answer.register
def _dependents(query: q.Dependents, sight: Sight) -> v.LaterPlay:
    access.check_gm(sight.viewer)
    found = dependents_of(sight.journal, *load_roll(sight.journal, query.roll))
    return v.LaterPlay(
        rolls=tuple(roll_in_matter(sight, *found.rolls[n]) for n in sorted(found.rolls)),
        wounds=tuple(entry_view(sight.state, found.wounds[n]) for n in sorted(found.wounds)),
    )


@answer.register
def _forgotten(query: q.ForgottenTraits, sight: Sight) -> tuple[v.TraitOption, ...]:
    access.check_gm(sight.viewer)
    return tuple(forgotten_traits(sight.state, sight.journal, *load_roll(sight.journal, query.roll)))


@answer.register
def _receipt(query: q.CheckReceipt, sight: Sight) -> v.ReceiptView:
    n, code = parse_receipt(query.code)
    entry = sight.journal.entry(n)
    if entry is None or entry.receipt != code:
        return v.ReceiptView(found=False)
    matter = load_matters(sight.journal, [entry.matter]).get(entry.matter) if entry.matter else None
    roll = matter.rolls.get(f.roll_of(entry.fact, n)) if matter else None
    return v.ReceiptView(
        found=True,
        entry=entry_view(sight.state, entry),
        roll=roll_in_matter(sight, matter, roll) if matter and roll else None,
        corrections=tuple(
            entry_view(sight.state, one) for one in (matter.corrections_after(n) if matter else ())
        ),
    )


@answer.register
def _journal(query: q.JournalPage, sight: Sight) -> v.JournalView:
    found = list(islice(_matching(query, sight), query.limit + 1))
    entries = sorted(found[: query.limit], key=lambda entry: entry.n)
    return v.JournalView(
        entries=tuple(entry_view(sight.state, entry) for entry in entries),
        matters=matter_views(sight, {entry.matter for entry in entries if entry.matter}),
        more=len(found) > query.limit,
    )


def _matching(query: q.JournalPage, sight: Sight) -> Iterator[Entry]:
    wanted = {"scene": query.scene, "who": query.character, "kind": query.kind}
    labels = {f"{name}:{value}" for name, value in wanted.items() if value}
    words = fold(query.search).split()
    if query.matter:
        entries = load_matter(sight.journal, query.matter).entries
        within = [one for one in entries if query.after < one.n < (query.before or one.n + 1)]
        candidates = reversed(within) if query.latest else iter(within)
    else:
        candidates = sight.journal.scan(
            after=query.after, before=query.before, backwards=query.latest, labels=labels, words=words
        )
    matters: dict[int, Matter | None] = {}
    for entry in candidates:
        if not labels and not words:
            yield entry
            continue
        # The store matched on everything, so the match is made again on what this viewer sees.
        if entry.matter and entry.matter not in matters:
            matters[entry.matter] = load_matters(sight.journal, [entry.matter]).get(entry.matter)
        matter = matters.get(entry.matter or 0)
        if labels <= labels_of(entry.fact, matter) and all(
            word in words_of(entry.fact, matter) for word in words
        ):
            yield entry
