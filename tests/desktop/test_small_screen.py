"""In German, the longer language, everything fits 1280×720, is named and can be reached."""

import pytest
from PySide6.QtWidgets import QMenu

from desktop.examples import example_files
from desktop.shell.localising import speak
from desktop.widgets import dialogs
from rulesets.language import _
from tests.inspection import each_view, faults_of

#: The dialogs of a kind of document are the same for all its examples.
ONE_OF_EACH_KIND = {file.name.partition(".")[2]: file for file in reversed(example_files())}


@pytest.fixture
def in_german(application):
    speak("de")
    assert _("Save") == "Speichern", "python3 dev.py compiles the translations"


def faults_in_all_views(top):
    return {fault for _view in each_view(top) for fault in faults_of(top)}


def faults_in_dialogs(user, monkeypatch):
    """Of every dialog that a command in the menus opens."""
    faults, titles = set(), []

    def inspect_and_cancel(dialog):
        dialog.show()
        user.wait()
        titles.append(dialog.windowTitle())
        faults.update(f"{titles[-1]}: {fault}" for fault in faults_in_all_views(dialog))
        dialog.reject()
        dialog.deleteLater()
        return False

    with monkeypatch.context() as patch:
        patch.setattr(dialogs, "run", inspect_and_cancel)
        patch.setattr(user, "_next", lambda _question: None)
        menus = user.window.menuBar().findChildren(QMenu)
        for entry in [entry for menu in menus for entry in menu.actions()]:
            is_own = user.workspace is None or entry.parent() is not user.window
            if is_own and entry.text().endswith("…") and entry.isVisible():
                entry.trigger()
    assert titles
    return faults


def test_the_start_page_and_the_dialogs_for_new_documents(in_german, user, monkeypatch):
    faults = faults_in_all_views(user.window) | faults_in_dialogs(user, monkeypatch)
    assert not faults, "\n".join(sorted(faults))


def test_a_volley_at_a_real_table(in_german, user):
    user.window.open_copy(next(f for f in example_files() if f.name == "field.battle.yaml"))
    user.workspace.document.rewrite(lambda old: old.with_setting("real_table", True).but(seed=3))
    for _phase in range(3):
        user.choose("end_phase")
    assert user.workspace.tracker.orders.target_row.isVisible()
    assert not faults_of(user.window)


def test_every_page_of_the_ruleset_editor(in_german, user):
    user.window.open_copy(ONE_OF_EACH_KIND["ruleset.yaml"])
    contents = user.workspace.contents
    for at in range(contents.count()):
        contents.setCurrentRow(at)
        assert not faults_of(user.window)


def test_the_map_editor_of_a_campaign(in_german, user):
    user.window.open_copy(ONE_OF_EACH_KIND["hbcampaign"])
    user.choose("edit_map")
    assert not faults_of(user.window)


@pytest.mark.parametrize("example", example_files(), ids=lambda file: file.name)
def test_an_example_with_its_panes_and_dialogs(in_german, user, monkeypatch, example):
    user.window.open_copy(example)
    user.wait()
    faults = faults_in_all_views(user.window)
    if example in ONE_OF_EACH_KIND.values():
        faults |= faults_in_dialogs(user, monkeypatch)
    assert not faults, "\n".join(sorted(faults))
