from PySide6.QtCore import QMimeData, Qt, QUrl

from desktop.battlescribe.games.changes import GameWatcher
from desktop.battlescribe.games.user_games import user_games
from tests.game_files import TOURNEY, catalogue, serving, system, written, zipped
from tests.inspection import faults_of


def names(dialog):
    return [row[0] for row in dialog.table.model().rows]


def watch(user, game_id):
    seen = []
    GameWatcher(user.window, game_id).changed.connect(lambda: seen.append(game_id))
    return seen


def test_games_are_added_from_files_and_folders_and_removed(user, tmp_path):
    (archive,) = written(tmp_path, {"t.zip": zipped(TOURNEY)})
    joust = {
        "j.gst": system("joust", "<b>Joust"),
        "h.cat": catalogue("H", "joust", links=["Tents"]),
    }
    written(tmp_path / "joust", joust)
    seen = watch(user, "tourney")

    def operate(dialog):
        assert names(dialog) == ["Saltmarch"]
        user.will_answer(tmp_path / "joust", archive)
        user.click("Add Folder…", dialog)
        assert "“Tents” is missing. It is needed by: H." in dialog.details.toPlainText()
        assert seen == []
        user.click("Add Files…", dialog)
        assert names(dialog) == ["<b>Joust", "Tourney", "Saltmarch"]
        assert faults_of(dialog) == []
        user.will_answer(None, "discard")
        user.click("Remove…", dialog)
        assert len(seen) == 1
        user.click("Remove…", dialog)
        assert (names(dialog), len(seen)) == (["<b>Joust", "Saltmarch"], 2)
        dialog.reject()

    user.will_answer(operate)
    user.choose("games")


def test_a_game_is_downloaded_and_updated_only_on_request(user, monkeypatch):
    def give_address(dialog):
        user.find("Address of a GitHub repository or a zip", dialog).setText(f"{server.address}/t")
        user.click("Download", dialog)

    def operate(dialog):
        user.will_answer(give_address)
        user.click("Add from Address…", dialog)
        seen = watch(user, "tourney")
        server.pages["/t"] = zipped(TOURNEY)[:-9]
        user.click("Update", dialog)
        assert "Tourney was not updated" in user.told[-1]
        assert seen == []
        server.pages["/t"] = zipped(TOURNEY | {"Tourney.gst": system(revision=2)})
        user.click("Update", dialog)
        assert dialog.details.toPlainText().startswith("Updated Tourney.\nChanged: Tourney.")
        assert (dialog.selected.revision, len(seen), len(server.asked)) == (2, 1, 3)
        dialog.reject()

    with serving(monkeypatch) as server:
        server.pages["/t"] = zipped(TOURNEY)
        user.will_answer(operate)
        user.choose("games")


def test_dropped_files_are_added_together(user, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in reversed(written(tmp_path, TOURNEY))])

    def operate(dialog):
        assert dialog.details.toPlainText().startswith("Added Tourney, with 2 catalogues.")
        user.drop(*written(tmp_path, {"h.cat": catalogue("Heralds")}), on=dialog)
        assert list(dialog.selected.catalogues) == ["heralds", "knights", "squires"]
        dialog.reject()

    user.will_answer(operate)
    user.drop(data)
    user.wait()


def test_a_dropped_folder_is_added_and_a_bad_zip_is_explained(user, tmp_path):
    user.drop(*written(tmp_path, {"bad.zip": zipped({"../t.gst": system()})}))
    (told,) = user.told
    assert "leads outside" in told
    written(tmp_path, TOURNEY)
    user.will_answer(lambda dialog: dialog.reject())
    user.drop(tmp_path)
    user.wait()
    assert [game.id for game in user_games().added()] == ["tourney"]


def test_a_change_from_the_command_line_is_noticed_on_return(user, heerbann, qapp, tmp_path):
    seen = watch(user, "tourney")
    heerbann("games", "add", *written(tmp_path, TOURNEY))
    qapp.applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    assert seen == ["tourney"]
