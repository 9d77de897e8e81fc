"""Help and usage errors in the user's language. Typer has them in English only."""

import re
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from typer._click import Context, HelpFormatter
from typer._click import exceptions as errors
from typer.core import TyperCommand, TyperGroup, TyperOption

from dicekeeper.cli.console import t
from dicekeeper.rules.refusal import Malformed


class Command(TyperCommand):
    allow_extra_args = True  # so that they are refused below, in the user's language

    def format_help(self, ctx: Context, formatter: HelpFormatter) -> None:
        _write_help(self, ctx, formatter)

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        valued = {name for one in self.params if _takes_a_value(one) for name in one.opts}
        named = [word.partition("=")[0] for word in args]
        for name in sorted(valued):
            if named.count(name) > 1:
                raise Malformed("cli_repeated_option", name=name)
        # `check -1` is a penalty, not an option.
        args = [
            f" {word}" if re.match(r"- ?\d", word) and previous not in valued else word
            for previous, word in pairwise(["", *args])
        ]
        try:
            extra = super().parse_args(ctx, args)
        except errors.UsageError as error:
            raise _as_refusal(error, ctx) from error
        if extra:
            raise Malformed("cli_extra_arguments", extra=" ".join(extra))
        return extra


class Group(TyperGroup):
    def format_help(self, ctx: Context, formatter: HelpFormatter) -> None:
        _write_help(self, ctx, formatter)
        with formatter.section(t("Commands")):
            formatter.write_dl([(name, _translated(one.help)) for name, one in self.commands.items()])

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except errors.UsageError as error:
            raise _as_refusal(error, ctx) from error

    def resolve_command(self, ctx: Context, args: list[str]) -> Any:
        if args[0] not in self.commands:
            options = get_close_matches(args[0], self.commands) or list(self.commands)
            raise Malformed("cli_unknown_command", name=args[0], options=", ".join(options))
        return super().resolve_command(ctx, args)


def _as_refusal(error: errors.UsageError, ctx: Context) -> Exception:
    command = ctx.command_path
    if isinstance(error, errors.NoSuchOption):
        return Malformed("cli_unknown_option", name=error.option_name, command=command)
    if isinstance(error, errors.BadOptionUsage):
        if "does not take" in error.message:
            return Malformed("cli_needless_value", name=error.option_name)
        return Malformed("cli_missing_value", name=error.option_name, command=command)
    if isinstance(error, errors.BadParameter) and error.param is not None:
        name = error.param.opts[0] if isinstance(error.param, TyperOption) else _placeholder(error.param)
        if isinstance(error, errors.MissingParameter):
            return Malformed("cli_missing_value", name=name, command=command)
        return Malformed("cli_bad_value", name=name, reason=error.message, command=command)
    return errors.UsageError(error.format_message())


def _write_help(command: Command | Group, ctx: Context, formatter: HelpFormatter) -> None:
    formatter.write_usage(ctx.command_path, " ".join(command.collect_usage_pieces(ctx)), t("Usage:") + " ")
    formatter.write_paragraph()
    formatter.write_text(_translated(command.help))
    arguments, options = [], []
    for parameter in command.params:
        meaning = _translated(getattr(parameter, "help", None))
        if not isinstance(parameter, TyperOption):
            arguments.append((_placeholder(parameter), meaning))
        elif not parameter.hidden:
            names = ", ".join([*parameter.opts, *parameter.secondary_opts])
            if not parameter.is_flag:
                names += " " + _placeholder(parameter)
                if parameter.show_default and isinstance(parameter.default, int | float | str):
                    meaning += " " + t("Default: {value}.", value=parameter.default)
            options.append((names, meaning))
    options.append(("--help", t("Show this help.")))
    for title, rows in ((t.within("cli", "Arguments"), arguments), (t.within("cli", "Options"), options)):
        if rows:
            with formatter.section(title):
                formatter.write_dl(rows)


def _takes_a_value(parameter: object) -> bool:
    return isinstance(parameter, TyperOption) and not (parameter.is_flag or parameter.multiple)


def _placeholder(parameter: Any) -> str:
    return str(parameter.metavar or parameter.name.upper())


def _translated(sentence: str | None) -> str:
    return t(sentence) if sentence else ""
