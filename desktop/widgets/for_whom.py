"""The question “For whom?”, which every export, print and share dialog asks in the same way."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QWidget

from desktop.widgets import dialogs
from desktop.widgets.basic import column, label
from desktop.widgets.forms import Choice
from rulesets.audience import OWNER, OWNER_WITH_NOTES, PUBLIC, Audience
from rulesets.language import _

#: For a document that has neither players nor a game master's notes.
PUBLIC_OR_OWNER = (PUBLIC, OWNER)


def game_masters_audiences(players: Iterable[str] = ()) -> list[Audience]:
    return [PUBLIC, *map(Audience, players), OWNER, OWNER_WITH_NOTES]


def _title(audience: Audience) -> str:
    if audience.player is not None:
        return _("Only {player}").format(player=audience.player)
    if audience.gm_notes:
        return _("Me, with secrets and notes")
    return _("Me, with secrets") if audience.secrets else _("Everyone, without secrets")


def _hint(audience: Audience) -> str:
    if audience.player is not None:
        return _("It holds what this player knows, and is not for the others.")
    if audience.secrets:
        return _("Any secrets stay in it, so it is not for your opponents.")
    return _("It holds only what everyone may know.")


class ForWhom(QWidget):
    """Asks for an audience. It starts at the first on offer, and never remembers a choice."""

    def __init__(self, offered: Sequence[Audience]) -> None:
        super().__init__()
        self.choice = Choice(_("For whom?"), {audience: _title(audience) for audience in offered})
        self.changed = self.choice.currentIndexChanged
        self._hint = label(_hint(self.audience), "muted", wrap=True)
        self.setLayout(column(label(_("For whom?")), self.choice, self._hint))
        self.changed.connect(self._explain)

    @property
    def audience(self) -> Audience:
        audience: Audience = self.choice.value
        return audience

    def _explain(self) -> None:
        self._hint.setText(_hint(self.audience))


def ask_for_whom(parent: QWidget, offered: Sequence[Audience], action: str = "") -> Audience | None:
    """Asks for the audience of an export, or another `action`. `None` if the user cancels."""
    for_whom, title = ForWhom(offered), action or _("Export")
    for_whom.setMinimumWidth(for_whom.fontMetrics().averageCharWidth() * 64)
    accepted = dialogs.run_form(parent, title, action or _("Export…"), for_whom, None)
    return for_whom.audience if accepted else None
