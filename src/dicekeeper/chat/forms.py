"""Forms as plain functions that ask questions and return a command.

A form is run afresh at every press, with the answers so far. The first question that has none stops it, by
raising the message that asks.
"""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from dicekeeper.campaign import limits
from dicekeeper.campaign.values import Named
from dicekeeper.campaign.views import CampaignView, CharacterView, MatterView
from dicekeeper.chat.outgoing import Button, Draft, Message, Tap, Tick, aside, plain, strong
from dicekeeper.chat.platform import Line
from dicekeeper.rules.dice import MAX_DIFFICULTY
from dicekeeper.rules.notation import fold
from dicekeeper.rules.refusal import Conflict, Malformed, TooMuch
from dicekeeper.text.language import Language

Choice = TypeVar("Choice", int, str)

PAGE = 24
DICE = "🎲 "


class Ask(Exception):
    """`draft` is what the message shows. `typing` is the answer that the player's next message fills in."""

    def __init__(self, message: Message, draft: Draft, typing: str | None) -> None:
        self.message = message
        self.draft = draft
        self.typing = typing


class Form:
    def __init__(self, t: Language, draft: Draft, table: CampaignView) -> None:
        self.t = t
        self.draft = draft
        self.table = table
        self.lines: list[Line] = []
        self._last_answer: str | None = None

    @property
    def matter(self) -> MatterView | None:
        return next((one for one in self.table.open if one.id == self.draft.about), None)

    @property
    def standing(self) -> list[CharacterView]:
        return [one for one in self.table.characters if not one.retired and not one.out]

    def one(self, name: str, question: str, options: Mapping[Choice, str], *, always: bool = False) -> Choice:
        """A lone option is taken without asking, unless `always`."""
        if not options:
            raise Conflict("chat_nothing_to_choose")
        if len(options) == 1 and not always and name not in self.draft.answers:
            self.draft = self.draft.with_answers({name: next(iter(options))})
        answer: Choice | None = self.draft.answers.get(name)
        if answer is None or answer not in options:
            raise self._question(
                question, name, [self._button(label, {name: key}) for key, label in options.items()]
            )
        self._note(question, options[answer], name if always or len(options) > 1 else None)
        return answer

    def character(
        self, name: str, question: str, among: Iterable[CharacterView | Named], *, nobody: str = ""
    ) -> int:
        """With `nobody`, that is an option too, and gives 0."""
        options = {one.id: one.name for one in among}
        return self.one(name, question, {0: nobody} | options if nobody else options)

    def many(
        self,
        name: str,
        question: str,
        options: Mapping[Choice, str],
        done: Callable[[list[Choice]], str],
        *,
        usual: Collection[Choice] = (),
        clash: Callable[[Choice, Choice], bool] = lambda one, other: False,
        at_least: int = 0,
    ) -> list[Choice]:
        """`done` labels the button that ends it. Ticking an option unticks those that `clash` with it."""
        if at_least and not options:
            raise Conflict("chat_nothing_to_choose")
        given = list(self.draft.answers.get(name, usual))
        if (tick := self.draft.tick) and tick.question == name:
            tapped = [key for key in options if key == tick.option and tick.on]
            given = [one for one in options if one in given and one != tick.option]
            given = [one for one in given if not any(clash(key, one) for key in tapped)] + tapped
            untapped = self.draft.model_copy(update={"tick": None})
            self.draft = untapped.with_answers({name: given, f"{name}:done": False})
        ticked: list[Choice] = [key for key in options if key in given]
        if self.draft.answers.get(f"{name}:done") and len(ticked) == len(given):
            chosen = ", ".join(options[key] for key in ticked)
            self._note(question, chosen or self.t.within("chat", "None"), f"{name}:done")
            return ticked

        def toggle(key: Choice) -> Button:
            tick = Tick(question=name, option=key, on=key not in ticked)
            label = options[key] if tick.on else f"✅ {options[key]}"
            return Button(label, self.draft.with_answers({name: ticked}).model_copy(update={"tick": tick}))

        finish = [self._button(done(ticked), {name: ticked, f"{name}:done": True})]
        raise self._question(
            question, name, [toggle(key) for key in options], finish if len(ticked) >= at_least else []
        )

    def text(self, name: str, question: str, *, skip: str = "", limit: int = limits.NOTE) -> str:
        """What was typed after the command answers the first such question. `skip` offers to say nothing."""
        if self.draft.typed:
            self.draft = self.draft.with_answers({name: self.draft.typed}).model_copy(update={"typed": ""})
        answer: str | None = self.draft.answers.get(name)
        if answer is None:
            hint = self.t("Send your answer as a message.")
            raise self._question(question, name, [self._button(skip, {name: ""})] if skip else [], hint=hint)
        if len(answer) > limit:
            raise TooMuch("chat_answer_too_long", limit=limit)
        self._note(question, answer or skip, name)
        return answer

    def difficulty(self, usual: Iterable[int], *, skip: str = "") -> int | None:
        question, answer = self.t("What is the difficulty?"), self.draft.answers.get("difficulty")
        if answer is None:
            numbers = [self._button(str(one), {"difficulty": str(one)}) for one in usual]
            skipping = [self._button(skip, {"difficulty": ""})] if skip else []
            raise self._question(
                question, "difficulty", numbers, skipping, hint=self.t("Or send any other number.")
            )
        self._note(question, answer or skip, "difficulty")
        return _difficulty(answer) if answer else None

    def confirm(self, label: str, **switches: Mapping[Any, str]) -> dict[str, Any]:
        """The last look before sending. A switch steps through its options, starting at the first."""
        chosen = {name: self.draft.answers.get(name, next(iter(one))) for name, one in switches.items()}
        if self.draft.answers.get("confirmed"):
            return chosen
        buttons = []
        for name, options in switches.items():
            keys = list(options)
            following = keys[(keys.index(chosen[name]) + 1) % len(keys)]
            buttons.append(self._button(f"↻ {options[chosen[name]]}", {name: following}))
        raise self._question("", "confirmed", buttons, [self._button(f"✔ {label}", {"confirmed": True})])

    def _note(self, question: str, answer: str, undone_by: str | None) -> None:
        self.lines += plain(f"{question} {answer.removeprefix(DICE)}") if question else []
        self._last_answer = undone_by or self._last_answer

    def _button(self, label: str, answers: dict[str, Any]) -> Button:
        return Button(label, self.draft.with_answers(answers).model_copy(update={"tick": None}))

    def _question(
        self, question: str, name: str, options: Sequence[Button], ends: Sequence[Button] = (), hint: str = ""
    ) -> Ask:
        # An answer that has gone stale must not carry an earlier confirmation with it.
        options, ends = (_unconfirmed(name, group) for group in (options, ends))
        start = self.draft.answers.get(f"{name}:from", 0)
        start = start if start < len(options) else 0
        ways = []
        if len(options) > PAGE:
            ways.append(self._button(self.t("More…"), {f"{name}:from": start + PAGE}))
        if self._last_answer:
            earlier = {key: one for key, one in self.draft.answers.items() if key != self._last_answer}
            ways.append(
                Button(
                    "← " + self.t("Back"), self.draft.model_copy(update={"answers": earlier, "tick": None})
                )
            )
        if not self.draft.wait:
            ways.append(Button("✕ " + self.t("Never mind"), Tap(kind="drop")))
        lines = self.lines + strong(question) + aside(hint)
        message = Message(lines, [options[start : start + PAGE], ends, _unconfirmed("", ways)])
        return Ask(message, self.draft, name if hint else None)


def _unconfirmed(asked: str, buttons: Sequence[Button]) -> list[Button]:
    def cleared(button: Button) -> Button:
        if isinstance(button.action, Draft) and button.action.answers.get("confirmed"):
            return Button(button.label, button.action.with_answers({"confirmed": False}))
        return button

    return list(buttons if asked == "confirmed" else map(cleared, buttons))


def _difficulty(typed: str) -> int:
    words = fold(unicodedata.normalize("NFKC", typed)).strip(" .!").split()
    digits = (
        words[-1] if len(words) == 1 or words[:-1] in (["сл"], ["сложность"], ["dc"], ["difficulty"]) else ""
    )
    if not (digits.isdecimal() and len(digits) < 9 and int(digits) <= MAX_DIFFICULTY):
        raise Malformed("notation_bad_difficulty", limit=MAX_DIFFICULTY)
    return int(digits)
