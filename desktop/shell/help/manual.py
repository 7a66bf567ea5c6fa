"""The manual's window: its contents, a search, and the page."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QFont, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

import resources
from desktop.shell.help.manual_page import ManualPage
from desktop.shell.help.walkthroughs import WALKTHROUGHS
from desktop.widgets.basic import column, holding, icon_button, label, named, row, search_field
from desktop.widgets.dialogs import SideWindow
from desktop.widgets.theme import icon
from rulesets.language import _, current_language

_NARROW = 700
_GUIDES = (
    "armies",
    "battlescribe",
    "library",
    "printing",
    "battles",
    "field-battles",
    "maps",
    "map-themes",
    "map-exchange",
    "campaigns",
    "computer",
    "homebrew",
)
_BACKGROUND = (
    "installing",
    "reference",
    "performance",
    "architecture",
    "contributing",
    "translating",
)


def manual_folder() -> Path:
    """Where the pages are: among a wheel's resources, or in a checkout's `docs`."""
    installed = resources.FOLDER / "manual"
    return (installed if installed.is_dir() else resources.FOLDER.parent / "docs").resolve()


def page_file(page: str) -> Path:
    """The page in the user's language if it has been translated, and otherwise in English."""
    translated = manual_folder() / current_language() / f"{page}.md"
    return translated if translated.is_file() else manual_folder() / f"{page}.md"


def _chapters() -> Iterator[tuple[str, Iterable[Path]]]:
    yield _("First steps"), map(page_file, WALKTHROUGHS)
    yield _("Manual"), map(page_file, _GUIDES)
    yield _("The games"), sorted(manual_folder().glob("games/*.md"))
    yield _("Reference"), map(page_file, _BACKGROUND)


class Manual(SideWindow):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Manual"))
        self.search = search_field(_("Search"))
        self.contents = named(QListWidget(), _("Pages"))
        self.contents.setStyleSheet(
            "QListWidget { background: transparent; border: none; }"
            "QListWidget::item { padding: 3px 6px; border: none; }"
            "QListWidget::item:selected"
            " { background: palette(highlight); color: palette(highlighted-text); }"
        )
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._entries: dict[Path, QListWidgetItem] = {}
        for title, files in _chapters():
            self._list_chapter(title, files)
        self._no_match = label(_("Nothing matches."), "muted", wrap=True)
        self._no_match.hide()
        self.page = named(ManualPage(), _("Manual"))
        back = icon_button(_("Back"), icon("arrow-left"), self.page.backward)
        back.setEnabled(False)
        self.page.backwardAvailable.connect(back.setEnabled)
        self._side = holding(column(row(back, self.search), self._no_match, self.contents))
        self._side.setFixedWidth(210)
        self.setLayout(row(self._side, self.page, margin=8))
        self.resize(1100, 660)
        self.contents.currentItemChanged.connect(self._turn_to_entry)
        self.page.sourceChanged.connect(self._follow_page)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self.page.next_match)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)

    def _list_chapter(self, title: str, files: Iterable[Path]) -> None:
        heading = QListWidgetItem(title, self.contents)
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        font = self.font()
        font.setBold(True)
        font.setCapitalization(QFont.Capitalization.AllUppercase)
        font.setPointSizeF(font.pointSizeF() * 0.85)
        heading.setFont(font)
        heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
        heading.setSizeHint(self.search.sizeHint() * 1.4)
        for file in files:
            name = file.read_text("utf-8").partition("\n")[0].lstrip("# ")
            self._entries[file] = QListWidgetItem(name, self.contents)

    def show_page(self, page: str) -> None:
        """Shows a page, such as `armies` or `games/midgard`."""
        self.search.clear()
        self._turn_to(page_file(page))
        self.bring_up()
        self.page.setFocus()

    @property
    def is_being_followed(self) -> bool:
        """Whether it is open at a walk-through, whose reader wants to come back to their place."""
        return self.isVisible() and self.page.file.stem in WALKTHROUGHS

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Gives a narrow window all to the page, so that it can stand beside the program."""
        super().resizeEvent(event)
        self._side.setVisible(self.width() >= _NARROW)

    def _turn_to(self, file: Path) -> None:
        if file != self.page.file:
            self.page.setSource(QUrl.fromLocalFile(file))

    def _turn_to_entry(self, chosen: QListWidgetItem | None) -> None:
        for file, entry in self._entries.items():
            if entry is chosen:
                self._turn_to(file)

    def _follow_page(self) -> None:
        if entry := self._entries.get(self.page.file):
            self.contents.setCurrentItem(entry)
        self.page.mark(self.search.text().strip())

    def _find(self) -> None:
        words = self.search.text().strip()
        found = [
            file
            for file in self._entries
            if words.lower() in " ".join(file.read_text("utf-8").lower().split())
        ]
        for entry in map(self.contents.item, range(self.contents.count())):
            entry.setHidden(bool(words))
        for file in found:
            self._entries[file].setHidden(False)
        self._no_match.setVisible(not found)
        if found and self.page.file not in found:
            self._turn_to(found[0])
        else:
            self.page.mark(words)
