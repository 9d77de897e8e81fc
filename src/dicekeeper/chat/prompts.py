"""“Your move” messages: the first question of each step that a seat owes."""

from collections.abc import Sequence

from dicekeeper.campaign.views import CampaignView, WaitView
from dicekeeper.chat import steps
from dicekeeper.chat.forms import Ask, Form
from dicekeeper.chat.outgoing import Message, Setting, plain
from dicekeeper.text import paths
from dicekeeper.text.language import Language

MOST_AT_ONCE = 10


def move_key(wait: WaitView) -> str:
    """A step that comes to be owed again, as after a correction, is a new move."""
    return f"{steps.wait_key(wait)}@{wait.since.timestamp():.0f}"


def prompt(t: Language, setting: Setting, table: CampaignView, wait: WaitView, cause: str) -> Message:
    try:
        steps.step(Form(t, steps.draft_for(wait, table.id, cause), table))
    except Ask as asked:
        if wait.matter:
            asked.message.lines += setting.on_the_web(t, paths.matter(table.id, wait.matter))
        return asked.message
    raise AssertionError(f"the step {wait.step} asks nothing")


def prompts(
    t: Language, setting: Setting, table: CampaignView, waits: Sequence[WaitView], cause: str
) -> list[Message]:
    messages = [prompt(t, setting, table, wait, cause) for wait in waits[:MOST_AT_ONCE]]
    if rest := len(waits[MOST_AT_ONCE:]):
        more = t.plural(
            "{n} more move waits. Send /moves later.", "{n} more moves wait. Send /moves later.", rest
        )
        messages.append(Message(plain(more)))
    return messages
