"""A pasted post as lines of bare text, without the forum's BBCode, Markdown, HTML and bullets."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from dicekeeper.rules.notation.letters import tidy

_TAGS = (
    "b|i|u|s|color|size|font|center|left|right|align|justify|indent|list|ul|ol|li|quote|code|url|spoiler|cut"
    "|table|tr|td|th|hr|h[1-6]|sub|sup|p|div|span|strong|em|br|mark|hide|hidden|private|strike|del|img"
)
_TAG = re.compile(
    rf"[\[<](?P<end>/?)(?P<name>{_TAGS}|\*)(?P<value>[= ][^\[\]<>]{{0,300}})?/?[\]>]", re.IGNORECASE
)
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{0,20}/[^()\s]{0,500}\)")
_BULLET = re.compile(r"(?:[^\w(\[«\"“„]|\(?\d{1,2}[.)](?!\d)|[a-zа-я]\))*")
_EMPHASIS = re.compile(r"[*`]|\\(?=\W)|(?<![^\W_])_+|(?<!_)_+(?![^\W_])")
_WITHHELD_TAGS = ("hide", "hidden", "private", "s", "strike", "del")
_BETWEEN_ITEMS = {"*": " ; ", "li": " ; ", "br": " ; ", "tr": " ; ", "td": " | ", "th": " | "}


@dataclass(frozen=True)
class PastedLine:
    number: int
    pasted: str
    text: str
    listed: bool = False  # bulleted or indented
    titled: bool = False  # set as a heading
    withheld: bool = False  # hidden or struck out on the forum
    after_blank: bool = False


def pasted_lines(post: str) -> Iterator[PastedLine]:
    """The lines that hold a letter or a digit."""
    withholding, after_blank = 0, False
    for number, pasted in enumerate(re.split(r"\r\n|[\n\r\v\f\x85\u2028\u2029]", post), 1):
        marked = tidy(html.unescape(pasted) if not re.search(r"&#\d{9}", pasted) else pasted)
        withheld = withholding > 0 or "~~" in marked or marked.count("||") > 1
        for tag in _TAG.finditer(marked):
            if tag["name"].lower() in _WITHHELD_TAGS:
                withholding, withheld = max(0, withholding + (-1 if tag["end"] else 1)), True
        bare = _TAG.sub(_instead_of_tag, _LINK.sub(r"\1", marked))
        bulleted = bool(re.match(r"\s*\* ", bare))
        bare = tidy(_EMPHASIS.sub("", bare))
        bullet = _BULLET.match(bare)
        lead = bullet[0] if bullet else ""
        text = bare[len(lead) :].rstrip(" ;|#=")
        if any(map(str.isalnum, text)):
            if lead.rstrip().endswith(("+", "-", "−")) and text[0].isdigit():
                text = lead.rstrip()[-1] + text
            listed = bulleted or pasted[:1].isspace() or bool(lead.strip("#=> "))
            titled = lead.startswith(("#", "==")) or text.endswith(":")
            yield PastedLine(number, pasted.strip(), text, listed, titled, withheld, after_blank)
        after_blank = not marked


def _instead_of_tag(tag: re.Match[str]) -> str:
    name = tag["name"].lower()
    if name in ("spoiler", "cut") and tag["value"]:
        return tag["value"].strip("= \"'") + ": "
    return _BETWEEN_ITEMS.get(name, "")
