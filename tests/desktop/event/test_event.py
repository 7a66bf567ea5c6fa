import csv
import shutil

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from desktop.army.files import HANDLER
from desktop.loading import load_file
from rulesets.army.checking.whole_army import with_verdict
from rulesets.army.exchange.share_code import write_code
from rulesets.army.model.roster import Squad, dump_roster
from rulesets.army.model.ruleset_choice import CarriedRuleset
from rulesets.event.pasted import submissions_in
from rulesets.language import use_language
from rulesets.progress import unwatched
from tests.battles import EXAMPLES
from tests.inspection import faults_of
from tests.rosters import FEUDAL, army

LEVY = army({"name": "Levy", "points_limit": 5000}, emperor=1, soldier=80)
SECRET = LEVY.but(
    notes="Ambush",
    squads=(LEVY.squads[0].but(gear=("warhorse",), secret=("warhorse",)), LEVY.squads[1]),
)
CHEAP = CarriedRuleset.of(
    {"format": "heerbann-ruleset/1", "id": "feudal", "extends": "feudal"}
    | {"units": {"soldier": {"points": 1}}}
)
TYPED = "Army: Typed\n1 Emperor\n80 Soldiers"
SALTMARCH = EXAMPLES / "saltmarch.rosz"


def exported(roster, ending, **options):
    return HANDLER.export(roster, ending, options, unwatched)


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def rows(user):
    user.wait()
    table = user.workspace.table
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [[item.text(at) for at in range(5)] for item in items]


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.choose("paste")


@pytest.fixture
def event(user):
    user.click("Check Lists for an Event")
    user.workspace.header.limit.setValue(1000)
    user.wait()
    return user.workspace


def test_files_codes_and_typed_lists_make_one_table(user, event, tmp_path):
    file = saved(tmp_path, "Ada.roster.yaml", before := dump_roster(LEVY.but(points_limit=10)))
    user.drop(file)
    user.will_answer(saved(tmp_path, "Eve.roster.yaml", "squads: ["))
    user.choose("add_lists")
    big = write_code(army({"points_limit": 9000}, emperor=1, soldier=80, burgher=20))
    paste(user, f"Bob: {big}\nPlayer: Cleo\n{TYPED}\n? what !\nPlayer: Dan\n{TYPED}")
    user.drop(SALTMARCH)
    table = rows(user)
    assert [(row[0], row[3]) for row in table] == [
        ("Ada", "Legal"),
        ("Eve", "Cannot be read"),
        ("Bob", "Not legal: 1 problem"),
        ("Cleo", "Not confirmed"),
        ("Dan", "Legal"),
        ("saltmarch", "Not legal: 1 problem"),
    ]
    assert table[0][2] == "900"
    assert "over the limit of 1,000" in table[2][4]
    assert "? what !" in table[3][4]
    assert "not the event's game" in table[5][4]
    assert event.header.tally.text() == "6 lists: 2 legal, 2 not legal, 2 to look into"
    assert faults_of(user.window) == []
    event.header.limit.setValue(-1)
    assert rows(user)[2][3] == "Legal"
    assert file.read_bytes() == before


def test_a_battlescribe_game_judges_its_rosters_by_the_events_points(user, event):
    user.drop(SALTMARCH)
    paste(user, TYPED)
    game = event.header.game
    game.setCurrentIndex(game.findText("Saltmarch"))
    game.activated.emit(game.currentIndex())
    assert [row[3] for row in rows(user)] == ["Legal", "Not legal: 1 problem"]
    event.header.limit.setValue(50)
    assert rows(user)[0][3].startswith("Not legal")


