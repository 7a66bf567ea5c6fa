"""Print, Export, Share and Compare, for a roster of either kind.

Each command imports its dialog when it is used, so that an army opens quickly.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from desktop.sheets.preview import PrintPreview, page_settings
from desktop.shell import commands
from desktop.shell.commands import Command
from desktop.shell.workspace import Workspace
from desktop.widgets import dialogs
from desktop.widgets.for_whom import ask_for_whom
from rulesets.audience import OWNER, PUBLIC, Audience
from rulesets.forms import Input, options_of
from rulesets.language import N_, _

if TYPE_CHECKING:
    from desktop.shell.compare_dialog import Comparer

SHARE = Command(
    "share",
    N_("Share…"),
    "Ctrl+Shift+C",
    "share-variant-outline",
    N_("Copy the army for a chat, a mail or a forum."),
    menu="file",
    place=32,
)
EXPORT_FOR_OPPONENT = Command(
    "export_for_opponent",
    N_("Export for the Opponent…"),
    "Ctrl+Shift+E",
    hint=N_("Without notes and secret gear."),
    menu="file",
    place=30,
)
COMPARE = Command(
    "compare",
    N_("Compare…"),
    icon="compare-horizontal",
    hint=N_("See what was added, removed and changed since another list."),
    place=50,
)


def layout_settings(**more_layouts: str) -> list[Input]:
    layouts = {"full": _("Full roster"), "muster": _("One-page muster"), "cards": _("Unit cards")}
    return [
        Input("layout", _("Layout"), "choice", options=options_of(layouts | more_layouts)),
        Input(
            "columns",
            _("Columns"),
            "choice",
            options=options_of({"": _("Automatic"), "1": _("One column"), "2": _("Two columns")}),
            applies=lambda options: options["layout"] != "muster",
        ),
        *page_settings(),
    ]


class Sharing(ABC):
    """The commands by which a roster leaves its workspace. Each kind fills in what differs."""

    def __init__(self, workspace: Workspace[Any]) -> None:
        self._workspace = workspace

    @abstractmethod
    def own_types(self) -> Mapping[str, str]:
        """The endings to export by their titles, besides those that every roster has."""

    @abstractmethod
    def share_formats(self) -> Mapping[str, Sequence[str]]:
        """A title and a hint for each ending that Share offers."""

    @abstractmethod
    def writer(self) -> Callable[[str, Audience], bytes]:
        """What writes the roster as it is now, in the background, for an ending and an audience."""

    def share_writer(self, ending: str) -> Callable[[Audience], bytes]:
        return partial(self.writer(), ending)

    @abstractmethod
    def preview(self) -> PrintPreview: ...

    @abstractmethod
    def comparer(self) -> "Comparer[Any]": ...

    def offer(self, enabled: Callable[[], bool] = lambda: True) -> None:
        for command, run in (
            (commands.EXPORT, self._ask_and_export),
            (EXPORT_FOR_OPPONENT, partial(self._export, PUBLIC)),
            (commands.PRINT, self._print),
            (SHARE, self._share),
            (COMPARE, self._compare),
        ):
            self._workspace.offer(command, run, enabled)

    def _ask_and_export(self) -> None:
        if audience := ask_for_whom(self._workspace, (OWNER, PUBLIC)):
            self._export(audience)

    def _export(self, audience: Audience) -> None:
        name, write = self._workspace.document.title, self.writer()
        types = {
            _("PDF"): ".pdf",
            _("Web page"): ".html",
            _("Markdown"): ".md",
            _("Plain text"): ".txt",
            **self.own_types(),
        }
        if not audience.secrets:
            name = _("{name} (for the opponent)").format(name=name)
        self._workspace.export_file(types, lambda ending, progress: write(ending, audience), name)

    def _print(self) -> None:
        dialogs.run(self.preview())

    def _share(self) -> None:
        from desktop.sheets.sharing.share_dialog import ShareDialog

        host = self._workspace.host
        if dialogs.run(ShareDialog(host.widget, self.share_formats(), self.share_writer)):
            host.notify(_("Copied. Paste it into a chat, a mail or a forum."))

    def _compare(self) -> None:
        from desktop.shell.compare_dialog import CompareDialog

        workspace = self._workspace
        workspace.commit_typing()
        dialogs.run(CompareDialog(workspace.host, workspace.document, self.comparer()))
