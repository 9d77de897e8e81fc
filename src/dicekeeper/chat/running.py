"""Keeping a bot running: one poller among all workers, with its three loops."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from dicekeeper.app.chat_desk import Desk
from dicekeeper.chat import commands
from dicekeeper.chat.conversation import Conversation
from dicekeeper.chat.courier import LONGEST_RETRY, Clock, Courier
from dicekeeper.chat.feed import Feed
from dicekeeper.chat.outgoing import Setting
from dicekeeper.chat.platform import (
    ChatClosed,
    Incoming,
    Platform,
    Pressed,
    Rejected,
    Said,
    SlowDown,
    Trouble,
)
from dicekeeper.rules.refusal import Unavailable

log = logging.getLogger(__name__)

PRUNING = 3600
STEADY = 60  # So long without trouble, and the host is told that it is over.

# Told of each change of state: "running" with the username, "cannot_start" with why, or a kind of `Trouble`.
Announce = Callable[[str, str], None]


class CannotStart(Exception):
    """Its text tells the host what to mend."""


async def run_when_leased(
    desk: Desk,
    open_platform: Callable[[], Awaitable[Platform]],
    public_url: str | None,
    announce: Announce,
    clock: Clock,
) -> None:
    holder = secrets.token_hex(8)

    async def leased(*, if_unknown: bool) -> bool:
        try:
            return await asyncio.to_thread(desk.hold_lease, holder)
        except Unavailable:
            return if_unknown
        except Exception:
            log.exception("The bot's lease could not be read")
            await clock.sleep(LONGEST_RETRY)
            return False

    async def serve() -> None:
        try:
            platform = await open_platform()
        except CannotStart as reason:
            # The lease is kept, or each of the other workers would say the same in turn.
            announce("cannot_start", str(reason))
            await asyncio.to_thread(desk.name_bot, None)
            await asyncio.Event().wait()
        try:
            await Bot(desk, platform, public_url, announce, clock).run()
        finally:
            await platform.close()

    try:
        while True:
            if await leased(if_unknown=False):
                serving = asyncio.create_task(serve())
                try:
                    while not serving.done() and await leased(if_unknown=True):
                        await clock.sleep(2 * clock.tick)
                finally:
                    serving.cancel()
                    (ending,) = await asyncio.gather(serving, return_exceptions=True)
                if isinstance(ending, Exception):
                    log.error("The bot stopped, and will start again", exc_info=ending)
                    await clock.sleep(LONGEST_RETRY)
            await clock.sleep(clock.tick)
    finally:
        with suppress(Unavailable, RuntimeError):  # The database may have been closed first.
            await asyncio.to_thread(desk.release_lease, holder)


class Bot:
    """Hears updates, turns the journals into letters, and has the courier send them."""

    def __init__(
        self, desk: Desk, platform: Platform, public_url: str | None, announce: Announce, clock: Clock
    ) -> None:
        self._desk = desk
        self._platform = platform
        self._public_url = public_url
        self._announce = announce
        self._clock = clock
        self._courier = Courier(desk, platform, clock)
        # Answering and feeding take turns, so that a chat's letters are stored in the order of events.
        self._pen = asyncio.Lock()
        self._news = asyncio.Event()
        self._setting: Setting | None = None
        self._state = ""
        self._troubled_at = 0.0

    async def run(self) -> None:
        async with asyncio.TaskGroup() as self._tasks:
            self._tasks.create_task(self._despite_storage(self._courier.run))
            self._tasks.create_task(self._despite_storage(self._feed))
            self._tasks.create_task(self._despite_storage(self._prune))
            self._tasks.create_task(self._despite_storage(self._listen))

    async def _despite_storage(self, loop: Callable[[], Awaitable[None]]) -> None:
        while True:
            with suppress(Unavailable):
                await loop()
            await self._clock.sleep(self._clock.tick)

    async def _listen(self) -> None:
        retry = 1
        while True:
            try:
                identity = await self._platform.connect(commands.menus())
                await asyncio.to_thread(self._desk.name_bot, identity.username)
                setting = Setting(self._desk, self._platform.limits, identity, self._public_url)
                self._setting = setting
                while True:
                    batch = await self._received()
                    # Trouble that comes and goes is one trouble, and gets one line.
                    if not self._state or self._clock.now() - self._troubled_at > STEADY:
                        self._enter("running", identity.username)
                        retry = 1
                    for incoming in batch:
                        await self._handle(Conversation(setting), incoming)
            except SlowDown as asked:
                await self._clock.sleep(asked.seconds)
            except (Trouble, ChatClosed, Rejected) as trouble:
                kind = trouble.kind if isinstance(trouble, Trouble) else "unreachable"
                if kind == "wrong_token":
                    await asyncio.to_thread(self._desk.name_bot, None)
                self._setting = None
                self._enter(kind)
                await self._clock.sleep(retry)
                self._troubled_at = self._clock.now()
                retry = min(retry * 2, LONGEST_RETRY)

    async def _received(self) -> list[Incoming]:
        try:
            return await self._platform.receive()
        except Trouble as trouble:
            if trouble.kind != "unreachable":
                raise
        # A long poll that was cut once is no news for the host.
        await self._clock.sleep(self._clock.tick)
        return await self._platform.receive()

    def _enter(self, state: str, username: str = "") -> None:
        if state != self._state:
            self._state = state
            self._announce(state, username)

    async def _handle(self, conversation: Conversation, incoming: Incoming) -> None:
        async with self._pen:
            notice = await asyncio.to_thread(conversation.handle, incoming)
        if isinstance(incoming, Pressed):
            self._tasks.create_task(self._acknowledge(incoming, notice))
        if isinstance(incoming, Said | Pressed):
            self._courier.heard_from(incoming.place.chat, incoming.place.topic)
        self._courier.new_mail.set()
        self._news.set()

    async def _acknowledge(self, press: Pressed, notice: str) -> None:
        with suppress(Trouble, SlowDown, ChatClosed):
            try:
                await self._platform.acknowledge(press, notice)
            except SlowDown as asked:
                await self._clock.sleep(asked.seconds)
                await self._platform.acknowledge(press, notice)

    async def _feed(self) -> None:
        """It rests while the messenger is out of reach, so that nobody is later sent a move long made."""
        resting: dict[str, float] = {}
        while True:
            self._news.clear()
            for link in await asyncio.to_thread(self._desk.behind) if self._setting else ():
                if (setting := self._setting) and self._clock.now() >= resting.get(link, 0):
                    try:
                        async with self._pen:
                            await asyncio.to_thread(Feed(setting).catch_up, link)
                    except Unavailable:
                        raise
                    except Exception:
                        log.exception("A chat could not be told its news, and will be tried again")
                        resting[link] = self._clock.now() + LONGEST_RETRY
                    self._courier.new_mail.set()
            await self._clock.sleep(self._clock.tick, unless=self._news)

    async def _prune(self) -> None:
        while True:
            await asyncio.to_thread(self._desk.prune)
            await self._clock.sleep(PRUNING)