def test_what_was_pasted_has_undo_and_is_saved_with_the_files_by_reference(user, event, tmp_path):
    data = QMimeData()
    data.setText(TYPED)
    user.drop(data, on=event)
    user.press("F2")
    user.type("Ada")
    user.press("Esc")
    user.drop(file := saved(tmp_path, "Bob.code", write_code(LEVY)), on=event)
    user.press("Del")
    assert [row[0] for row in rows(user)] == ["Ada"]
    user.choose("undo")
    user.will_answer(path := tmp_path / "night.event.yaml")
    user.choose("save")
    assert load_file(path)[1] == user.value
    assert "file: Bob.code" in path.read_text()
    file.write_text("1 Emperor")
    user.qtbot.waitUntil(lambda: rows(user)[1][3].startswith("Not legal"))


@pytest.mark.parametrize("field", ["Lists", "Name of the event", "Points limit"])
def test_a_list_is_pasted_wherever_the_focus_is(user, event, field):
    assert event.table.hasFocus()
    user.find(field).setFocus()
    QApplication.clipboard().setText(TYPED)
    user.press("Ctrl+V")
    assert (user.value.name, user.value.points_limit) == ("", 1000)
    assert [row[1] for row in rows(user)] == ["Typed"]


def test_a_dropped_folder_adds_each_list_once(user, event, tmp_path):
    (folder := tmp_path / "mail").mkdir()
    saved(folder, "Ada.txt", TYPED)
    shutil.copy(EXAMPLES / "feudal.battle.yaml", folder)
    user.drop(folder, on=event)
    user.drop(folder, on=event)
    assert [row[:4] for row in rows(user)] == [["Ada", "Typed", "900", "Legal"]]


def test_all_lists_are_printed_with_the_events_verdict_and_without_secrets(user, event, tmp_path):
    paste(user, f"Ada: {write_code(SECRET)}\nPlayer: Bob\n{TYPED}\n? Feint !")
    user.drop(SALTMARCH)

    def save(preview):
        user.wait()
        user.will_answer(tmp_path / "all.pdf")
        user.click("Save as PDF…", preview)
        preview.reject()

    user.will_answer(save)
    user.choose("print")
    table, ada, bob, theirs = (p.extract_text() for p in PdfReader(tmp_path / "all.pdf").pages)
    assert all(name in table for name in ("Ada", "Bob", "saltmarch"))
    assert "900 of 1,000" in ada
    assert ada.count("Ada") == 2, "above the list, and at the foot of its page"
    assert "not confirmed" in bob.lower()
    assert "not the event's game" in theirs
    assert not any(word in table + ada + bob for word in ("Warhorse", "Ambush", "Feint"))


def test_the_table_is_exported_with_names_as_text(user, event, tmp_path):
    paste(user, f"Player: =1+1\n{TYPED}")
    user.will_answer(lambda dialog: dialog.accept(), path := tmp_path / "table.csv")
    user.choose("export")
    _headings, row = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert row[:4] == ["'=1+1", "Typed", "900", "Legal"]


@pytest.mark.parametrize(
    ("text", "players"),
    [
        (TYPED, [""]),
        (f"{TYPED}\n\n{TYPED}", ["", ""]),
        ("Army: Host\nPlayer: Ada\n1 Emperor", ["Ada"]),
        (
            "Army: Host\nPlayer: Ada\n1 Emperor\n\nArmy: Horde\nPlayer: Bob\n1 Emperor",
            ["Ada", "Bob"],
        ),
        (f"Spieler: Ada\r\n{TYPED}\r\nPLAYER: Bob\r\n1 Emperor", ["Ada", "Bob"]),
        ("Hello\nAda: HEERBANN1-AAAA\nBBBB\nBob: `HEERBANN1-CC`", ["Ada", "Bob"]),
        ("HEERBANN1-AAAA HEERBANN1-BBBB", ["", ""]),
        ("1 Emperor\n80 Soldiers\nBob: HEERBANN1-CC", ["", "Bob"]),
        ("Player: Ada\n\nPlayer: Bob\n1 Emperor", ["Ada", "Bob"]),
        ("Ada: HEERBANN1-CC\n1 Emperor\n80 Soldiers", ["Ada", ""]),
        (" \n", []),
    ],
)
def test_a_text_is_parted_into_its_lists(text, players):
    assert [each.player for each in submissions_in(text)] == players


