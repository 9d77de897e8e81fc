"""Each entry of the journal as a sentence. It tells what happened then, whatever was corrected later."""

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.values import Game, Named, Role, Sealed
from dicekeeper.campaign.views import EntryView, MatterView
from dicekeeper.text.language import Language
from dicekeeper.text.matter_entries import matter_entry_sentence
from dicekeeper.text.matters import fate_sentence
from dicekeeper.text.rolls import landed_text
from dicekeeper.text.words import (
    die,
    game_name,
    joined,
    names,
    one_stop,
    preference_name,
    quoted,
    setting_name,
    setting_value,
    the_gm,
    wound_text,
)


def entry_sentence(t: Language, game: Game, entry: EntryView, matter: MatterView | None) -> str:
    fact = entry.fact
    by = entry.by.name if entry.by else t("the host")
    if isinstance(fact, f.SealedEntry):
        if entry.commit:
            return t("{name} makes a hidden roll.", name=by)
        return t("A hidden entry.")
    if isinstance(fact, f.Opening | f.InMatter):
        return matter_entry_sentence(t, game, entry, matter)
    if isinstance(fact, f.AboutCharacter):
        return _character(t, game, entry, by)
    return _story(t, fact) or _table(t, game, entry, by)


def _table(t: Language, game: Game, entry: EntryView, by: str) -> str:
    match fact := entry.fact:
        case f.Founded():
            return t(
                "The campaign {name} begins. Its game is {game}.",
                name=quoted(t, fact.name),
                game=quoted(t, game_name(t, game)),
            )
        case f.Renamed():
            return t("The campaign is now called {name}.", name=quoted(t, fact.name))
        case f.SettingsChanged():
            changes = (
                f"{setting_name(t, name)}: {setting_value(t, name, getattr(fact.settings, name))}."
                for name in fact.changed
            )
            return joined(t("The settings change."), *changes)
        case f.Archived(archived=True):
            return t("The campaign is archived.")
        case f.Archived():
            return t("The campaign is back from the archive.")
        case f.SceneWritten(closed=True):
            return t("The scene {name} is closed.", name=quoted(t, fact.scene.name))
        case f.SceneWritten() if fact.scene.id == entry.n:
            return t("A new scene: {name}.", name=quoted(t, fact.scene.name))
        case f.SceneWritten():
            return t("The scene {name} is changed.", name=quoted(t, fact.scene.name))
        case f.SeatTaken(role="gm"):
            # Names no role: a GM who gave no name is called by it.
            return t("{name} runs the game.", name=fact.name)
        case f.SeatTaken():
            return t("{name} joins the game.", name=fact.name)
        case f.SeatChanged():
            return t("A seat changes: {name} is {role}.", name=fact.seat.name, role=_role(t, game, fact.role))
        case f.SeatRemoved():
            return t("{name} no longer has a seat.", name=fact.seat.name)
        case f.PreferenceSet():
            return t(
                "{name} sets how dice are picked: {how}.",
                name=by,
                how=quoted(t, preference_name(t, fact.preference)),
            )
        case f.Recommitted(cause="import"):
            return t("{name} gets a new seed, because the campaign was imported.", name=by)
        case f.Recommitted():
            return t("{name} gets a new seed, because a backup was restored.", name=by)
    raise TypeError(f"no sentence for {fact.type}")


def _role(t: Language, game: Game, role: Role) -> str:
    return the_gm(t, game) if role == "gm" else t("a player")


def _character(t: Language, game: Game, entry: EntryView, by: str) -> str:
    fact = entry.fact
    assert isinstance(fact, f.AboutCharacter)
    name = fact.character.name
    match fact:
        case f.SheetWritten() if fact.character.id != entry.n:
            return t("{by} edits a sheet: {name}.", by=by, name=name)
        case f.SheetWritten(owner=Named(name=owner)):
            return t("A new character: {name}, played by {owner}.", name=name, owner=owner)
        case f.SheetWritten(hidden=True):
            return t("A new NPC with a hidden sheet: {name}.", name=name)
        case f.SheetWritten():
            return t("A new NPC: {name}.", name=name)
        case f.Introduced():
            wounded = f"{name} ({wound_text(t, fact.wound)})" if fact.wound else name
            return t("{name} enters the story.", name=wounded)
        case f.SheetRevealed():
            return t("A hidden sheet is revealed: {name}.", name=name)
        case f.SheetLocked(locked=True):
            return t("A sheet is locked: {name}.", name=name)
        case f.SheetLocked():
            return t("A sheet is unlocked: {name}.", name=name)
        case f.HandedOver():
            owner = fact.owner.name if fact.owner else the_gm(t, game)
            return t("{name} is now played by {owner}.", name=name, owner=owner)
        case f.Retired(retired=True):
            return t("{name} leaves the story.", name=name)
        case f.Retired():
            return t("{name} returns to the story.", name=name)
        case f.ChaosGranted(granted=True):
            return t("{name} gains chaos magic.", name=name)
        case f.ChaosGranted():
            return t("{name} loses chaos magic.", name=name)
        case f.WoundSet():
            change = t(
                "{name}, by {gm}'s word: {after} (before: {before}).",
                name=name,
                gm=the_gm(t, game),
                before=wound_text(t, fact.before),
                after=wound_text(t, fact.after),
            )
            return joined(change, quoted(t, fact.note))
        case f.FateTold():
            return fate_sentence(t, fact.character, fact.fate, fact.note)
    raise TypeError(f"no sentence for {fact.type}")


def _story(t: Language, fact: f.Fact) -> str:
    """Secrets and story dice. Nothing for any other fact."""
    match fact:
        case f.SecretWritten():
            secret = t(
                "A secret about {name}: {text} {die}.",
                name=fact.subject.name,
                text=quoted(t, fact.text),
                die=die(fact.die),
            )
            return joined(secret, "" if isinstance(fact.knowers, Sealed) else _knowers(t, fact.knowers))
        case f.KnowersSet():
            changed = t("The secret from entry {number} has other knowers now.", number=fact.secret)
            return joined(changed, _knowers(t, fact.knowers))
        case f.SecretRemoved():
            return t("The secret from entry {number} is removed.", number=fact.secret)
        case f.SecretRevealed():
            name, text = fact.subject.name, quoted(t, fact.text)
            return one_stop(t("A secret about {name} is revealed to all: {text}.", name=name, text=text))
        case f.StoryDieAdded():
            return landed_text(t, fact, None)
        case f.StoryDieRemoved(matter=None):
            return t("The story die {name} is removed.", name=quoted(t, fact.story_die.name))
        case f.StoryDieRemoved():
            return t(
                "After the correction, the story die {name} is taken back.",
                name=quoted(t, fact.story_die.name),
            )
    return ""


def _knowers(t: Language, knowers: tuple[Named, ...]) -> str:
    return t("Known to: {names}.", names=names(knowers)) if knowers else t("Nobody knows it.")
