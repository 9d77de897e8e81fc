"""A campaign's state: the fold of its journal. Closed matters are left out, so it does not grow with play."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.matters import Matter
from dicekeeper.campaign.sheets import Sheet
from dicekeeper.campaign.values import (
    ATTRIBUTES,
    Fate,
    Game,
    Named,
    Preference,
    Role,
    Sealed,
    Settings,
    Source,
)
from dicekeeper.campaign.wounds import WoundTrack
from dicekeeper.rules.dice import Die
from dicekeeper.rules.knights import is_out

# The entries of a closed matter, up to the state's last.
Recall = Callable[[int], list[Entry]]


@dataclass(frozen=True)
class Seat:
    id: int
    name: str
    role: Role
    commitment: str = ""
    preference: Preference = "ask"
    removed: bool = False

    @property
    def named(self) -> Named:
        return Named(id=self.id, name=self.name)


@dataclass(frozen=True)
class Character:
    """With no `owner` it is the GM's. One that is `hidden` is not even `known` until it enters the story."""

    id: int
    name: str
    sheet: Sheet
    owner: int | None = None
    hidden: bool = False
    known: bool = True
    locked: bool = False
    retired: bool = False
    chaos: bool = False
    wound: Die | None = None
    track: WoundTrack = field(default_factory=WoundTrack)
    wounded_at: datetime | None = None
    fate: Fate | None = None
    fate_note: str = ""
    # The jousts that this knock-out ended, which go on if it is corrected.
    lost_jousts: tuple[int, ...] = ()
    # The traits last rolled with each attribute, the latest last: the next form comes ticked.
    habits: tuple[tuple[str, ...], ...] = ()

    @property
    def named(self) -> Named:
        return Named(id=self.id, name=self.name)

    @property
    def out(self) -> bool:
        return is_out(self.wound)


@dataclass(frozen=True)
class Secret:
    id: int
    subject: Named
    text: str
    die: Die
    knowers: tuple[int, ...]


@dataclass(frozen=True)
class StoryDie:
    id: int
    name: str
    die: Die
    holder: int | None