def check(heerbann, path, *options):
    outcome = heerbann("check", "--json", path, *options)
    return outcome.status, outcome.lines[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.roster.yaml", dump_roster(LEVY)),
        ("a.roster.yaml", dump_roster(LEVY.but(ruleset=CHEAP))),
        ("a.roster.yaml", dump_roster(LEVY).replace(b"feudal", b"gone.ruleset.yaml")),
        ("a.roster.yaml", dump_roster(LEVY).replace(b"feudal", b"nonesuch")),
        ("a.code", write_code(LEVY.but(ruleset=CHEAP))),
        ("a.txt", f"Player: Ada\n{TYPED}\nPoints limit: 5000"),
        ("a.csv", exported(LEVY, ".csv")),
    ],
    ids=range(7),
)
def test_check_judges_by_the_given_ruleset_and_points(heerbann, tmp_path, name, content):
    path = saved(tmp_path, name, content)
    status, line = check(heerbann, path, "--ruleset", "feudal", "--points", 899)
    assert (status, line["points"], line["problems"][0]["rule"]) == (1, 900, "points_limit")
    assert check(heerbann, path, "--ruleset", "feudal", "--points", 900)[0] == 0


def test_a_carried_verdict_excuses_nothing(heerbann, tmp_path):
    forged = with_verdict(army({"points_limit": 1000}, emperor=1, soldier=8), FEUDAL, legal=True)
    path = saved(tmp_path, "a.roster.yaml", dump_roster(forged))
    assert check(heerbann, path)[1]["legal"] is True
    assert check(heerbann, path, "--points", 1000)[1]["legal"] is False


@pytest.mark.parametrize("ending", [".code", ".txt", ".csv"])
@pytest.mark.parametrize("language", ["en", "de"])
def test_an_opponents_version_is_not_confirmed(heerbann, tmp_path, ending, language):
    use_language(language)
    content = exported(SECRET, ending, opponent=True)
    use_language("en")
    status, line = check(heerbann, saved(tmp_path, f"a{ending}", content), "--points", 900)
    assert (status, line["legal"]) == (2, None)
    assert "opponent's version" in line["remarks"][0]
    assert line["remarks"][0].startswith("Ask the player to share it again, with “For whom?”")


@pytest.mark.parametrize(
    ("roster", "reason"),
    [
        (LEVY.but(ruleset=CHEAP), "home-brew"),
        (army({"armies": 2}, emperor=1, soldier=320), "2 armies"),
        (
            LEVY.but(ruleset="midgard", squads=(Squad(unit="warrior", profile={"lp": 99}),)),
            "values",
        ),
    ],
)
def test_what_a_player_allowed_themselves_is_not_confirmed(heerbann, tmp_path, roster, reason):
    path = saved(tmp_path, "a.roster.yaml", dump_roster(roster))
    assert check(heerbann, path)[1]["legal"] is True
    _status, line = check(heerbann, path, "--points", 9000)
    assert line["legal"] is None
    assert reason in line["remarks"][0]


def test_check_gives_battlescribe_rosters_the_points(heerbann):
    points = int(check(heerbann, SALTMARCH)[1]["costs"]["pts"])
    assert [check(heerbann, SALTMARCH, "--points", points - less)[0] for less in (0, 1)] == [0, 1]


@pytest.mark.parametrize("option", [("--points", "many"), ("--points", -1), ("--ruleset", "x")])
def test_wrong_terms_are_refused(heerbann, option):
    status, line = check(heerbann, EXAMPLES / "feudal.roster.yaml", *option)
    assert (status, set(line)) == (2, {"file", "error"})


def test_check_does_not_judge_one_list_for_two(heerbann, tmp_path):
    status, line = check(heerbann, saved(tmp_path, "a.code", f"{write_code(LEVY)}\n" * 2))
    assert status == 2
    assert "2 lists" in line["error"]
