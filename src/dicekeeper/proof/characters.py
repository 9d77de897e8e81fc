"""Sheets, wounds and secrets as far as the reader can see them, and the dice and bonuses that they allow."""

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.facts import Entry
from dicekeeper.campaign.matters import Matter
from dicekeeper.campaign.sheets import KnightSheet, MinionsSheet, Sheet, Skill
from dicekeeper.campaign.values import ATTRIBUTES, Actor, Named, Sealed, Source
from dicekeeper.campaign.wounds import WoundTrack
from dicekeeper.proof.report import Fault
from dicekeeper.rules.dice import Die
from dicekeeper.rules.knights import UNTRAINED, is_out
from dicekeeper.rules.minions import die_for, squad_die


class Characters:
    def __init__(self) -> None:
        self._sheets: dict[int, Sheet] = {}
        self._tracks: dict[int, WoundTrack] = {}
        # Both go by the key under which a pool names them.
        self._secrets: dict[str, f.SecretWritten] = {}
        self._story_dice: dict[str, Die] = {}

    def check(self, entry: Entry) -> None:
        match fact := entry.fact:
            case f.SheetWritten(character=who):
                self._tracks.setdefault(who.id, WoundTrack())
                if not isinstance(fact.sheet, Sealed):
                    self._sheets[who.id] = fact.sheet
            case f.Introduced(character=who):
                # What befell a hidden knight until now may be sealed.
                _check_wound(fact.wound, self._tracks.setdefault(who.id, WoundTrack(fact.wound)))
            case f.Wounded() | f.WoundTakenBack() | f.WoundSet():
                who = fact.character
                if who.id not in self._tracks:
                    raise Fault("bad_field", field="character")
                _check_wound(fact.before, self._tracks[who.id])
                self._tracks[who.id] = self._tracks[who.id].after(entry.n, fact)
                _check_wound(fact.after, self._tracks[who.id])
            case f.SheetRevealed() if fact.character.id not in self._sheets:
                raise Fault("part_withheld")
            case f.SecretWritten():
                self._secrets[f"secret:{fact.secret}"] = fact
            case f.SecretRemoved():
                self._secrets.pop(f"secret:{fact.secret}", None)
            case f.SecretRevealed():
                secret = self._secrets.get(f"secret:{fact.secret}")
                if secret is None:
                    raise Fault("part_withheld")
                if (secret.subject.id, secret.text) != (fact.subject.id, fact.text):
                    raise Fault("wrong_reveal")
            case f.StoryDieAdded():
                self._story_dice[f"story:{entry.n}"] = fact.die
            case f.StoryDieRemoved():
                self._story_dice.pop(f"story:{fact.story_die.id}", None)

    def is_out(self, knight: Named | None) -> bool:
        return knight is not None and knight.id in self._tracks and is_out(self._tracks[knight.id].wound)

    def check_throw(self, matter: Matter, throw: f.Rolled | f.RolledAlone) -> None:
        """The dice and the bonus that the roller's sheet and the rules give."""
        if throw.pool:
            self._check_pool(matter, throw)
        elif throw.actor:
            _check_die(throw, die_for(throw.actor.kind))
            self._check_skills(matter, throw, throw.actor)
        elif isinstance(throw, f.Rolled) or throw.skills:
            raise Fault("bad_field", field="actor")
        if isinstance(throw, f.RolledAlone) and throw.purpose == "squad":
            _check_die(throw, squad_die(throw.people or 0))

    def check_declared(self, character: Named | None, actor: Actor, skills: tuple[Skill, ...]) -> None:
        """Each skill is the acting one's own, with the bonus on the sheet, and is claimed once."""
        sheet = self._sheets.get(character.id) if character else None
        if not isinstance(sheet, MinionsSheet):
            return
        own = {(one.kind, one.name): one.skills for one in sheet.followers} | {("self", ""): sheet.skills}
        acting = own.get((actor.kind, actor.name))
        if acting is None:
            raise Fault("wrong_actor")
        if len(set(skills)) < len(skills) or not set(skills) <= set(acting):
            raise Fault("wrong_bonus")

    def _check_skills(self, matter: Matter, throw: f.Rolled | f.RolledAlone, actor: Actor) -> None:
        opening = matter.opening
        if throw.bonus != sum(skill.bonus for skill in throw.skills):
            raise Fault("wrong_bonus")
        if isinstance(opening, f.ContestOpened) and throw.character:
            if actor != Actor():
                raise Fault("wrong_actor")
            if throw.skills != matter.declared_skills(throw.character):
                raise Fault("wrong_bonus")
            return
        if isinstance(opening, f.RequestOpened | f.EventOpened):
            if opening.actor and opening.actor.kind != actor.kind:
                raise Fault("wrong_actor")
            if len(throw.skills) > {"none": 0, "one": 1, "all": len(throw.skills)}[opening.skills_allowed]:
                raise Fault("wrong_bonus")
        self.check_declared(throw.character, actor, throw.skills)

    def _check_pool(self, matter: Matter, throw: f.Rolled | f.RolledAlone) -> None:
        if throw.bonus or throw.skills:
            raise Fault("wrong_bonus")
        if len(throw.sources) != len(throw.dice):
            raise Fault("bad_field", field="sources")
        seen = [source for source in throw.sources if isinstance(source, Source)]
        typed_by_hand = isinstance(throw, f.RolledAlone) and all(source.kind == "other" for source in seen)
        if throw.character is None or typed_by_hand:
            return
        if not _is_a_pool(seen, whole=len(seen) == len(throw.sources)):
            raise Fault("wrong_pool")
        for source, size in zip(throw.sources, throw.dice, strict=True):
            if isinstance(source, Source) and not self._gives(matter, throw.character, source, size):
                raise Fault("wrong_pool")

    def _gives(self, matter: Matter, knight: Named, source: Source, size: int) -> bool:
        """Whether this source can be a die of this size. One that the reader cannot see is believed."""
        sheet = self._sheets.get(knight.id)
        if source.kind == "untrained":
            return size == UNTRAINED
        if source.kind == "wound":
            opponent = matter.against(knight)
            return opponent is not None and self._tracks.get(opponent.id, WoundTrack(Die(size))).wound == size
        if source.kind == "story":
            return self._story_dice.get(source.key) == size
        if source.kind == "secret":
            return source.key not in self._secrets or self._secrets[source.key].die == size
        if not isinstance(sheet, KnightSheet):
            return True
        if source.kind in ATTRIBUTES:
            return bool(getattr(sheet, source.kind).die == size)
        return any((one.kind, one.name, one.die) == (source.kind, source.name, size) for one in sheet.traits)


def _is_a_pool(sources: list[Source], *, whole: bool) -> bool:
    """Exactly one attribute, at least one skill, no trait twice. What is lacking may be sealed."""
    attributes = sum(source.kind in ATTRIBUTES for source in sources)
    skilled = any(source.kind in ("skill", "untrained") for source in sources)
    distinct = len({source.key for source in sources}) == len(sources)
    return distinct and (attributes == 1 and skilled if whole else attributes <= 1)


def _check_die(throw: f.Throw, die: Die) -> None:
    if throw.dice != (die,):
        raise Fault("wrong_die", die=int(die))


def _check_wound(told: Die | None, track: WoundTrack) -> None:
    if told != track.wound:
        raise Fault("wrong_wound")
