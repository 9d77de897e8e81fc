"""From a line in the roll box to a command. Names are matched against what the typist may see."""

from collections.abc import Mapping, Sequence

from dicekeeper.campaign import access, names, offers
from dicekeeper.campaign import commands as c
from dicekeeper.campaign.decide.pools import standing
from dicekeeper.campaign.show.matters import Sight
from dicekeeper.campaign.show.table import campaign_view
from dicekeeper.campaign.state import Character
from dicekeeper.campaign.values import Actor, Named
from dicekeeper.campaign.views import ActorOption, CheckOffer, PoolOffer, TraitOption, Understood, WaitView
from dicekeeper.rules.notation import Check, Move, Pool, parse_line
from dicekeeper.rules.refusal import Ambiguous, Conflict, Forbidden, Illegal, Missing, Refusal

# What players call the dice that have no name on a sheet.
_CALLED = {
    "combat": ("бой", "combat"),
    "etiquette": ("этикет", "etiquette"),
    "intrigue": ("интрига", "intrigue"),
    "untrained": ("без навыка", "untrained"),
    "mount": ("скакун", "конь", "mount", "horse"),
    "gear": ("экипировка", "снаряжение", "gear"),
    "secret": ("тайна", "secret"),
    "wound": ("рана", "ранение", "wound"),
    "self": ("себя", "myself"),
    "minion": ("миньон", "minion"),
    "army": ("армия", "army"),
}


def understand(sight: Sight, text: str, matter: int | None) -> Understood:
    if sight.viewer.seat is None:
        raise Forbidden("spectator")
    typed = parse_line(text)
    if not isinstance(typed, Move):
        if matter:
            raise Illegal("dice_come_from_sheet")
        if sight.state.game == "minions" and isinstance(typed, Pool) and typed.difficulty is not None:
            raise Illegal("one_die_in_minions")
        return _plain_dice(text, typed)
    board = campaign_view(sight).board
    waits = [wait for wait in board if wait.mine and wait.step == "roll" and matter in (None, wait.matter)]
    if matter and not waits:
        raise Conflict("nothing_to_roll")
    # A request brings its own target and note, so a line that adds either is a free roll.
    if typed.difficulty is not None or typed.note:
        if matter:
            raise Illegal("terms_come_from_matter")
        waits = []
    read = _pool if sight.state.game == "knights" else _check
    return read(sight, typed, waits, bool(matter))


def _plain_dice(text: str, typed: Pool | Check) -> Understood:
    if isinstance(typed, Pool):
        dice, faces, bonus, sources = typed.sizes, typed.faces, 0, offers.labels_as_sources(typed)
    else:
        dice, faces, bonus, sources = (typed.size,), typed.faces, typed.bonus, ()
    return Understood(
        command=c.FreeRoll(dice=text),
        dice=dice,
        faces=faces,
        sources=sources,
        bonus=bonus,
        difficulty=typed.difficulty,
        note=typed.note,
    )


def _pool(sight: Sight, move: Move, waits: list[WaitView], must_answer: bool) -> Understood:
    roster = {n: one for n, one in access.roster(sight.state, sight.viewer).items() if not one.retired}
    own = {n: one for n, one in roster.items() if access.runs(sight.viewer, one)}
    try:
        knight = own[names.match(move.acting, _names(own))] if move.acting else None
    except Missing:
        raise _not_own(sight, move.acting or "") from None
    opponent = roster[names.match(move.against, _names(roster))].named if move.against else None
    fitting = [
        wait
        for wait in waits
        if isinstance(wait.offer, PoolOffer)
        and _is(wait.character, knight)
        and _is(wait.offer.opponent, opponent)
    ]
    wait = _the_wait(fitting, must_answer)
    command: c.Command
    if wait and wait.matter and wait.character and isinstance(wait.offer, PoolOffer):
        who, opponent = wait.character, wait.offer.opponent
        pool = _traits(move, wait.offer.traits)
        keys = tuple(option.key for option in pool)
        command = c.RollPool(matter=wait.matter, character=who.id, round=wait.round, traits=keys)
    else:
        knight = knight or _the_character(list(own.values()))
        who = knight.named
        pool = _traits(
            move, offers.trait_options(sight.state, knight, opponent, sight.state.settings.allows_untrained)
        )
        command = c.FreeRollFromSheet(
            character=who.id,
            traits=tuple(option.key for option in pool),
            opponent=opponent.id if opponent else None,
            difficulty=move.difficulty,
            note=move.note,
        )
    standing(sight.state.characters[who.id])
    if opponent and opponent.id == who.id:
        raise Illegal("against_oneself")
    return Understood(
        command=command,
        wait=wait,
        character=who,
        opponent=opponent,
        dice=tuple(option.die for option in pool),
        sources=tuple(offers.source_of(option) for option in pool),
        difficulty=move.difficulty,
        note=move.note,
    )


