"""Typer's own headings and complaints, which it writes in English only, in the user's language."""

import re
from collections.abc import Iterable
from typing import Any

from typer.core import TyperCommand, TyperGroup

from rulesets.language import N_, _

_HELP = (
    N_("Usage: {command}"),
    N_("Options:"),
    N_("Commands:"),
    N_("Show this message and exit."),
    N_("[required]"),
    N_("[default: {value}]"),
)
_COMPLAINTS = (
    N_("Usage: {command}"),
    N_("Try '{command}' for help."),
    N_("Error: {cause}"),
    N_("Missing command."),
    N_("Missing argument {name}."),
    N_("Missing option {name}."),
    N_("No such command {name}."),
    N_("No such option: {name}"),
    N_("(Possible options: {names})"),
    N_("Option {name} requires an argument."),
    N_("Option {name} does not take a value."),
    N_("Got unexpected extra argument(s) ({arguments})"),
    N_("Invalid value for {name}: {cause}"),
    N_("Input should be a valid integer, unable to parse string as an integer"),
)


def _translated(text: str, phrases: Iterable[str]) -> str:
    for phrase in phrases:
        # In the help, a line may break at any space.
        pattern = re.escape(phrase).replace(r"\ ", r"\s+")
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+)", pattern)
        text = re.sub(pattern, re.sub(r"{(\w+)}", r"\\g<\1>", _(phrase)), text)
    return text


def translate_complaint(text: str) -> str:
    return _translated(text, _COMPLAINTS)


class TranslatedCommand(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Writes the usage as the manual does: `FILE…`, and not `{FILE…}...`."""
        pieces = super().collect_usage_pieces(ctx)
        return [piece.removesuffix("...").strip("{}") for piece in pieces]

    def get_help(self, ctx: Any) -> str:
        return _translated(super().get_help(ctx), _HELP)


class TranslatedGroup(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _translated(super().get_help(ctx), _HELP)