@dataclass
class State:
    """`apply` changes it in place, so whoever shares one takes a `copy` first."""

    n: int = 0
    id: str = ""
    name: str = ""
    game: Game = "knights"
    example: bool = False
    archived: bool = False
    settings: Settings = field(default_factory=Settings)
    seats: dict[int, Seat] = field(default_factory=dict)
    characters: dict[int, Character] = field(default_factory=dict)
    secrets: dict[int, Secret] = field(default_factory=dict)
    story_dice: dict[int, StoryDie] = field(default_factory=dict)
    scenes: dict[int, f.SceneWritten] = field(default_factory=dict)
    open: dict[int, tuple[Entry, ...]] = field(default_factory=dict)
    revealed: frozenset[str] = frozenset()
    # How often each face has come up in public, provable rolls: by seat, then by die size.
    tallies: dict[int, dict[int, tuple[int, ...]]] = field(default_factory=dict)

    def copy(self) -> "State":
        tables: dict[str, Any] = {name: dict(it) for name, it in vars(self).items() if isinstance(it, dict)}
        return replace(self, **tables)

    def apply(self, entry: Entry, recall: Recall) -> Matter | None:
        """Take in the next entry, seen whole. Gives its matter as it now stands."""
        matter = None
        if entry.matter:
            earlier = () if entry.matter == entry.n else self.open.get(entry.matter) or recall(entry.matter)
            matter = Matter((*earlier, entry))
            self._apply_to_matter(entry, matter)
        self._apply_to_table(entry)
        self._apply_to_characters(entry)
        self._apply_to_story(entry)
        if entry.commit:
            self.seats[entry.by] = replace(self.seats[entry.by], commitment=entry.commit)
        self.n = entry.n
        return matter

    def _apply_to_matter(self, entry: Entry, matter: Matter) -> None:
        if matter.waits:
            self.open[matter.id] = matter.entries
        else:
            self.open.pop(matter.id, None)
        fact = entry.fact
        if isinstance(fact, f.MatterRevealed):
            self.revealed |= {f"{fact.part}:{matter.id}"}
        if isinstance(fact, f.Throw) and fact.proof and matter.visibility == "public":
            self._tally(entry.by, fact)
        if isinstance(fact, f.Rolled) and fact.pool and matter.visibility != "gm":
            self._remember_pool(fact)

    def _apply_to_table(self, entry: Entry) -> None:
        match fact := entry.fact:
            case f.Founded():
                self.id, self.name, self.game, self.example = (
                    fact.campaign,
                    fact.name,
                    fact.game,
                    fact.example,
                )
            case f.Renamed():
                self.name = fact.name
            case f.SettingsChanged():
                self.settings = fact.settings
            case f.Archived():
                self.archived = fact.archived
            case f.SceneWritten():
                self.scenes[fact.scene.id] = fact
            case f.SeatTaken():
                self.seats[entry.n] = Seat(entry.n, fact.name, fact.role)
            case f.SeatChanged(seat=seat):
                self.seats[seat.id] = replace(self.seats[seat.id], name=seat.name, role=fact.role)
            case f.SeatRemoved(seat=seat):
                self.seats[seat.id] = replace(self.seats[seat.id], removed=True)
            case f.PreferenceSet():
                self.seats[entry.by] = replace(self.seats[entry.by], preference=fact.preference)

    def _apply_to_characters(self, entry: Entry) -> None:
        match fact := entry.fact:
            case f.SheetWritten(character=who, sheet=sheet) if not isinstance(sheet, Sealed):
                if who.id in self.characters:
                    self._change(who, name=who.name, sheet=sheet)
                else:
                    owner = fact.owner.id if fact.owner else None
                    self.characters[who.id] = Character(
                        who.id, who.name, sheet, owner, fact.hidden, not fact.hidden
                    )
            case f.Introduced():
                # What befell the character unseen stays sealed, so a fate is told again in the open.
                self._change(fact.character, known=True, fate=None, fate_note="", wounded_at=entry.at)
            case f.SheetRevealed():
                self._change(fact.character, known=True, hidden=False)
                self.revealed |= {f"sheet:{fact.character.id}"}
            case f.SheetLocked():
                self._change(fact.character, locked=fact.locked)
            case f.HandedOver():
                self._change(fact.character, owner=fact.owner.id if fact.owner else None, habits=())
            case f.Retired():
                self._change(fact.character, retired=fact.retired)
            case f.ChaosGranted():
                self._change(fact.character, chaos=fact.granted)
            case f.Wounded() | f.WoundTakenBack() | f.WoundSet():
                self._wound(entry, fact)
            case f.FateTold():
                self._change(fact.character, fate=fact.fate, fate_note=fact.note)
            case f.Closed(ending="knockout", character=Named() as loser):
                self._change(loser, lost_jousts=(*self.characters[loser.id].lost_jousts, fact.matter))
            case f.Reopened(matter=joust):
                for knight in [one for one in self.characters.values() if joust in one.lost_jousts]:
                    self._change(knight.named, lost_jousts=tuple(n for n in knight.lost_jousts if n != joust))

    def _apply_to_story(self, entry: Entry) -> None:
        match fact := entry.fact:
            case f.SecretWritten(knowers=tuple() as knowers):
                ids = tuple(knower.id for knower in knowers)
                self.secrets[fact.secret] = Secret(fact.secret, fact.subject, fact.text, fact.die, ids)
            case f.KnowersSet():
                ids = tuple(knower.id for knower in fact.knowers)
                self.secrets[fact.secret] = replace(self.secrets[fact.secret], knowers=ids)
            case f.SecretRemoved():
                del self.secrets[fact.secret]
            case f.SecretRevealed():
                self.revealed |= {f"secret:{fact.secret}"}
            case f.StoryDieAdded():
                holder = fact.holder.id if fact.holder else None
                self.story_dice[entry.n] = StoryDie(entry.n, fact.name, fact.die, holder)
            case f.StoryDieRemoved():
                self.story_dice.pop(fact.story_die.id, None)

    def _change(self, who: Named, **changes: Any) -> None:
        self.characters[who.id] = replace(self.characters[who.id], **changes)

    def _wound(self, entry: Entry, fact: f.Wounded | f.WoundTakenBack | f.WoundSet) -> None:
        track = self.characters[fact.character.id].track.after(entry.n, fact)
        self._change(fact.character, wound=fact.after, track=track, wounded_at=entry.at)
        if not is_out(fact.after):
            self._change(fact.character, fate=None, fate_note="")
        if isinstance(fact, f.WoundSet):
            self._change(fact.character, lost_jousts=())

    def _tally(self, seat: int, throw: f.Throw) -> None:
        tally = dict(self.tallies.get(seat, {}))
        for size, face in zip(throw.dice, throw.faces, strict=True):
            counts = list(tally.get(size) or [0] * size)
            counts[face - 1] += 1
            tally[size] = tuple(counts)
        self.tallies[seat] = tally

    def _remember_pool(self, rolled: f.Rolled) -> None:
        sources = [source for source in rolled.sources if isinstance(source, Source)]
        attribute = next((source.key for source in sources if source.kind in ATTRIBUTES), "")
        others = [habit for habit in self.characters[rolled.character.id].habits if attribute not in habit]
        self._change(rolled.character, habits=(*others, tuple(source.key for source in sources)))
