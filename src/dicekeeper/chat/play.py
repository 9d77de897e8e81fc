"""A linked seat's play: typed rolls and forms, carried to `act`."""

from dicekeeper.app.callers import Seated
from dicekeeper.app.chat_desk import SeatLink
from dicekeeper.campaign import commands as c
from dicekeeper.campaign.parsing import parse_command
from dicekeeper.campaign.queries import JournalPage
from dicekeeper.chat.exchange import Exchange
from dicekeeper.chat.forms import Ask, Form
from dicekeeper.chat.openings import FORMS
from dicekeeper.chat.outgoing import Draft, Message, aside, plain, short_id
from dicekeeper.chat.prompts import prompts
from dicekeeper.rules.refusal import Ambiguous, Conflict, Forbidden, Illegal
from dicekeeper.text.entries import entry_sentence
from dicekeeper.text.matters import wait_sentence


def typed_roll(exchange: Exchange, link: SeatLink, line: str, *, hidden: bool) -> None:
    t = exchange.own
    try:
        command = exchange.understand(link, line).command
    except Ambiguous as doubt:
        if doubt.code != "which_matter":
            raise
        exchange.confide(link, Message(plain(t("Several rolls wait for you. Answer each below."))))
        moves(exchange, link)
        return
    if isinstance(command, c.FreeRoll | c.FreeRollFromSheet):
        command = command.model_copy(update={"hidden": hidden})
        _warn_of_owed_roll(exchange, link)
    elif hidden:
        raise Illegal("chat_owed_roll_not_hidden")
    _act(exchange, link, command, short_id(exchange.key))


def _warn_of_owed_roll(exchange: Exchange, link: SeatLink) -> None:
    t = exchange.own
    if any(wait.mine and wait.step == "roll" for wait in exchange.table(link).board):
        warning = t("A free roll does not answer the roll that waits for you. See /moves.")
        exchange.confide(link, Message(aside(warning)))


def owes_a_move(exchange: Exchange, link: SeatLink) -> bool:
    return any(wait.mine for wait in exchange.table(link).board)


def moves(exchange: Exchange, link: SeatLink) -> None:
    t, table = exchange.own, exchange.table(link)
    waits = [wait for wait in table.board if wait.mine]
    nothing = Message(plain(t("Nothing waits for you. /board shows who waits for whom.")))
    for message in prompts(t, exchange.setting, table, waits, exchange.key) or [nothing]:
        exchange.confide(link, message)
    exchange.point_to_private()


def begin(exchange: Exchange, link: SeatLink, form: str, typed: str) -> None:
    draft = Draft(form=form, id=short_id(exchange.key), campaign=link.campaign, seat=link.seat, typed=typed)
    go_on(exchange, link, draft)


def owner_of(exchange: Exchange, draft: Draft) -> SeatLink:
    """The sender's seat to which the draft belongs."""
    seats = [link for link in exchange.links if link.campaign == draft.campaign]
    if not seats:
        raise Forbidden("chat_link_your_seat", messenger=exchange.setting.bot.messenger)
    for link in seats:
        if link.seat == draft.seat or (draft.seat is None and exchange.heads[link.id].gm):
            return link
    raise Forbidden("chat_not_your_button")


def go_on(exchange: Exchange, link: SeatLink, draft: Draft) -> None:
    """Ask the form's next question, or carry out its command."""
    table = exchange.table(link)
    form = Form(exchange.own, draft, table)
    try:
        command = parse_command(FORMS[draft.form](form))
    except Ask as asked:
        _ask(exchange, link, draft, asked)
        return
    except Conflict as refusal:
        if refusal.code != "chat_step_taken":
            raise
        done = False
    else:
        done = _act(exchange, link, command, draft.id)
    # In a group one message may hold several players' buttons.
    others = [wait for wait in table.board if wait.matter == draft.about and not wait.mine]
    if exchange.pressed_on and exchange.place.private and done:
        # What was chosen stays. The hints go, and so does "your move".
        answered = [line for line in form.lines[1 if draft.wait else 0 :] if line.style != "aside"]
        exchange.confide(link, Message(answered), in_place=True)
    elif exchange.pressed_on and (exchange.place.private or (done and not others)):
        exchange.take_buttons_away(exchange.pressed_on)
    if not done:
        exchange.notice = _since_then(exchange, link, draft)
        if not exchange.pressed_on:
            exchange.confide(link, Message(plain(exchange.notice)))


def _ask(exchange: Exchange, link: SeatLink, draft: Draft, asked: Ask) -> None:
    buttons = [button for group in asked.message.groups for button in group]
    from_group = exchange.pressed_on and not exchange.place.private
    if from_group and not draft.answers and len(buttons) == 1 and isinstance(buttons[0].action, Draft):
        go_on(exchange, link, buttons[0].action)  # There is nothing to choose, so the one press rolls.
        return
    # The button that reveals a roll sits under that roll, which must stay.
    exchange.confide(link, asked.message, in_place=draft.form != "reveal")
    if exchange.pressed_on and not from_group:
        exchange.note_shown(asked.draft)
    if asked.typing:
        exchange.await_typing(link, asked.draft, asked.typing)
    exchange.point_to_private()


def _act(exchange: Exchange, link: SeatLink, command: c.Command, once: str) -> bool:
    """False if it had been done already. Either way it is the feed that shows the result."""
    exchange.campaign = link.campaign
    if exchange.place.private:
        exchange.desk.change_seat(link, asked=True)
    try:
        outcome = exchange.referee.act(Seated(link.seat), link.campaign, command, f"chat:{once}")
    except Conflict as refusal:
        if refusal.code != "request_key_reused":
            raise
        return False
    if any(entry.hidden for entry in outcome.entries):
        exchange.point_to_private()
    return any(entry.n > exchange.heads[link.id].last for entry in outcome.entries)


def _since_then(exchange: Exchange, link: SeatLink, draft: Draft) -> str:
    """What an old button says: the latest turn in its matter, and whose move it is now."""
    t, game = exchange.own, exchange.heads[link.id].game
    if draft.about is None:
        return t("This has been done already.")
    latest = JournalPage(matter=draft.about, latest=True, limit=1)
    page = exchange.referee.read(Seated(link.seat), link.campaign, latest)
    matter = page.matters[draft.about]
    now = [wait_sentence(t, game, wait) for wait in matter.waits[:1]]
    what = " ".join([entry_sentence(t, game, page.entries[-1], matter), *now])
    return t("This button is out of date. {what}", what=what)
