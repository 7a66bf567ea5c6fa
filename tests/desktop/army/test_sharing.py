import pytest
from pypdf import PdfReader
from PySide6.QtGui import QPageRanges
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QTableView

from desktop.army.kind import KIND
from desktop.widgets.for_whom import ForWhom
from rulesets.army.exchange.share_code import read_code, write_code
from rulesets.army.model.roster import Roster, load_roster
from rulesets.files.source import read_source
from tests.rosters import EXAMPLE, army

HOST = load_roster(read_source(EXAMPLE))


@pytest.fixture
def player(user):
    user.open(EXAMPLE)
    return user


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.choose("paste")


def rows(view):
    model = view.model()
    columns = range(model.columnCount() if isinstance(view, QTableView) else 1)
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]


def labels(dialog):
    return [label.text() for label in dialog.findChildren(QLabel) if label.isVisible()]


def test_the_preview_follows_its_options_and_saves_what_it_shows(player, tmp_path):
    def operate(dialog):
        player.wait()
        assert (len(dialog.view.pages), "2 pages" in labels(dialog)) == (2, True)
        player.find("Layout", dialog).setCurrentText("One-page muster")
        player.find("Paper", dialog).setCurrentText("Letter")
        dialog.for_whom.choice.setCurrentText("Everyone, without secrets")
        player.wait()
        assert [page.size.toTuple() for page in dialog.view.pages] == [(612, 792)]
        assert not player.find("Columns", dialog).isEnabled()
        picture = dialog.view.viewport().grab().toImage()
        assert "#7a1f1a" in {picture.pixelColor(200, y).name() for y in range(picture.height())}
        scale = dialog.view.scale
        player.click("Zoom In", dialog)
        assert dialog.view.scale > scale
        player.click("Save as PDF…", dialog)
        player.click("Close", dialog)

    def look_again(dialog):
        assert (dialog.options["layout"], dialog.options["secrets"]) == ("muster", True)
        dialog.reject()

    player.will_answer(operate, tmp_path / "host.pdf", look_again)
    player.choose("print")
    player.choose("print")
    (page,) = PdfReader(tmp_path / "host.pdf").pages
    assert "Iron Guard" in page.extract_text()
    assert "Relic" not in page.extract_text()


def test_print_sends_the_chosen_pages_to_the_printer(player, tmp_path):
    def choose_printer(dialog):
        dialog.done(1)
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setPageRanges(QPageRanges.fromString("2"))

    player.will_answer(lambda dialog: player.click("Print…", dialog), choose_printer)
    player.choose("print")
    (page,) = PdfReader(tmp_path / "printed.pdf").pages
    assert len(page.get_contents().get_data()) > 10_000


def test_a_pdf_that_cannot_be_written_says_why(player, tmp_path):
    def operate(dialog):
        player.click("Save as PDF…", dialog)
        dialog.reject()

    player.will_answer(operate, tmp_path / "gone" / "host.pdf")
    player.choose("print")
    assert "folder is not there" in player.told[0]


def test_export_for_oneself_and_for_the_opponent(player, tmp_path):
    def for_everyone(dialog):
        dialog.findChild(ForWhom).choice.setCurrentText("Everyone, without secrets")
        dialog.accept()

    player.will_answer(QDialog.accept, tmp_path / "mine.html", for_everyone, tmp_path / "all.html")
    player.will_answer(tmp_path / "theirs.html")
    player.choose("export")
    player.choose("export")
    player.choose("export_for_opponent")
    assert "Relic" in (tmp_path / "mine.html").read_text("utf-8")
    assert "Relic" not in (tmp_path / "theirs.html").read_text("utf-8")
    assert (tmp_path / "all.html").read_bytes() == (tmp_path / "theirs.html").read_bytes()


def share(player, *clicks, for_whom=None):
    def operate(dialog):
        if for_whom:
            dialog.findChild(ForWhom).choice.setCurrentText(for_whom)
        for text in clicks:
            player.click(text, dialog)
        player.wait()
        player.click("Copy", dialog)

    player.will_answer(operate)
    player.choose("share")
    return QApplication.clipboard().text()


def test_sharing_keeps_secrets_unless_told_otherwise(player):
    assert "relic" not in repr(read_code(share(player)))
    assert read_code(share(player, for_whom="Me, with secrets")) == HOST
    assert share(player, "Text").startswith("Army: Host of the Rhine")
    assert share(player, "Markdown").startswith("# Host of the Rhine")
    assert share(player, "BBCode").startswith("[b][u]Host of the Rhine")


def test_a_pasted_code_opens_the_army_and_a_cut_one_says_so(user):
    paste(user, write_code(HOST)[:-9])
    assert "incomplete" in user.told[0]
    assert user.workspace is None
    paste(user, write_code(HOST))
    assert user.value == HOST


def test_a_dropped_spreadsheet_opens(user, tmp_path):
    (tmp_path / "heer.csv").write_bytes("Einheit;Anzahl\nGroßbürger;8\n".encode("cp1252"))
    user.drop(tmp_path / "heer.csv")
    user.qtbot.waitUntil(lambda: user.workspace is not None)
    assert user.value == Roster(ruleset="feudal", squads=[{"unit": "burgher", "count": 8}])


