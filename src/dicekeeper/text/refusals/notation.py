"""Typed text that could not be read, or could be read in two ways."""

from dicekeeper.text.language import Language, phrase
from dicekeeper.text.refusals import Wording


def _ambiguous_name(t: Language, name: str, options: list[str]) -> str:
    return t(
        "“{name}” fits more than one: {options}. Which do you mean?", name=name, options="; ".join(options)
    )


WORDING: Wording = {
    "notation_empty": phrase("The line is empty. Type the dice, such as d10 d8 d6 or d10+2."),
    "notation_no_dice": phrase("There are no dice in “{text}”. Write them like this: d10 d8 d6 or d10+2."),
    "notation_wrong_layout": phrase("That looks like the wrong keyboard layout. Did you mean {meant}?"),
    "notation_unclear": phrase(
        "“{text}” is not clear. Write dice like d10, 2d6 or d10+2, and a note after a space."
    ),
    "notation_stray_number": phrase(
        "It is not clear what “{text}” is. Write a die as d8, a bonus as +2, "
        "a difficulty as dc 11, and put a note after #."
    ),
    "notation_loose_bonus": phrase(
        "Is “{text}” a bonus? Put a bonus right after the die, as in d10+2, and a note after #."
    ),
    "notation_words_without_dice": phrase(
        "“{text}” is added, but has no die or number. Type either dice or traits from a sheet, not both."
    ),
    "notation_bonus_in_pool": phrase(
        "A pool takes no bonus: its total is two of its dice. A bonus goes with a single die, as in d10+2."
    ),
    "notation_several_dice": phrase(
        "A check is one die, and here there are {count}. If a die is part of the note, put the note after #."
    ),
    "notation_two_pools": phrase("These look like two sides' dice. Roll each side on its own."),
    "notation_no_such_die": phrase("There is no d{size}. A die has from {least} to {most} sides."),
    "notation_some_faces": phrase("Only some dice have a face. Give a face for every die, or for none."),
    "notation_bad_faces": phrase("“{text}” is not a list of faces. Write them like this: 7,6,1."),
    "notation_bad_difficulty": phrase("A difficulty is one whole number from 0 to {limit}."),
    "notation_two_difficulties": phrase("Two difficulties are given, {first} and {second}. Keep one."),
    "notation_dice_in_move": phrase("Name traits from the sheet here, without dice such as “{text}”."),
    "notation_bonus_in_move": phrase(
        "Name the skill without “{text}”: its bonus comes from the sheet. Or type a die, as in d10+2."
    ),
    "notation_name_missing": phrase("A name must follow “against” or “for”."),
    "notation_two_names": phrase("Two names are given where one fits: “{first}” and “{second}”. Keep one."),
    "notation_bonus_too_large": phrase("A bonus or a penalty is at most {limit}."),
    "notation_number_too_long": phrase("A number is too long: the limit is {limit} digits."),
    "notation_line_too_long": phrase("The line is too long. The limit, in characters, is {limit}."),
    "notation_sheet_too_long": phrase("The pasted sheet is too long. The limit, in characters, is {limit}."),
    "unknown_name": phrase("Nothing here is called “{name}”. Check the spelling."),
    "ambiguous_name": _ambiguous_name,
}
