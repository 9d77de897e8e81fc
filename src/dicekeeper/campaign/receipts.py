"""A receipt is an entry's number and the start of its hash, which covers the whole journal up to it."""

import re
import unicodedata

from dicekeeper.rules.refusal import Malformed

# Crockford's base 32. Twenty letters are 100 bits: too many to grind out a second entry with the same code.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LETTERS = 20
_GROUP = 5
_LONGEST_PASTE = 5000
LOOKALIKES = str.maketrans("OILАВСЕНКМОРТХУ", "011ABCEHKM0PTXY", "\\\u00ad\u200b\u200e\u200f\u2060\ufeff")
_GAP = r"[\s\u2010-\u2015\u2212-]{0,3}"
_CODE = re.compile(
    rf"(?<![0-9A-Z])R?([0-9]{{1,9}}){_GAP}" + _GAP.join([f"([{ALPHABET}]{{{_GROUP}}})"] * 4) + "(?![0-9A-Z])"
)


def receipt_for(n: int, entry_hash: str) -> str:
    bits = int(entry_hash[: _LETTERS * 5 // 4], 16)
    letters = "".join(ALPHABET[bits >> 5 * place & 31] for place in reversed(range(_LETTERS)))
    return "-".join([f"R{n}", *(letters[start : start + _GROUP] for start in range(0, _LETTERS, _GROUP))])


def parse_receipt(text: str) -> tuple[int, str]:
    """The entry's number and the clean code, from a code as people copy it: alone, or with its post."""
    found = _CODE.finditer(unicodedata.normalize("NFKC", text[:_LONGEST_PASTE]).upper().translate(LOOKALIKES))
    # A long run of letters in a link can look like a code, so one that starts with R is preferred.
    code = max(found, key=lambda match: (match[0].startswith("R"), match[0].count("-")), default=None)
    if code is None:
        raise Malformed("not_a_receipt")
    return int(code[1]), "-".join([f"R{int(code[1])}", *code.groups()[1:]])
