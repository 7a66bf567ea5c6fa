"""How a game describes its situation inputs. The panel is built from this."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from rulesets.language import _, format_number
from rulesets.problems import Refusal, nearest
from rulesets.values import fold_key, read_whole


class BadSetting(Refusal):
    def __init__(self, message: str, *location: str) -> None:
        super().__init__(message)
        self.location = location


@dataclass(frozen=True)
class Choice:
    id: str
    title: str
    hint: str = ""


@dataclass(frozen=True)
class Setting:
    """A key of the battle file. Its texts are in the user's language."""

    key: str
    title: str
    default: Any
    #: `data` is anything that the game reads itself. The panel does not show it.
    kind: Literal["choice", "number", "switch", "data"] = "choice"
    choices: Sequence[Choice] = ()
    least: int = 0
    most: int = 1000
    #: Whether each side has its own.
    per_side: bool = False
    hint: str = ""
    #: Shown in place of the number `least`.
    least_title: str = ""
    #: Whether it matters, given the values of its fellow settings.
    applies: Callable[[Mapping[str, Any]], bool] | None = None

    def describe(self, value: Any) -> str:
        if self.kind == "switch":
            value = _("yes") if value else _("no")
        return f"{self.title}: {next((c.title for c in self.choices if c.id == value), value)}"

    def read(self, written: Any) -> Any:
        """Raises `ValueError`."""
        match self.kind:
            case "choice":
                ids = {fold_key(choice.id): choice.id for choice in self.choices}
                if fold_key(written) in ids:
                    return ids[fold_key(written)]
                message = _("“{key}” cannot be “{value}”. Possible: {expected}.")
                value, expected = str(written)[:60], ", ".join(ids.values())
                raise ValueError(message.format(key=self.key, value=value, expected=expected))
            case "number":
                number = read_whole(written)
                if isinstance(number, int) and self.least <= number <= self.most:
                    return number
                message = _("“{key}” must be a whole number from {least} to {most}.")
                least, most = format_number(self.least), format_number(self.most)
                raise ValueError(message.format(key=self.key, least=least, most=most))
            case "switch":
                try:
                    return TypeAdapter(bool).validate_python(written)
                except ValidationError:
                    message = _("“{key}” must be true or false.")
                    raise ValueError(message.format(key=self.key)) from None
        return written


def read_settings(
    written: Mapping[str, Any], settings: Sequence[Setting], other_keys: Collection[str], *at: str
) -> dict[str, Any]:
    """A value for every setting. `other_keys` may stand beside them in the file, at `at`."""
    by_key = {setting.key: setting for setting in settings}
    values = {setting.key: setting.default for setting in settings}
    for key, value in written.items():
        if key not in by_key:
            known = [*by_key, *other_keys]
            meant = nearest(key, known)
            message = (
                _("Unknown key “{key}”. Did you mean “{meant}”?")
                if meant
                else _("Unknown key “{key}”. Possible here: {keys}.")
            )
            raise BadSetting(message.format(key=key, meant=meant, keys=", ".join(known)), *at, key)
        try:
            values[key] = by_key[key].read(value)
        except ValueError as error:
            raise BadSetting(str(error), *at, key) from error
    return values
