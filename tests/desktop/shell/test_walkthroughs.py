"""Follows the manual's walk-throughs in the window, in each language."""

import re

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDockWidget,
    QLabel,
    QLineEdit,
    QMenu,
    QTabBar,
    QTreeView,
    QWidget,
)

from desktop.shell.help.manual import Manual, page_file
from desktop.shell.help.walkthroughs import WALKTHROUGHS
from desktop.shell.localising import speak
from rulesets.language import LANGUAGES, _
from tests.desktop.battlescribe.building import held, pause, pick, units
from tests.desktop.campaign.chair import Chair
from tests.game_files import TOURNEY, serving, zipped
from tests.rosters import EXAMPLE


def cells_of(model, parent=None):
    parent = parent or QModelIndex()
    for row in range(model.rowCount(parent)):
        yield (cell := model.index(row, 0, parent))
        if is_tree(model):
            yield from cells_of(model, cell)


def is_tree(model):
    return not model.inherits("QAbstractTableModel") and not model.inherits("QAbstractListModel")


def texts_of(widget):
    match widget:
        case QLabel() | QAbstractButton():
            yield widget.text().removeprefix("✓ ")
        case QDockWidget():
            yield widget.windowTitle()
        case QComboBox() | QTabBar():
            text = widget.itemText if isinstance(widget, QComboBox) else widget.tabText
            yield from map(text, range(widget.count()))
        case QTreeView():
            model = widget.model()
            yield from (cell.data() for cell in cells_of(model))
            columns = range(widget.header().count())
            yield from (model.headerData(at, Qt.Orientation.Horizontal) for at in columns)


class Reader:
    """Has a walk-through open, and ticks off its bold labels as they come into sight."""

    def __init__(self, user, page):
        self.user = user
        user.window.setUpdatesEnabled(False)  # painting would double the test's time
        user.click(_(WALKTHROUGHS[page]))
        (manual,) = user.window.findChildren(Manual)
        assert manual.page.file == page_file(page)
        assert manual.page.document().firstBlock().text().lower() == _(WALKTHROUGHS[page]).lower()
        assert manual.windowHandle().transientParent() is None
        text = " ".join(manual.page.file.read_text("utf-8").split())
        manual.close()
        self.labels = set(re.findall(r"\*\*(.+?)\*\*", text))
        self.unseen = set(self.labels)
        self.look()

    def look(self, within=None):
        self.user.wait()
        shown = (w for w in (within or self.user.window).findChildren(QWidget) if w.isVisible())
        self.unseen -= {text for widget in shown for text in texts_of(widget)}

    def click(self, text, within=None):
        assert text in self.labels
        self.look(within)
        self.user.click(text, within)

    def entry(self, *path):
        """The menu entry that the page names by this path."""
        self.unseen.discard(label := " > ".join(path).replace("&", ""))
        assert label in self.labels
        menu, menus = self.user.window.menuBar(), self.user.window.findChildren(QMenu)
        for text in path:
            found = next(each for each in menu.actions() if each.text() == text)
            # `found.menu()` would hand the menu to Python, which then deletes it.
            if menu := next((each for each in menus if each.menuAction() is found), None):
                menu.aboutToShow.emit()
        return found

    def click_line(self, text, *, double=False, tick=False):
        assert text in self.labels
        self.look()
        views = [v for v in self.user.workspace.findChildren(QTreeView) if v.isVisible()]
        lines = ((view, cell) for view in views for cell in cells_of(view.model()))
        view, cell = next((view, cell) for view, cell in lines if cell.data() == text)
        click_cell(view, cell, double=double, tick=tick)

    def save(self, file):
        self.user.will_answer(file)
        self.entry(_("&File"), _("Save")).trigger()
        self.user.wait()
        assert file.is_file()


def click_cell(view, cell, *, double=False, tick=False):
    view.scrollTo(cell)
    box = view.visualRect(cell)
    point = QPoint(box.left() + 10, box.center().y()) if tick else box.center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    if double:
        QTest.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)


@pytest.fixture(params=LANGUAGES)
def say(request):
    """Picks the wording of the language that is spoken. Ask for it before `user`."""
    speak(request.param)
    return lambda **wordings: wordings[request.param]


def test_the_first_army(say, user, tmp_path):
    reader = Reader(user, "first-army")

    def create(dialog):
        pick(user, dialog, _("Game"), "Feudal")
        pick(user, dialog, _("People"), say(en="Humans", de="Menschen"))
        user.find(_("Points limit"), dialog).setValue(3000)
        reader.click(_("Create"), dialog)

    def add(unit, models, *, clicking=False):
        reader.click_line(unit, double=True)
        QApplication.processEvents()
        if clicking:  # on the number, which is selected already
            field = user.workspace.roster_view.findChild(QLineEdit)
            QTest.mouseClick(field, Qt.MouseButton.LeftButton)
        user.type(models)
        user.press("Return")
        QApplication.processEvents()

    def apply(dialog):
        changes = user.find(_("Changes"), dialog).model()
        now = {cell.siblingAtColumn(1).data() for cell in cells_of(changes)}
        assert say(en="new", de="neu") in now
        assert "0" not in now
        reader.click(_("Apply"), dialog)

    def print_cards(dialog):
        pick(user, dialog, _("Layout"), _("Unit cards"))
        user.will_answer(tmp_path / "cards.pdf")
        reader.click(_("Save as PDF…"), dialog)
        user.wait()
        reader.click(_("Close"), dialog)

    user.will_answer(create)
    reader.click(_("New Army"))
    add(say(en="Soldier", de="Soldat"), "100", clicking=True)
    reader.click_line(say(en="Spear", de="Speer"), tick=True)
    add(say(en="Knight", de="Ritter"), "5")
    chosen = [("soldier", 100, ("spear",)), ("knight", 5, ())]
    assert [(each.unit, each.count, each.gear) for each in user.value.squads] == chosen
    assert _("Legal") in reader.unseen
    for command in (_("Repair…"), _("Fill…")):
        user.will_answer(apply)
        reader.click(command)
        reader.look()
        assert _("Legal") not in reader.unseen
    assert sum(each.count for each in user.value.squads if each.unit == "knight") >= 5
    reader.save(tmp_path / "first.roster.yaml")
    user.will_answer(print_cards)
    reader.click(_("Print…"))
    printed = " ".join(PdfReader(tmp_path / "cards.pdf").pages[0].extract_text().split())
    assert say(en="Weapon art", de="Waffenkunst") in printed
    undo = user.action("undo").text()
    assert undo.startswith(_("Undo"))
    assert reader.unseen == {f"{_('&Edit')} > {_('Undo')}".replace("&", "")}