def test_a_misspelt_line_is_mended_with_its_suggestion(user):
    def operate(dialog):
        user.wait()
        doubts = user.find("Not understood", dialog)
        assert rows(doubts) == [
            ["Line 2: There is no unit “Soldten” in the catalogue. Did you mean Soldaten?"]
        ]
        user.click("Use Suggestion", dialog)
        user.wait()
        assert rows(doubts) == []
        assert rows(user.find("Squads", dialog)) == [
            ["1 × Emperor – 100 points"],
            ["100 × Soldiers – 1,000 points"],
        ]
        user.click("Open Army", dialog)

    user.will_answer(operate)
    paste(user, "1x Kaiser\n100 Soldten")
    assert [squad.unit for squad in user.value.squads] == ["emperor", "soldier"]


def test_another_builders_list_shows_where_it_differs(user):
    def operate(dialog):
        user.wait()
        doubts = user.find("Not understood", dialog)
        assert rows(doubts) == [
            ["Line 4: There is no gear “Lancce” in the catalogue. Did you mean Lance?"]
        ]
        user.click("Use Suggestion", dialog)
        user.wait()
        assert rows(doubts) == [
            ["Line 2: The list states 700 points, but the price of 10 Knights here is 750 points."]
        ]
        assert rows(user.find("Squads", dialog)) == [["10 × Knights – Lance – 750 points"]]
        user.click("Open Army", dialog)

    user.will_answer(operate)
    paste(user, "Army: Border Watch\nKnights (700 Points)\n  • 10x Knight\n    ◦ 10x Lancce")
    assert (user.value.name, user.value.models) == ("Border Watch", 10)


def test_a_list_can_be_typed(player):
    def operate(dialog):
        player.find("List", dialog).insertPlainText("3 infantry")
        player.wait()
        assert player.find("Game", dialog).currentText() == "Realms"
        player.click("Open Army", dialog)

    player.will_answer(operate)
    player.choose("type_list")
    assert (player.value.ruleset, player.value.models) == ("realms", 3)


def test_compare_with_the_saved_file_and_a_pasted_list(player):
    def operate(dialog):
        player.wait()
        table = player.find("Differences", dialog)
        assert [(row[0], row[1], row[3]) for row in rows(table)] == [
            ("Removed", "Emperor Otto", f"−{price}")
        ]
        player.will_answer(QDialog.accept)
        player.click("Copy", dialog)
        assert "Removed: Emperor Otto" in QApplication.clipboard().text()
        QApplication.clipboard().setText(write_code(player.value))
        player.click("Paste", dialog)
        player.wait()
        assert "The two lists are the same." in labels(dialog)
        player.click("Close", dialog)

    price = player.workspace.review.muster.outfits[0].price
    player.workspace.document.edit("Remove", lambda roster: roster.but(squads=roster.squads[1:]))
    player.will_answer(operate)
    player.choose("compare")


def test_a_copied_comparison_names_secret_gear_only_if_asked(player):
    def for_me(question):
        question.findChild(ForWhom).choice.setCurrentText("Me, with secrets")
        question.accept()

    def operate(dialog):
        player.wait()
        assert "gains Torch" in str(rows(player.find("Differences", dialog)))
        for answer in (QDialog.accept, for_me):
            player.will_answer(answer)
            player.click("Copy", dialog)
            copies.append(QApplication.clipboard().text())
        player.click("Close", dialog)

    *others, last = player.value.squads
    armed, copies = last.but(gear=(*last.gear, "torch"), secret=(*last.secret, "torch")), []
    player.workspace.document.edit("Arm", lambda roster: roster.but(squads=(*others, armed)))
    player.will_answer(operate)
    player.choose("compare")
    told = [("Torch" in copy, "Owner's copy, with secrets" in copy) for copy in copies]
    assert told == [(False, False), (True, True)]


def test_a_share_code_carries_home_brew_events_only_if_asked(user, heerbann, tmp_path):
    (tmp_path / "plot.ruleset.yaml").write_text(
        "format: heerbann-ruleset/1\nid: plot\nextends: realms\nunits: {infantry: {points: 77}}\n"
        "rules: {events: {traitor: {name: The chancellor, text: He poisons.}}}\n"
    )
    (host := tmp_path / "host.roster.yaml").write_text(
        "format: heerbann-roster/1\nruleset: plot.ruleset.yaml\nsquads: [{unit: infantry}]\n"
    )
    user.open(host)
    heerbann("export", host, "-o", out := tmp_path / "host.code")
    codes = [out.read_text(), share(user), share(user, for_whom="Me, with secrets")]
    carried = [str(read_code(code).ruleset.tree()) for code in codes]
    assert ["chancellor" in tree for tree in carried] == [False, False, True]
    assert all("77" in tree for tree in carried)


def test_compare_wraps_long_details(player):
    def operate(dialog):
        dialog.show()
        player.wait()
        table = player.find("Differences", dialog)
        heights.extend(table.rowHeight(row) for row in range(2))
        player.click("Close", dialog)

    heights, changes = [], {"points_limit": 3000, "name": "Host of the Rhine " * 9}
    player.workspace.document.edit("Change", lambda roster: roster.but(**changes))
    player.will_answer(operate)
    player.choose("compare")
    assert heights[0] > 1.5 * heights[1]


def test_sharing_starts_without_the_notes_too(user):
    def copy(dialog):
        user.wait()
        user.click("Copy", dialog)

    user.window.add_document(KIND, army({"notes": "Ambush"}, soldier=80))
    user.will_answer(copy)
    user.choose("share")
    sent = read_code(QApplication.clipboard().text())
    assert (sent.models, "Ambush" in sent.notes) == (80, False)
    paste(user, write_code(sent))
    assert "secret gear are left out, with their points" in user.toast
