"""What a roller may bring to a roll. Forms show these lists, and commands are held to them."""

from collections.abc import Sequence

from dicekeeper.campaign import facts as f
from dicekeeper.campaign.matters import Matter
from dicekeeper.campaign.sheets import KnightSheet, MinionsSheet, Rating, Skill
from dicekeeper.campaign.state import Character, State
from dicekeeper.campaign.values import ATTRIBUTES, Actor, Attribute, MatterKind, Named, SkillsAllowed, Source
from dicekeeper.campaign.views import ActorOption, TraitOption
from dicekeeper.rules.dice import Die
from dicekeeper.rules.knights import UNTRAINED, as_pool
from dicekeeper.rules.minions import CONTEST_DIE, die_for
from dicekeeper.rules.notation import Pool, fold
from dicekeeper.rules.refusal import Illegal, Missing

# knights


def trait_options(
    state: State, knight: Character, opponent: Named | None, untrained: bool
) -> list[TraitOption]:
    """The knight's own traits and story dice, with the opponent's wound and known secrets."""
    sheet = knight.sheet
    assert isinstance(sheet, KnightSheet)
    options = []
    for attribute in ATTRIBUTES:
        rating: Rating = getattr(sheet, attribute)
        options.append(TraitOption(kind=attribute, key=attribute, die=rating.die, provider=rating.provider))
    for kind in ("skill", "mount", "gear"):
        options += [
            TraitOption(key=f"trait:{fold(trait.name)}", **trait.model_dump())
            for trait in sheet.traits
            if trait.kind == kind
        ]
        if kind == "skill" and untrained:
            options.append(TraitOption(kind="untrained", key="untrained", die=UNTRAINED))
    options += [
        TraitOption(kind="story", key=f"story:{story.id}", name=story.name, die=story.die)
        for story in state.story_dice.values()
        if story.holder in (None, knight.id)
    ]
    if opponent is None:
        return options
    options += [
        TraitOption(kind="secret", key=f"secret:{secret.id}", name=secret.text, die=secret.die)
        for secret in state.secrets.values()
        if secret.subject.id == opponent.id and knight.id in secret.knowers
    ]
    if wound := state.characters[opponent.id].wound:
        options.append(wound_option(opponent, wound))
    return options


def wound_option(bearer: Named, wound: Die) -> TraitOption:
    return TraitOption(kind="wound", key=f"wound:{bearer.id}", name=bearer.name, die=wound)


def trait_options_in(state: State, matter: Matter, side: Named) -> list[TraitOption]:
    opening = matter.opening
    untrained = opening.untrained if isinstance(opening, f.ActionOpened | f.JoustOpened) else True
    return trait_options(state, state.characters[side.id], matter.against(side), untrained)


def usual_traits(knight: Character, options: Sequence[TraitOption], attribute: Attribute | None) -> list[str]:
    """What the form comes ticked with: the last pool of this attribute, and the edge over the opponent."""
    habit = next((one for one in reversed(knight.habits) if attribute in (None, *one)), (attribute,))
    usual = [option for option in options if option.key in habit or option.kind in ("secret", "wound")]
    skills = [option for option in options if option.kind == "skill"]
    if len(skills) == 1 and not any(option.kind in ("skill", "untrained") for option in usual):
        usual += skills
    return [option.key for option in usual]


def choose_trait(options: Sequence[TraitOption], key: str) -> TraitOption:
    for option in options:
        if option.key == key:
            return option
    if key == "untrained":
        raise Illegal("untrained_refused")
    raise Missing("no_such_trait")


def build_pool(options: Sequence[TraitOption], keys: Sequence[str]) -> list[TraitOption]:
    """Exactly one attribute, at least one skill, no trait twice."""
    pool = [choose_trait(options, key) for key in keys]
    kinds = [option.kind for option in pool]
    if len(set(keys)) < len(keys):
        raise Illegal("trait_twice")
    if sum(kind in ATTRIBUTES for kind in kinds) != 1:
        raise Illegal("one_attribute")
    if "skill" in kinds and "untrained" in kinds:
        raise Illegal("untrained_with_skill")
    if "skill" not in kinds and "untrained" not in kinds:
        raise Illegal("needs_skill", untrained=any(option.kind == "untrained" for option in options))
    as_pool([option.die for option in pool])
    return pool


def source_of(option: TraitOption) -> Source:
    return Source(**option.model_dump(exclude={"die"}))


def labels_as_sources(pool: Pool) -> tuple[Source, ...]:
    return tuple(Source(kind="other", name=die.label) for die in pool.dice)


# minions


def actor_options(character: Character, pinned: Actor | None = None) -> list[ActorOption]:
    """Who may act, each with its own die and its own skills."""
    sheet = character.sheet
    assert isinstance(sheet, MinionsSheet)
    options = [ActorOption(actor=Actor(), die=die_for("self"), skills=sheet.skills)]
    options += [
        ActorOption(actor=Actor(kind=one.kind, name=one.name), die=die_for(one.kind), skills=one.skills)
        for one in sheet.followers
    ]
    return [option for option in options if pinned is None or _fits(option.actor, pinned)]


def actor_options_in(state: State, matter: Matter, side: Named) -> tuple[list[ActorOption], SkillsAllowed]:
    if not isinstance(matter.opening, f.RequestOpened | f.EventOpened):
        return [ActorOption(actor=Actor(), die=CONTEST_DIE, skills=())], "none"
    pinned = matter.opening.actor
    options = actor_options(state.characters[side.id], pinned)
    if pinned and not options:
        # Taking a minion off the sheet is no way out of its roll.
        options = [ActorOption(actor=pinned, die=die_for(pinned.kind), skills=())]
    return options, matter.opening.skills_allowed


def choose_actor(character: Character, options: Sequence[ActorOption], wanted: Actor | None) -> ActorOption:
    """With no actor named, it is the character in person, unless the roll is pinned to others."""
    wanted = wanted or Actor(kind=options[0].actor.kind)
    fitting = [option for option in options if _fits(option.actor, wanted)]
    if len(fitting) > 1:
        raise Illegal("which_minion", options=[option.actor.name for option in fitting])
    if not fitting:
        check_has_actor(character, wanted)
        raise Illegal("actor_pinned")
    return fitting[0]


def check_has_actor(character: Character, actor: Actor | None) -> None:
    if actor and not actor_options(character, actor):
        raise Missing("no_such_actor", name=character.name, kind=actor.kind, actor=actor.name)


def choose_skills(own: Sequence[Skill], names: Sequence[str], allowed: SkillsAllowed) -> tuple[Skill, ...]:
    """A skill must be the acting one's own: a minion does not use its master's, nor the reverse."""
    by_name = {fold(skill.name): skill for skill in own}
    for name in names:
        if fold(name) not in by_name:
            raise Illegal("not_own_skill", skill=name)
    if len({fold(name) for name in names}) < len(names):
        raise Illegal("trait_twice")
    if allowed == "one" and len(names) > 1:
        raise Illegal("one_skill_only")
    return tuple(by_name[fold(name)] for name in names)


def no_bonus_in(kind: MatterKind | None) -> Illegal:
    if kind == "event":
        return Illegal("no_bonus_on_events")
    return Illegal("skills_declared_already") if kind == "contest" else Illegal("no_bonus_without_reason")


def _fits(actor: Actor, wanted: Actor) -> bool:
    return actor.kind == wanted.kind and (actor.kind == "self" or fold(wanted.name) in ("", fold(actor.name)))