@pytest.mark.parametrize("name", ["muster.pdf", "post.md", "post.bbcode"])
def test_a_sheet_spells_out_the_short_headings(name, heerbann, application, tmp_path):
    layout = ("--layout", "muster") if name.endswith(".pdf") else ()
    sheet = tmp_path / name
    assert heerbann("export", EXAMPLE, "-o", sheet, *layout).status == 0
    text = PdfReader(sheet).pages[0].extract_text() if layout else sheet.read_text("utf-8")
    assert "WK Weapon art · KK Martial skill" in " ".join(text.split())


def test_the_clubs_game(say, user, tmp_path, monkeypatch):
    reader = Reader(user, "first-club-game")

    def create(dialog):
        pick(user, dialog, _("Game"), "Saltmarch")
        pick(user, dialog, _("Catalogue"), "Harbour League")
        reader.click(_("Create"), dialog)

    def download(dialog):
        field = user.find(_("Address of a GitHub repository or a zip"), dialog)
        field.setText(f"{server.address}/t")
        reader.click(_("Download"), dialog)

    def add_game(dialog):
        user.will_answer(download)
        reader.click(_("Add from Address…"), dialog)
        reader.click(_("Close"), dialog)

    def find_it(dialog):
        assert user.find(_("Game"), dialog).findText("Tourney") >= 0
        dialog.reject()

    user.will_answer(create)
    reader.entry(_("&File"), _("New Army")).trigger()
    reader.click_line("Harbour Captain", double=True)
    reader.click_line("Halberd")
    reader.click_line("Commander")
    assert held(user) == {"Halberd": 1, "Commander": 1}
    pause(user)
    reader.click(say(en="Add 2 × Dike Watch", de="2 × Dike Watch hinzufügen"))
    assert units(user) == ["Harbour Captain", "Dike Watch", "Dike Watch"]
    reader.click(_("What Fits?"))
    reader.save(tmp_path / "first.rosz")
    with serving(monkeypatch) as server:
        server.pages["/t"] = zipped(TOURNEY)
        user.will_answer(add_game)
        reader.entry(_("&File"), _("Games…")).trigger()
    user.will_answer(find_it)
    reader.entry(_("&File"), _("New Army")).trigger()
    assert reader.unseen == set()


def test_the_first_campaign(say, user, tmp_path):
    reader = Reader(user, "first-campaign")
    example = f"{_('Map')}: {_('Four Crowns')}"
    reader.entry(_("&File"), _("Open Example"), example).trigger()
    user.will_answer(lambda dialog: reader.click(_("Begin the Campaign"), dialog))
    reader.entry(_("&File"), _("New Campaign")).trigger()
    chair = Chair(user)
    reader.look()
    places = {province.name: id for id, province in chair.view.map.provinces.items()}
    armies = (card for id in places.values() for card in chair.view.forces(id))
    rivals = [chair.campaign.player_named(realm) for realm in ("Faleth", "Grisholt")]
    reaching = [
        places["Belora"] in chair.view.known.reach(a.key) for a in armies if a.owner in rivals
    ]
    assert reaching == [True] * 4
    for realm in ("Faleth", "Grisholt"):
        chair.march(places[realm], chair.campaign.player_named(realm), places["Belora"])
    reader.click(_("Let All March"))
    chair.wait()
    chair.tab(_("Fixtures"))
    reader.click(_("Copy the Fixtures"))
    assert "Belora" in QApplication.clipboard().text()
    reader.click(_("Enter a Result…"))
    chair.fill({_("Result"): say(en="Faleth wins", de="Sieg für Faleth")})
    reader.click(_("Apply"))
    chair.wait()
    faleth = chair.campaign.player_named("Faleth")
    assert (chair.view.round, chair.view.map.provinces[places["Belora"]].owner) == (2, faleth)
    (factions,) = (table for table in chair.view.tables() if table.id == "players")
    points = [row.cells[3] for row in factions.rows]
    assert points == sorted(points, reverse=True)
    reader.save(tmp_path / "first.hbcampaign")

    # The reports are the slow part, and test_messages.py writes them.
    QApplication.clipboard().setText("Orders of Faleth, round 2\nHold Army 1")
    reader.click(_("Paste Messages"))
    chair.wait()
    reader.click(_("Resolve the Round"))
    chair.wait()
    assert chair.view.round == 3
    assert reader.unseen == set()
