"""What a campaign refuses: sheets, turns, the two games' rules, and corrections."""

from collections.abc import Sequence

from dicekeeper.campaign.matters import Step
from dicekeeper.text.language import Language, phrase
from dicekeeper.text.matters import STEPS
from dicekeeper.text.refusals import Wording


def _other_step_owed(t: Language, step: Step) -> str:
    return t("Something else comes first: {step}.", step=t(STEPS[step]))


def _which_character(t: Language, options: Sequence[str]) -> str:
    return t("Say which character rolls: {options}.", options=", ".join(options))


def _which_minion(t: Language, options: Sequence[str]) -> str:
    return t("Say which minion acts: {options}.", options=", ".join(options))


def _which_matter(t: Language, matters: Sequence[int]) -> str:
    return t(
        "Several rolls are waiting for you (entries {numbers}). Open the one that you are answering.",
        numbers=", ".join(map(str, matters)),
    )


def _needs_skill(t: Language, untrained: bool) -> str:
    if untrained:
        return t("A pool needs a skill. If none fits, take “Untrained” d4.")
    return t("A pool needs at least one skill.")


def _no_such_actor(t: Language, name: str, kind: str, actor: str) -> str:
    if actor and kind == "army":
        return t("{name} has no army called “{actor}”.", name=name, actor=actor)
    if actor:
        return t("{name} has no minion called “{actor}”.", name=name, actor=actor)
    if kind == "army":
        return t("{name} has no army. Add one to the sheet first.", name=name)
    return t("{name} has no minions. Add one to the sheet first.", name=name)


def _later_play_depends(t: Language, rolls: Sequence[int], wounds: Sequence[int]) -> str:
    return t(
        "Later play depends on this roll (entries {numbers}). Choose whether to keep it or void it too.",
        numbers=", ".join(map(str, sorted({*rolls, *wounds}))),
    )


_CAMPAIGN: Wording = {
    "archived": phrase("This campaign is archived, and can only be read. The GM can bring it back."),
    "other_game": phrase("That belongs to the other game, and this campaign's rules do not have it."),
    "no_such_entry": phrase("The journal has no such entry."),
    "no_such_scene": phrase("This campaign has no such scene."),
    "no_such_matter": phrase("There is no such request, action or joust, or it is hidden from you."),
    "no_such_roll": phrase("There is no such roll, or it is hidden from you."),
    "not_hidden": phrase("There is nothing to reveal: this is not hidden."),
    "too_many_scenes": phrase("There are too many scenes: the limit is {limit}. Rename an old one."),
    "too_many_matters": phrase(
        "Too much is open at once: the limit is {limit}. Finish or cancel something first."
    ),
}

_SHEETS: Wording = {
    "no_such_character": phrase("This campaign has no such character."),
    "no_character_yet": phrase("You have no character yet. Write a sheet, or type dice such as d10."),
    "not_your_character": phrase("{name} is not your character."),
    "sheet_locked": phrase("{name}'s sheet is locked. Ask the GM to change or unlock it."),
    "sheets_locked": phrase("Your sheet is locked, so only the GM can add a character for you."),
    "set_when_made": phrase(
        "Editing a sheet cannot hide it or change its player. To change the player, hand it over."
    ),
    "only_npcs_hide": phrase("Only an NPC's sheet can be hidden."),
    "sheet_is_hidden": phrase(
        "{name}'s sheet is hidden, and this roll would show it. Reveal it, or make a world check."
    ),
    "character_name_taken": phrase("There is already a character called “{name}”. Choose another name."),
    "too_many_characters": phrase("There are too many characters: the limit is {limit}."),
    "twice_on_sheet": phrase("“{name}” is on the sheet twice. Remove or rename one."),
    "two_armies": phrase("A character can have only one army."),
    "has_open_matters": phrase("{name} still has something unfinished. Finish or cancel it first."),
    "retired": phrase("{name} has left the story. The GM can bring the character back."),
}

_TURNS: Wording = {
    "not_your_matter": phrase("None of your characters takes part in this."),
    "not_your_turn": phrase("It is not your move: {name} goes now."),
    "waiting_for_gm": phrase("It is the GM's move."),
    "other_step_owed": _other_step_owed,
    "which_character": _which_character,
    "which_matter": _which_matter,
    "matter_closed": phrase("This is already finished or cancelled."),
    "not_begun": phrase("This has not begun yet: it still waits to be accepted."),
    "begun_already": phrase("This has already begun, so there is nothing to accept or decline."),
    "rolled_already": phrase("You have already rolled for this, and a roll cannot be repeated."),
    "rolled_now_pick": phrase("The dice are already rolled. Now pick the total and the effect."),
    "picked_already": phrase("The dice of this roll are already picked."),
    "nothing_to_roll": phrase("No such roll is waiting for you now."),
    "dice_come_from_sheet": phrase(
        "Here the dice come from the sheet. Name traits or skills instead of dice."
    ),
    "terms_come_from_matter": phrase(
        "The difficulty and the note are already set here. Leave them out of the line."
    ),
    "against_oneself": phrase("One cannot be one's own opponent. Choose somebody else."),
    "not_a_side": phrase("Choose one of those who take part."),
}

