"""Print, Export, Share and Compare in the window of a BattleScribe roster."""

from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QDialog

from rulesets.battlescribe.editing.labels import set_notes
from rulesets.battlescribe.roster.reading import read_roster
from tests.battles import EXAMPLES


@pytest.fixture
def document(user):
    document = user.open(EXAMPLES / "saltmarch.rosz").document
    document.edit("Note", lambda roster: set_notes(roster, roster.id, "Ambush"))
    return document


def test_the_preview_saves_the_chosen_layout(user, document, tmp_path):
    def operate(dialog):
        user.find("Layout", dialog).setCurrentText("One-page muster")
        user.wait()
        user.will_answer(out)
        user.click("Save as PDF…", dialog)
        user.wait()
        user.click("Close", dialog)

    out = tmp_path / "tide.pdf"
    user.will_answer(operate)
    user.choose("print")
    (page,) = PdfReader(out).pages
    assert "Mole Cannon" in page.extract_text()


def test_only_the_owners_export_has_the_notes(user, document, tmp_path):
    user.will_answer(QDialog.accept, own := tmp_path / "own.ros")
    user.choose("export")
    user.will_answer(public := tmp_path / "public.rosz")
    user.choose("export_for_opponent")
    assert [read_roster(file).custom_notes for file in (own, public)] == ["Ambush", ""]


def test_share_copies_a_short_text_without_the_notes(user, document):
    def copy(dialog):
        user.wait()
        user.click("Copy", dialog)

    user.will_answer(copy)
    user.choose("share")
    sent = QApplication.clipboard().text()
    assert "• Mole Cannon" in sent and "Ambush" not in sent


def test_compare_shows_what_differs_from_a_file(user, document):
    def operate(dialog):
        user.will_answer(EXAMPLES / "saltmarch.rosz")
        user.click("File…", dialog)
        user.wait()
        rows.extend(user.find("Differences", dialog).model().rows)
        user.click("Close", dialog)

    force, rows = document.value.forces[0], []
    smaller = replace(force, selections=force.selections[1:])
    document.edit("Remove", lambda roster: replace(roster, forces=(smaller,)))
    user.will_answer(operate)
    user.choose("compare")
    assert ("Removed", "Captain Brandt") in [row[:2] for row in rows]


def test_compare_does_not_start_with_a_list_of_another_game(user, document):
    user.window.add_document(document.kind, replace(document.value, game_id="elsewhere"))
    user.open(EXAMPLES / "saltmarch.rosz")
    assert user.workspace.document is document
    shown = []
    user.will_answer(
        lambda d: (shown.append(user.find("Compare with", d).currentText()), d.reject())
    )
    user.choose("compare")
    assert shown == ["This army as it was saved"]
