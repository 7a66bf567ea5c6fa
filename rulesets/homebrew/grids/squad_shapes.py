"""The cells that hold a unit's squad size, and its points for items or gear groups."""

import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from rulesets.army.model.catalogue import Size
from rulesets.army.model.ruleset_tree import as_text
from rulesets.homebrew.grids.shapes import ChoiceShape, Price, Shape
from rulesets.language import _

# A name, then a number that may hold a comma itself: `Spear 0,5, Shield 2`.
_PRICED = re.compile(r"\s*(\S.*?)[\s:=]+(\d+(?:[.,]\d+)*)\s*(?:[,;]|$)")


class SizeShape(Shape):
    """Such as `5–20`, `10` or `5+`."""

    is_number = True

    @property
    def example(self) -> str:
        return _("Such as: {example}").format(example="5–20")

    def typed(self, value: Any) -> str:
        return str(Size.model_validate(value))

    def read(self, text: str, old: Any) -> Any:
        try:
            return as_text(Size.model_validate(text).model_dump())
        except ValidationError as error:
            message = _("“{value}” is not a size such as 10, 5–20 or 5+.")
            raise ValueError(message.format(value=text[:40])) from error


@dataclass(frozen=True)
class PointsByName(Shape):
    """Such as `Spear 2, Shield 1`."""

    names: ChoiceShape = field(default_factory=ChoiceShape)

    @property
    def example(self) -> str:
        first = next(iter(self.names.options), None)
        return _("Such as: {example}").format(example=self.typed({first: "5"})) if first else ""

    def typed(self, value: Any) -> str:
        return ", ".join(f"{self.names.typed(k)} {Price().typed(p)}" for k, p in value.items())

    def read(self, text: str, old: Any) -> Any:
        points, at = {}, 0
        while at < len(text):
            if not (found := _PRICED.match(text, at, at + 200)):
                raise ValueError(f"{_('Write each name with its points.')} {self.example}")
            key = found[1] if found[1] in (old or ()) else self.names.read(found[1], None)
            points[key], at = Price().read(found[2], None), found.end()
        return points
