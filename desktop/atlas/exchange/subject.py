"""What a workspace offers for export or print: a map, as it is shown just now."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from desktop.painter.style import Style
from desktop.sheets.atlas.handout import Handout
from rulesets.atlas.model.geometry import Bounds
from rulesets.audience import Audience
from rulesets.language import _


@dataclass(frozen=True)
class Subject:
    #: Makes the handout for an audience. It may be called in the background.
    handout: Callable[[Audience], Handout]
    #: Those who can be asked for. The dialogs start with the first.
    audiences: Sequence[Audience]
    #: The view and the layers that the dialogs start with.
    style: Style
    visible: Bounds | None = None
    selected: Collection[int] = ()

    @property
    def title(self) -> str:
        return self.handout(self.audiences[0]).title

    def views(self, audience: Audience) -> dict[str, str]:
        fields = self.handout(audience).fields.items()
        return Style(fields={key: str(field.name) or key for key, field in fields}).views

    @property
    def regions(self) -> dict[str, str]:
        titles = {"whole": _("The whole map")}
        if self.visible:
            titles["visible"] = _("What is on screen")
        if self.selected:
            titles["selected"] = _("The selected provinces")
        return titles

    def region(self, key: str) -> Bounds | frozenset[int] | None:
        if key == "selected":
            return frozenset(self.selected)
        return self.visible if key == "visible" else None
