"""What the bot does with each thing that it hears. Nothing here knows which messenger that is."""

import logging

from dicekeeper.app.chat_desk import SeatLink
from dicekeeper.chat import chances, commands, linking, looking, loose, play
from dicekeeper.chat.commands import Command
from dicekeeper.chat.exchange import Exchange
from dicekeeper.chat.outgoing import ACTIONS, Draft, LoosePick, Mailer, Message, Setting, plain
from dicekeeper.chat.platform import Incoming, Moved, Pressed, Removed, Said
from dicekeeper.rules.notation import parse_line
from dicekeeper.rules.refusal import Conflict, Forbidden, Illegal, Malformed, Missing, Refusal, Unavailable
from dicekeeper.text.refusals import explain

log = logging.getLogger(__name__)

_ROLLS = ("roll", "pool", "hidden")


class Conversation:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._desk = setting.desk

    def handle(self, incoming: Incoming) -> str:
        """Answer an update, once, and give the notice for whoever pressed.

        It raises only `Unavailable`, and then the update is to be handled again.
        """
        try:
            match incoming:
                case Moved(old, new):
                    self._desk.move_chat(old, new)
                case Removed(chat):
                    self._desk.unlink_groups(chat=chat)
                case Said() if not incoming.place.private and not self._order(incoming):
                    pass
                case _ if not self._desk.has_seen(incoming.key):
                    return self._answer(incoming)
        except Unavailable:
            raise
        except Exception:
            log.exception("An update could not be handled, and was skipped")
        return ""

    def _order(self, said: Said) -> commands.Order | None:
        return commands.read(said.text, self._setting.bot.username)

    def _answer(self, incoming: Said | Pressed) -> str:
        exchange = Exchange(self._setting, incoming)
        try:
            if isinstance(incoming, Pressed):
                _pressed(exchange, incoming.data)
            elif order := self._order(incoming):
                _ordered(exchange, order)
            else:
                _typed(exchange, incoming.text)
        except Unavailable:
            raise
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("A command failed")
            refusal = error if isinstance(error, Refusal) else Unavailable("chat_fault")
            exchange.mailer = Mailer(self._setting.limits, incoming.key)
            if isinstance(incoming, Pressed):
                exchange.notice = explain(exchange.own, refusal)
            else:
                exchange.reply(plain(explain(exchange.t, refusal)))
        self._desk.answer(incoming.key, exchange.campaign, exchange.mailer.mail)
        return exchange.notice


def _pressed(exchange: Exchange, data: str) -> None:
    card_id, _, number = data.partition(":")
    card = exchange.desk.card(card_id, exchange.place.chat) if card_id.isalnum() else None
    actions = ACTIONS.validate_json(card.body) if card else []
    action = {str(place): one for place, one in enumerate(actions)}.get(number)
    if card is None or action is None:
        raise Missing("chat_old_button")
    exchange.stop_typing()
    if isinstance(action, Draft):
        play.go_on(exchange, play.owner_of(exchange, action), exchange.with_latest_ticks(action))
    elif isinstance(action, LoosePick):
        loose.pick(exchange, card, action)
    else:
        linking.tap(exchange, action)


def _typed(exchange: Exchange, text: str) -> None:
    awaited = exchange.typing()
    if awaited is None:
        if loose.is_bare_dice(text):
            raise Malformed("chat_needs_command", dice=text.strip())
        return
    exchange.stop_typing()
    if awaited.until <= exchange.desk.now():
        # Not raised, since a refusal would leave the question open, to be refused again.
        exchange.reply(plain(explain(exchange.t, Conflict("chat_answer_too_late"))))
        return
    exchange.take_buttons_away(awaited.message)
    draft = awaited.draft.with_answers({awaited.answer: text.strip(), "confirmed": False})
    play.go_on(exchange, play.owner_of(exchange, draft), draft)


def _ordered(exchange: Exchange, order: commands.Order) -> None:
    command, typed, seat, private = order.command, order.typed, exchange.seat, exchange.place.private
    if command is None:
        if private or order.addressed:
            raise Missing("chat_unknown_command")
        return
    bot, awaited = exchange.setting.bot, exchange.typing()
    exchange.stop_typing()
    match command.name:
        case "cancel" if awaited and awaited.until > exchange.desk.now():
            exchange.take_buttons_away(awaited.message)
            exchange.reply(plain(exchange.t("The form is closed.")))
        case "start" | "link" if typed:
            linking.link(exchange, typed)
        case "link":
            raise Malformed("chat_needs_code", messenger=bot.messenger)
        case "start" | "help":
            head = exchange.heads[seat.id] if seat and private else exchange.public_head
            exchange.reply(commands.help_lines(exchange.t, bot, head, private=private))
        case "odds" if not (seat and chances.names_traits(typed)):
            chances.of_dice(exchange, typed)
        case "roll" | "pool" if seat is None:
            loose.roll(exchange, typed, as_pool=command.name == "pool")
        case "sheet" | "board" if exchange.group:
            looking.show_group(exchange, command.name, typed)
        case "unlink" if exchange.group:
            linking.unlink_group(exchange)
        case "language" if exchange.group or (private and exchange.links):
            linking.offer_languages(exchange)
        case _ if private and (seat is None or command.name == "campaign"):
            linking.offer_seats(exchange)
        case _ if not private and exchange.group is None and command.in_groups:
            raise Missing("chat_link_the_group", messenger=bot.messenger)
        case _ if not private and (exchange.group is None or command.name == "campaign"):
            raise Missing("chat_only_in_private")
        case _ if seat is None:
            raise Forbidden("chat_link_your_seat", messenger=bot.messenger)
        case _ if seat:
            if command.name in _ROLLS and typed:
                parse_line(typed)  # A slip of the finger gives nothing away, and is answered on the spot.
            _seated(exchange, seat, command, typed)


def _seated(exchange: Exchange, seat: SeatLink, command: Command, typed: str) -> None:
    """A seat's refusal may name what only that seat knows, so it never goes to a group."""
    head = exchange.heads[seat.id]
    if command.game not in (None, head.game):
        raise Illegal("other_game")
    if command.gm and not head.gm:
        raise Forbidden("gm_only")
    try:
        _play(exchange, seat, command.name, typed)
    except Unavailable:
        raise
    except Refusal as refusal:
        exchange.mailer.mail.letters.clear()
        exchange.confide(seat, Message(plain(explain(exchange.own, refusal))))
        exchange.point_to_private()


def _play(exchange: Exchange, seat: SeatLink, name: str, typed: str) -> None:
    match name:
        case "roll" | "pool" | "hidden" if typed:
            play.typed_roll(exchange, seat, typed, hidden=name == "hidden")
        case "roll" | "pool" if play.owes_a_move(exchange, seat):
            play.moves(exchange, seat)
        case "roll" | "pool" | "hidden":
            raise Malformed("chat_needs_dice")
        case "odds":
            chances.from_sheet(exchange, seat, typed)
        case "moves":
            play.moves(exchange, seat)
        case "sheet" | "board":
            looking.show_seat(exchange, seat, name, typed)
        case "mute" | "unmute":
            linking.mute(exchange, seat, name == "mute")
        case "unlink":
            linking.offer_unlinking(exchange, seat)
        case _:
            play.begin(exchange, seat, name, typed)
