"""Someone in the chair in front of a campaign."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QTableView, QTreeWidget

from desktop.campaign.kind import KIND
from rulesets.atlas.model.geometry import heart_of
from tests.desktop.atlas.hand import Hand


class Chair:
    """Without a campaign, it sits down at the one that is open."""

    def __init__(self, user, campaign=None):
        self.user = user
        self.workspace = (
            user.window.add_document(KIND, campaign, unsaved=False) if campaign else user.workspace
        )
        self.board = self.workspace.board
        self.hand = Hand(self.board)
        self.wait()

    @property
    def campaign(self):
        return self.workspace.document.value

    @property
    def view(self):
        return self.workspace.viewing.view

    @property
    def sheet(self):
        return self.workspace.table.sheet

    @property
    def shown(self):
        """All the text of the labels on the screen."""
        labels = self.user.window.findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())

    @property
    def chronicle(self):
        tree = self.workspace.findChild(QTreeWidget)
        return "\n".join(tree.topLevelItem(at).text(1) for at in range(tree.topLevelItemCount()))

    def wait(self):
        computer, viewing = self.workspace.table.computer, self.workspace.viewing
        self.user.qtbot.waitUntil(lambda: viewing.is_settled and not computer.is_pending)
        QApplication.processEvents()

    def click(self, *texts):
        for text in texts:
            self.user.click(text)
            self.wait()

    def choose(self, command):
        self.user.choose(command)
        self.wait()

    def go_on_until(self, phase):
        for _step in range(20):
            self.choose("go_on")
            if self.view.phase.id == phase:
                return
        raise AssertionError(f"stuck in {self.view.phase.id}")

    def corner(self, province):
        """A place in it where no counter stands."""
        (x, y), radius = heart_of(self.view.map.provinces[province].shape)
        return x - 0.9 * radius, y

    def select(self, province):
        self.hand.click(self.corner(province))
        self.wait()

    def counter(self, province, owner):
        viewport = self.board.viewport
        placed = self.board.pieces.placed(viewport, province)
        return viewport.to_map(next(box for card, box in placed if card.owner == owner).center())

    def march(self, origin, owner, target):
        self.hand.drag(self.counter(origin, owner), self.corner(target))
        self.wait()

    def fill(self, values, within=None):
        for name, value in values.items():
            QApplication.processEvents()
            control = self.user.find(name, within or self.sheet)
            if isinstance(value, bool):
                control.setChecked(value)
            elif isinstance(value, int):
                control.setValue(value)
            elif hasattr(control, "findText"):
                self.pick(control, value)
            else:
                control.selectAll()
                QTest.keyClicks(control, value)

    def pick(self, box, text):
        assert box.findText(text) >= 0, [box.itemText(at) for at in range(box.count())]
        box.setCurrentIndex(box.findText(text))
        box.activated.emit(box.currentIndex())

    def order(self, button, values, confirm="Give the Order"):
        self.click(button)
        self.fill(values)
        self.click(confirm)
        assert self.sheet is None or not self.sheet.is_touched, self.shown

    def overrule(self, title, values, menu=None):
        """From the menu of the selected province, unless another is given."""
        entries = menu or [a for m in self.workspace.findChildren(QMenu) for a in m.actions()]
        [entry for entry in entries if entry.text() == title][-1].trigger()
        self.wait()
        self.fill(values)
        self.click("Apply")

    def sit_as(self, name):
        self.pick(self.user.find("View as"), name)
        self.click("Show My Board")

    def tab(self, title):
        records = self.workspace.table.records
        self.user.wait()
        records.setCurrentIndex([records.tabText(at) for at in range(records.count())].index(title))
        self.user.wait()
        return records.currentWidget()

    def rows(self, title):
        model = self.tab(title).findChild(QTableView).model()
        columns = range(model.columnCount())
        return [[model.index(at, c).data() for c in columns] for at in range(model.rowCount())]

    def units(self, province, owner):
        return sum(card.models for card in self.view.forces(province) if card.owner == owner)
