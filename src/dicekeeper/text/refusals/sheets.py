"""Refusals of the sheet editor, the calculator and the campaign's own settings."""

from dicekeeper.text.language import phrase
from dicekeeper.text.refusals import Wording
from dicekeeper.text.words import trait_kind_name

_NUMBERS = {
    "difficulty": phrase("A difficulty is a whole number from {low} to {high}."),
    "people": phrase("A squad has from {low} to {high} people. Write it in digits."),
    "bonus": phrase("A bonus is a whole number from {low} to {high}."),
}

WORDING: Wording = {
    "calculator_bad_address": phrase("The link has a wrong value for “{name}”. Check the form and send it."),
    "calculator_bad_number": lambda t, field, low, high: t(_NUMBERS[field], low=low, high=high),
    "calculator_busy": phrase("Other jousts are being worked out just now. Try again in a few seconds."),
    "delete_needs_name": phrase("Nothing was deleted. To confirm, type the campaign's name: {name}"),
    "sheet_attribute_needs_die": lambda t, attribute: t(
        "Choose a die for “{name}”: a knight has all three attributes.", name=trait_kind_name(t, attribute)
    ),
    "sheet_bad_bonus": phrase("The bonus of “{name}” must be a whole number such as +2, at most {limit}."),
    "sheet_follower_needs_name": phrase("Name the minion or the army that has the skill “{skill}”."),
    "sheet_needs_name": phrase("Give the character a name."),
    "sheet_nothing_pasted": phrase("Paste the sheet's text first, or fill in the form by hand."),
    "sheet_row_needs_die": phrase("Choose a die for “{name}”, or clear its name to remove the row."),
    "sheet_row_needs_name": phrase("The row with “{typed}” has no name. Name it, or empty the whole row."),
    "sheet_spectator": phrase("A spectator can read sheets, but not write them."),
    "sheet_too_many_followers": phrase("A sheet holds at most {limit} minions, counting the army."),
    "sheet_too_many_rows": phrase(
        "A character, a minion or an army has at most {limit} skills and other traits."
    ),
}
