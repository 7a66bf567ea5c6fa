import re
import tomllib
from importlib import metadata

import pytest
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

import resources
from desktop.shell.help.manual import Manual, manual_folder
from desktop.widgets.dialogs import run
from desktop.widgets.theme import DARK, LIGHT
from rulesets.games.library import builtin_ids


def press_f1(user):
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    user.press("F1")
    (manual,) = user.window.findChildren(Manual)
    user.qtbot.waitUntil(manual.isActiveWindow)
    return manual


def title(manual):
    heading = manual.page.document().firstBlock().text()
    assert manual.contents.currentItem().text() == heading
    return heading


def listed(manual):
    items = map(manual.contents.item, range(manual.contents.count()))
    return {
        item.text(): item
        for item in items
        if item.flags() & Qt.ItemFlag.ItemIsSelectable and not item.isHidden()
    }


def turn_to(manual, name):
    place = manual.contents.visualItemRect(listed(manual)[name]).center()
    QTest.mouseClick(manual.contents.viewport(), Qt.MouseButton.LeftButton, pos=place)


def click_link(manual, words):
    cursor = manual.page.document().find(words, 0, QTextDocument.FindFlag.FindCaseSensitively)
    cursor.setPosition(cursor.selectionStart() + 2)
    manual.page.setTextCursor(cursor)
    place = manual.page.cursorRect().center()
    QTest.mouseClick(manual.page.viewport(), Qt.MouseButton.LeftButton, pos=place)


@pytest.mark.parametrize(
    ("example", "page"),
    [
        ("feudal.roster.yaml", "Armies"),
        ("elements.battle.yaml", "Battles"),
        ("midgard.battle.yaml", "Midgard"),
        ("skirmish.battle.yaml", "Skirmish"),
        ("four-crowns.hbmap", "Maps"),
        ("realms.hbcampaign", "Campaigns"),
        ("club.ruleset.yaml", "Home-brew"),
    ],
)
def test_f1_opens_the_page_of_the_workspace(user, example, page):
    user.open(resources.FOLDER / "examples" / example)
    assert title(press_f1(user)) == page


def test_f1_turns_the_open_manual_to_the_page_that_applies_now(user):
    manual = press_f1(user)
    assert title(manual) == "Your first army"
    (bar := manual.page.verticalScrollBar()).setValue(300)
    user.open(resources.FOLDER / "examples" / "elements.roster.yaml")
    assert (title(press_f1(user)), bar.value()) == ("Your first army", 300)
    turn_to(manual, "Maps")
    user.click("Back", manual)
    assert (title(manual), bar.value()) == ("Your first army", 300)
    turn_to(manual, "Maps")
    assert title(press_f1(user)) == "Armies"


def test_the_manual_stays_usable_beside_the_program_and_its_dialogs(user):
    manual, blocked = press_f1(user), set()
    assert manual.screen().availableGeometry().contains(manual.frameGeometry())
    manual.resize(420, 500)
    user.qtbot.waitUntil(lambda: not manual.contents.isVisible())
    user.qtbot.waitUntil(lambda: manual.page.horizontalScrollBar().maximum() == 0)

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.WindowBlocked:
                blocked.add(watched)
            return False

    watcher, dialog = Watcher(), QDialog(user.window)
    for window in (manual, user.window):
        window.installEventFilter(watcher)

    def look_it_up():
        try:
            user.qtbot.waitUntil(dialog.isActiveWindow)
            user.press("F1")
            user.qtbot.waitUntil(manual.isActiveWindow)
        finally:
            dialog.reject()

    QTimer.singleShot(0, look_it_up)
    run(dialog)
    assert blocked == {user.window}


def test_every_page_is_listed_and_shown_whole(user):
    manual = press_f1(user)
    shown = set()
    for name in listed(manual):
        turn_to(manual, name)
        assert title(manual) == name
        assert manual.page.horizontalScrollBar().maximum() == 0, name
        shown.add(manual.page.file)
        markdown = manual.page.file.read_text("utf-8")
        for picture in re.findall(r"!\[.*\]\((.*)\)", markdown):
            image = manual.page.document().resource(QTextDocument.ImageResource.value, picture)
            assert image.width() > 600
        # Qt drops what it takes for HTML, and the rest of the page with it.
        words = re.findall(r"[^\W_]+", re.sub(r"!\[.*\)|\]\(.*?\)|```\w*|\n\d+\. ", " ", markdown))
        assert re.findall(r"[^\W_]+", manual.page.toPlainText()) == words, name
    assert shown == set(manual_folder().rglob("*.md")) - set(manual_folder().glob("de/*"))


def test_a_link_leads_to_its_heading_and_back(user):
    manual = press_f1(user)
    turn_to(manual, "Skirmish")
    click_link(manual, "Midgard's")
    assert title(manual) == "Midgard"
    turn_to(manual, "Files and command line")
    click_link(manual, "JSON Schemas")
    assert title(manual) == "Home-brew"
    heading = manual.page.document().find("The file")
    while not heading.blockFormat().headingLevel():
        heading = manual.page.document().find("The file", heading)
    assert 0 <= manual.page.cursorRect(heading).top() < 40
    manual.page.setFocus()
    user.press("Alt+Left")
    assert title(manual) == "Files and command line"


def test_search_lists_the_pages_and_steps_through_the_places(user):
    manual = press_f1(user)
    everything = list(listed(manual))
    user.press("Ctrl+F")
    user.type("Galleon")
    assert list(listed(manual)) == [title(manual)] == ["Realms"]
    places = [mark.cursor.position() for mark in manual.page.extraSelections()]
    assert len(places) == manual.page.toPlainText().count("galleon") > 1
    for place in (*places, places[0]):
        assert manual.page.textCursor().position() == place
        assert manual.page.viewport().rect().contains(manual.page.cursorRect())
        user.press("Return")
    user.type("zz")
    assert not listed(manual)
    assert not manual.page.extraSelections()
    assert list(listed(press_f1(user))) == everything


def test_an_open_page_follows_the_theme(user):
    manual = press_f1(user)
    turn_to(manual, "Armies")
    themes = {action.text(): action for action in user.submenu("theme")}
    for name, theme in (("Dark", DARK), ("Light", LIGHT)):
        themes[name].trigger()
        user.wait()
        link = manual.page.document().find("Printing and sharing")
        assert link.charFormat().foreground().color().name() == theme.accent
        listing = manual.page.document().find("heerbann repair")
        assert listing.blockFormat().background().color().name() == theme.window


def test_about_gives_the_version_and_credits_every_game_and_library(user):
    said = []

    def read(dialog):
        labels = (child.text() for child in dialog.children() if hasattr(child, "text"))
        said.extend((*labels, dialog.credits.toPlainText()))
        user.click("Close", dialog)

    user.will_answer(read)
    user.choose("about")
    assert f"Heerbann {metadata.version('heerbann')}" in said
    project = tomllib.loads((resources.FOLDER.parent / "pyproject.toml").read_text())["project"]
    assert f"{project['license']} licence" in " ".join(said)
    libraries = [re.match(r"(?:fontpkg-)?(\w+)", each)[1] for each in project["dependencies"]]
    assert [
        name for name in (*builtin_ids(), *libraries) if name.lower() not in said[-1].lower()
    ] == []
