"""What a workspace offers for export or print: a handout, as it is shown just now."""

from collections.abc import Collection
from dataclasses import dataclass

from desktop.atlas.painter.style import Style
from desktop.sheets.atlas.handout import Handout
from rulesets.atlas.geometry import Bounds
from rulesets.language import _


@dataclass(frozen=True)
class Subject:
    handout: Handout
    #: The view and the layers that the dialogs start with.
    style: Style
    visible: Bounds | None = None
    selected: Collection[int] = ()
    #: Whether the game master's notes can be asked for.
    is_game_master: bool = True

    def views(self, *, gm_notes: bool) -> dict[str, str]:
        fields = self.handout.fields.items()
        titles = {
            key: str(field.name) or key for key, field in fields if gm_notes or not field.secret
        }
        return Style(fields=titles).views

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
