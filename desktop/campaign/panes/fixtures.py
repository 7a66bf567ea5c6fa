"""Posting and printing the battles that wait to be played on a table."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from desktop.campaign.panes.cards import WideButton
from desktop.campaign.viewer_state import ViewerState
from desktop.file_handler import Options, read_options, split_audience
from desktop.sheets.campaign.fixtures import fixture_list, fixtures_as_post
from desktop.widgets import dialogs
from rulesets.audience import PUBLIC
from rulesets.language import _
from rulesets.progress import Progress


def fixture_buttons(parent: QWidget, viewing: ViewerState) -> Iterator[QWidget]:
    if viewing.view.has_fixtures:
        hint = _("Puts the round's battles on the clipboard, to post them in the club's chat.")
        yield WideButton(_("Copy the Fixtures"), partial(_copy, viewing), "content-copy", hint)
        yield WideButton(
            _("Print the Fixtures…"), partial(_print, parent, viewing), "printer-outline"
        )


def _copy(viewing: ViewerState) -> None:
    QApplication.clipboard().setText(fixtures_as_post(viewing.public()))
    viewing.host.notify(_("The fixtures are on the clipboard."))


def _print(parent: QWidget, viewing: ViewerState) -> None:
    from desktop.sheets.booklet import sheet_of
    from desktop.sheets.preview import PrintPreview, page_settings
    from desktop.sheets.typesetting import PageStyle, Sheet

    booklet = fixture_list(viewing.public())

    def make(options: Options, _progress: Progress) -> Sheet:
        return sheet_of(booklet, read_options(PageStyle, split_audience(options)[1]))

    dialogs.run(PrintPreview(parent, _("Fixtures"), "fixtures", page_settings(), make, [PUBLIC]))
