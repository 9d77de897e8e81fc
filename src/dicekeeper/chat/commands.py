"""The commands: their names and aliases, how a message is read as one, and the help."""

import re
from dataclasses import dataclass

from dicekeeper.campaign.values import Game
from dicekeeper.campaign.views import CampaignHead
from dicekeeper.chat.outgoing import aside, plain, strong
from dicekeeper.chat.platform import Identity, Line, Menu
from dicekeeper.rules.notation import fold
from dicekeeper.text.language import LANGUAGES, Language, phrase


@dataclass(frozen=True)
class Command:
    """Only a Latin `name` can be in the menu. The first alias is the Russian name."""

    name: str
    aliases: str
    description: str
    needs_campaign: bool = True
    game: Game | None = None
    gm: bool = False
    in_groups: bool = False


COMMANDS = (
    Command(
        "roll",
        "бросок бросить брось кинуть кинь ролл r",
        phrase("roll dice: d10+2 and a note"),
        False,
        in_groups=True,
    ),
    Command("pool", "пул дайспул", phrase("roll a pool: d10 d8 d6 dc 11"), False, in_groups=True),
    Command("odds", "шансы", phrase("the chances: d10 d8 d6 dc 11"), False, in_groups=True),
    Command("moves", "ходы ход me", phrase("what waits for you")),
    Command("sheet", "анкета", phrase("your sheet, or another by name"), in_groups=True),
    Command("board", "доска status", phrase("who waits for whom"), in_groups=True),
    Command("hidden", "тайно скрыто", phrase("a roll that the other players do not see")),
    Command("act", "действие", phrase("propose an action"), game="knights"),
    Command("joust", "поединок вызов", phrase("challenge to a joust"), game="knights"),
    Command("yield", "сдаться", phrase("yield in a joust"), game="knights"),
    Command("contest", "состязание", phrase("offer a contest"), game="minions"),
    Command("chaos", "хаос", phrase("cast chaos magic"), game="minions"),
    Command("ask", "запрос", phrase("ask for a roll"), gm=True),
    Command("event", "событие", phrase("set an Event"), game="minions", gm=True),
    Command("world", "мир", phrase("check the world's reaction: d6+1 and a note"), game="minions", gm=True),
    Command("squad", "отряд", phrase("roll for an NPC squad: 12 +1 and a note"), game="minions", gm=True),
    Command(
        "cancel", "отмена отменить", phrase("close a form, or call off a challenge, a request or an Event")
    ),
    Command("campaign", "кампания", phrase("choose the campaign for this chat")),
    Command("mute", "тихо", phrase("stop “your move” messages and reminders")),
    Command("unmute", "громко", phrase("send them again")),
    Command("language", "язык", phrase("choose the bot's language"), in_groups=True),
    Command("unlink", "отвязать", phrase("unlink this chat from the campaign"), in_groups=True),
    Command("help", "помощь справка", phrase("what the bot can do"), False, in_groups=True),
)
_UNLISTED = (Command("start", "старт", "", False), Command("link", "привязать", "", False))
_BY_NAME = {name: one for one in (*COMMANDS, *_UNLISTED) for name in (one.name, *one.aliases.split())}

# A phone may put a space after the slash, or leave out the one before the dice, as in /rollд10.
_COMMAND = re.compile(
    r"[\s\u200b-\u200f\u2060\ufeff]*(?:@(?P<before>\w+)[\s,]+)?[/／] ?"
    r"(?P<name>[A-Za-z_]+|[^\W\dA-Za-z_]+)(?:@(?P<after>\w+))?[:,]?(?P<typed>.*)",
    re.S,
)


@dataclass(frozen=True)
class Order:
    """`command` is None for one that this bot does not know. `addressed` says that the bot was named."""

    command: Command | None
    typed: str
    addressed: bool


def read(text: str, bot: str) -> Order | None:
    """None for ordinary talk, and for what is meant for another bot."""
    found = _COMMAND.match(text)
    if found is None:
        return None
    named = found["after"] or found["before"]
    if named and named.lower() != bot.lower():
        return None
    name, typed = fold(found["name"]), found["typed"]
    if name not in _BY_NAME and name[-1] in "dkдк" and typed[:1].isdigit():
        name, typed = name[:-1], name[-1] + typed
    return Order(_BY_NAME.get(name), typed.strip(), bool(named))


def menus() -> list[Menu]:
    return [
        Menu(
            code,
            private=[(one.name, Language(code)(one.description)) for one in COMMANDS],
            group=[(one.name, Language(code)(one.description)) for one in COMMANDS if one.in_groups],
        )
        for code in LANGUAGES
    ]


def help_lines(t: Language, bot: Identity, head: CampaignHead | None, *, private: bool) -> list[Line]:
    """Only what can be used here, by this seat, in this game."""

    def usable(one: Command) -> bool:
        if head is None:
            return not one.needs_campaign
        return (private or one.in_groups) and one.game in (None, head.game) and (head.gm or not one.gm)

    def line(one: Command) -> str:
        alias = f" (/{one.aliases.split()[0]})" if t.code == "ru" else ""
        return f"/{one.name}{alias} — {t(one.description)}"

    lines = strong(head.name if head else t("I roll dice for play-by-post games."))
    lines += plain(*(line(one) for one in COMMANDS if usable(one)))
    if not private:
        lines += plain(t("If I do not answer here, add my name: /roll@{bot} d10", bot=bot.username))
    if head is None:
        how = t(
            "To play a campaign here, open its {messenger} page on the web and follow the link.",
            messenger=bot.messenger,
        )
        return lines + aside(how)
    if head.game == "knights":
        lines += plain(t("To roll from your sheet, name the traits: /roll combat + riding against Lancelot"))
    else:
        lines += plain(t("To roll from your sheet, name the skill and who acts: /roll for Sneak lockpicking"))
    return lines + aside(t("In chat the server alone draws the dice, so you have to trust its host."))