_KNIGHTS: Wording = {
    "no_such_trait": phrase(
        "One of these traits is not on the sheet, or cannot be used here. Build the pool again."
    ),
    "trait_twice": phrase("The same trait or skill cannot count twice in one roll."),
    "one_attribute": phrase("A pool needs exactly one attribute: Combat, Etiquette or Intrigue."),
    "needs_skill": _needs_skill,
    "untrained_refused": phrase("This campaign allows no untrained rolls. Choose a skill from the sheet."),
    "untrained_with_skill": phrase("“Untrained” stands in for a skill. Keep one of the two."),
    "is_out": phrase("{name} is out, with a d12 wound. Only the GM can return the knight to play."),
    "is_not_out": phrase("{name} is not out. A fate is told only at a d12 wound."),
    "difficulty_or_opposed": phrase("Give either a difficulty or an opposing roll: exactly one of the two."),
    "opposed_needs_opponent": phrase("Choose who makes the opposing roll."),
    "private_to_one_player": phrase(
        "A private action is for one player, so another player cannot oppose it. Make it public."
    ),
    "jousting_already": phrase("{first} and {second} already have an unfinished joust."),
    "not_a_joust": phrase("This can be done only in a joust."),
    "effect_needs_target": phrase("Choose who takes the wound, or whom the secret is about."),
    "story_die_needs_name": phrase("Give the story die a name."),
    "secret_needs_text": phrase("Write what the secret is, or choose one that exists."),
    "knows_already": phrase("{name} already knows this secret."),
    "no_such_secret": phrase("There is no such secret. It may have been removed."),
    "no_such_story_die": phrase("There is no such story die. It may have been removed."),
    "too_many_secrets": phrase("There are too many secrets: the limit is {limit}. Remove an old one."),
    "too_many_story_dice": phrase("There are too many story dice: the limit is {limit}. Remove an old one."),
}

_MINIONS: Wording = {
    "which_minion": _which_minion,
    "no_such_actor": _no_such_actor,
    "actor_pinned": phrase("It is already settled who acts here, and it is somebody else."),
    "not_own_skill": phrase(
        "The one who acts has no skill “{skill}”. A master and a minion do not share skills."
    ),
    "one_skill_only": phrase("In this campaign only one skill counts in a roll. Keep one."),
    "no_bonus_without_reason": phrase(
        "The GM gave no reason for this roll, so it takes no bonus. Roll without skills."
    ),
    "no_bonus_on_events": phrase("In this campaign skills give no bonus in Events. Roll without them."),
    "skills_declared_already": phrase(
        "In a contest skills are declared beforehand, and yours count by themselves. Just roll."
    ),
    "skills_only_in_contests": phrase("Skills are declared beforehand only in a contest."),
    "no_chaos_magic": phrase("{name} has no chaos magic. The GM grants it."),
    "chaos_at_oneself": phrase("Chaos magic cannot be aimed at your own characters."),
    "one_die_in_minions": phrase(
        "In this game a roll against a Difficulty is one die. Keep one, or leave the Difficulty out."
    ),
}

_CORRECTIONS: Wording = {
    "later_play_depends": _later_play_depends,
    "roll_is_void": phrase("This roll is void, and nothing more can be done with it."),
    "last_die": phrase("The last die cannot be struck out. Void the roll instead."),
    "not_a_pool": phrase("Dice can be struck or added only in a pool. Fix this roll's bonus, or void it."),
    "pool_has_no_bonus": phrase("Only a roll of one die has a bonus to fix."),
    "trait_or_die": phrase("Choose either a trait from the sheet or a die: exactly one of the two."),
    "no_die_owed": phrase("This roll has no forgotten die waiting."),
    "no_such_round": phrase("There is no such pass or roll to rule on."),
    "rule_win_or_tie": phrase("A pass or a contest ends in a win or a tie. Choose one of these."),
    "rule_success_or_failure": phrase("This roll ends in success or failure. Choose one of these."),
}

WORDING: Wording = _CAMPAIGN | _SHEETS | _TURNS | _KNIGHTS | _MINIONS | _CORRECTIONS