def _traits(move: Move, options: Sequence[TraitOption]) -> list[TraitOption]:
    called = {(one.key, name): name for one in options for name in _CALLED.get(one.kind, ())}
    called |= {(one.key, one.name): one.name for one in options if one.name and one.kind != "wound"}
    keys = [key for typed in move.traits for key, _ in names.match_all(typed, called)]
    return offers.build_pool(options, keys)


def _check(sight: Sight, move: Move, waits: list[WaitView], must_answer: bool) -> Understood:
    own = [
        one for one in sight.state.characters.values() if access.runs(sight.viewer, one) and not one.retired
    ]
    character, actor, skills = _who_acts(sight, move, own)
    opponent = None
    if move.against:
        roster = access.roster(sight.state, sight.viewer)
        opponent = roster[names.match(move.against, _names(roster))].named
        contests = {
            one.id
            for one in campaign_view(sight).open
            if one.kind == "contest" and _among(opponent, one.sides)
        }
        waits, must_answer = [wait for wait in waits if wait.matter in contests], True
    wait = _the_wait([one for one in waits if _is(one.character, character)], must_answer)
    offer = wait.offer if wait and isinstance(wait.offer, CheckOffer) else None
    if wait and wait.character:
        character = sight.state.characters[wait.character.id]
    character = character or _the_character(own)
    option = offers.choose_actor(character, offer.actors if offer else offers.actor_options(character), actor)
    if skills and wait and offer and offer.skills_allowed == "none":
        raise offers.no_bonus_in(wait.kind)
    named = [name for typed in skills for name in names.match_all(typed, _skill_names(option))]
    chosen = offers.choose_skills(option.skills, named, offer.skills_allowed if offer else "all")
    counted = chosen + (offer.declared if offer else ())
    claim = {"character": character.id, "actor": option.actor, "skills": named}
    command: c.Command = (
        c.RollCheck.model_validate({"matter": wait.matter, "round": wait.round, **claim})
        if wait
        else c.FreeRollFromSheet.model_validate({"difficulty": move.difficulty, "note": move.note, **claim})
    )
    return Understood(
        command=command,
        wait=wait,
        character=character.named,
        opponent=opponent,
        dice=(option.die,),
        actor=option.actor,
        skills=counted,
        bonus=sum(skill.bonus for skill in counted),
        difficulty=move.difficulty,
        note=move.note,
    )


def _who_acts(
    sight: Sight, move: Move, own: list[Character]
) -> tuple[Character | None, Actor | None, list[str]]:
    """The character and actor after «за», and the skills. The longest name that fits is the actor's."""
    if not move.acting:
        return None, None, list(move.traits)
    called: dict[tuple[int, Actor, str], str] = {}
    for one in own:
        for option in offers.actor_options(one):
            for name in (option.actor.name or one.name, *_CALLED[option.actor.kind]):
                called[one.id, option.actor, name] = name
    words = move.acting.split()
    for length in range(len(words), 0, -1):
        try:
            number, actor, _ = names.match(" ".join(words[:length]), called)
        except Missing:
            continue
        rest = [" ".join(words[length:])] if words[length:] else []
        return next(one for one in own if one.id == number), actor, [*move.traits, *rest]
    raise _not_own(sight, move.acting)


def _not_own(sight: Sight, typed: str) -> Refusal:
    """Why the name after «за» is nobody that the typist runs."""
    roster = {n: one for n, one in access.roster(sight.state, sight.viewer).items() if not one.retired}
    try:
        return Forbidden("not_your_character", name=roster[names.match(typed, _names(roster))].name)
    except (Missing, Ambiguous):
        return Missing("unknown_name", name=typed)


def _the_wait(waits: list[WaitView], must_answer: bool) -> WaitView | None:
    matters = list(dict.fromkeys(wait.matter for wait in waits))
    if len(matters) > 1:
        raise Ambiguous("which_matter", matters=matters)
    if len(waits) > 1:
        raise Ambiguous("which_character", options=[wait.character.name for wait in waits if wait.character])
    if must_answer and not waits:
        raise Conflict("nothing_to_roll")
    return waits[0] if waits else None


def _the_character(own: list[Character]) -> Character:
    if not own:
        raise Missing("no_character_yet")
    if len(own) > 1:
        raise Ambiguous("which_character", options=[one.name for one in own])
    return own[0]


def _names(characters: Mapping[int, Character]) -> dict[int, str]:
    return {n: one.name for n, one in characters.items()}


def _skill_names(option: ActorOption) -> dict[str, str]:
    return {skill.name: skill.name for skill in option.skills}


def _is(one: Named | None, wanted: Named | Character | None) -> bool:
    return wanted is None or (one is not None and one.id == wanted.id)


def _among(wanted: Named, sides: Sequence[Named]) -> bool:
    return any(_is(side, wanted) for side in sides)
