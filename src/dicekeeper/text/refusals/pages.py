"""Refusals that only forms can meet."""

from dicekeeper.text.language import phrase
from dicekeeper.text.refusals import Wording

WORDING: Wording = {
    "damaged_form": phrase("The form arrived damaged. Reload the page and try again."),
    "foreign_form": phrase(
        "This form did not come from this site, or cookies are off. Go back, reload the page and try again."
    ),
}
