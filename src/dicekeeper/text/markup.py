"""A post as plain text, BBCode or Markdown. Whatever users typed stays text in each of them."""

import re
import string
import unicodedata
from urllib.parse import quote

from dicekeeper.text.posts import Line, Post

FORMATS = ("plain", "bbcode", "markdown")

# Forums strip zero-width characters, so what parts a sequence must be a real space, however narrow.
GAP = "\N{NARROW NO-BREAK SPACE}"
_BRACKETS = str.maketrans("[]", "()")
_WHERE_TO_PART = re.compile(
    r"""
      (?<=[;=])(?=\S)                   # smileys: ;) =D
    | (?<=:)(?=[^\s\d])                 # :D :lol: and every address with a scheme
    | (?<=\D:)(?=\d) | (?<=^:)(?=\d)    # :3, but not 12:30
    | (?<=[8B%*])(?=[-^']?\))           # 8) B-) %)
    | (?<=[\^oO0])(?=_[\^oO0]) | (?<=\^)(?=\^)
    | (?<=\()(?=[ynYN]\))               # thumbs up and down
    | (?<=[@#<])(?=\S)                  # mentions, tags, entities, HTML
    | (?<=\S\.)(?=[^\W\d]{2})           # bare domains
    | (?<=[wW]{3}\.)(?=\S) | (?<=[wW]{3})(?=\d)
    | (?<=/)(?=/)
    """,
    re.VERBOSE,
)
_INSIDE_EMOJI = re.compile("(?<=[\u2600-\U0001faff])\u200d(?=[\u2600-\U0001faff])")
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
_ENDS_AN_ADDRESS = re.compile(r"""[\s\[\]()<>"'`\\]""")
_BBCODE = {"strong": "[b]{}[/b]", "aside": "[i]{}[/i]", "labels": "[i]{}[/i]"}
_MARKDOWN = {"strong": "**{}**", "aside": "*{}*", "labels": "*{}*"}


def render(post: Post, format: str) -> str:
    _check(format)
    lines = [Line(inert(line.text), line.style) for line in (Line(post.title, "strong"), *post.lines)]
    lines = [line for line in (*lines, Line(inert(post.receipt))) if line.text]
    link_text = inert(post.link_text)
    if format == "plain":
        link = [f"{link_text}: {''.join(post.link.split())}"] if post.link else []
        return "\n".join([*(line.text for line in lines), *link])
    if format == "bbcode":
        link = [f"[url={_address(post.link)}]{link_text}[/url]"] if post.link else []
        body = [_BBCODE.get(line.style, "{}").format(line.text) for line in lines]
        return "[quote]" + "\n".join([*body, *link]) + "[/quote]"
    link = [f"[{_escaped(link_text)}]({_address(post.link)})"] if post.link else []
    body = [_MARKDOWN.get(line.style, "{}").format(_escaped(line.text)) for line in lines]
    # Two spaces keep a line break, and the empty line keeps what is typed next out of the quotation.
    return "  \n".join(f"> {line}" for line in [*body, *link]) + "\n\n"


def picture_markup(url: str, link: str, format: str) -> str:
    """A card that leads to its page."""
    _check(format)
    if format == "bbcode":
        return f"[url={_address(link)}][img]{_address(url)}[/img][/url]"
    if format == "markdown":
        return f"[![dicekeeper]({_address(url)})]({_address(link)})"
    return f"{url}\n{link}"


def inert(text: str) -> str:
    """One line that no forum takes for a tag, a smiley, a mention or a link."""
    joiners = {found.start() for found in _INSIDE_EMOJI.finditer(text)}
    visible = "".join(
        letter
        for place, letter in enumerate(text)
        if letter.isspace() or place in joiners or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return _WHERE_TO_PART.sub(GAP, " ".join(visible.split()).translate(_BRACKETS))


def _escaped(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def _address(url: str) -> str:
    return _ENDS_AN_ADDRESS.sub(lambda found: quote(found[0]), url)


def _check(format: str) -> None:
    if format not in FORMATS:
        raise ValueError(f"not a format: {format!r}")
