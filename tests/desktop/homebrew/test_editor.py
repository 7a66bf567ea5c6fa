"""The ruleset editor, and the armies and battles that follow it."""

import shutil
import time

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QProgressBar, QPushButton

import resources
from desktop.army.roster.price_changes import PriceChanges
from desktop.homebrew.pages import balance_page
from desktop.homebrew.pages.balance_page import BalancePage, trial_values
from desktop.homebrew.pages.catalogue_pages import GearPage, UnitsPage
from desktop.homebrew.pages.ladder_page import LadderPage
from desktop.homebrew.pages.limits_page import LimitsPage
from desktop.homebrew.pages.tables_page import TablesPage
from desktop.shell.documents import filing
from rulesets.army.checking.review import review
from rulesets.games.library import ruleset_for
from rulesets.progress import unwatched
from tests.desktop.homebrew.operating import add, fill_in, texts, turn_to, type_at

EXAMPLES = resources.FOLDER / "examples"
HEAD = "format: heerbann-ruleset/1\nextends: feudal\n"
ROSTER = "format: heerbann-roster/1\nruleset: club.ruleset.yaml\nsquads:\n"
ROSTER += "  - {unit: soldier, count: 80, gear: [spear]}\n  - emperor\n  - peasant\n"


@pytest.fixture
def club(tmp_path):
    (tmp_path / "club.ruleset.yaml").write_text(HEAD)
    return tmp_path / "club.ruleset.yaml"


@pytest.fixture
def editor(user, club):
    return user.open(club)


def test_a_new_people_travels_in_a_share_code_to_an_empty_user_folder(user, tmp_path, monkeypatch):
    user.will_answer(lambda dialog: user.click("Create", dialog))
    user.choose("new_homebrew")
    turn_to(user, "Peoples")
    add(user, "Add People…", Name="Dwarves")
    add(user, "Add Rank…", Name="Clans", Contingent="20")
    add(user, "Add Rank…", Name="Elders", Contingent="8", Branches="Forge, Rune")
    turn_to(user, "Units")
    add(user, "Add Unit…", Name="Miner", People="Dwarves", Rank="Clans", Points="7,5", KK="3/4")
    add(user, "Add Unit…", Name="Smith", Rank="Elders", Branch="Forge", Points="30")
    user.wait()
    assert "No problems" in texts(user.workspace.faults)

    user.will_answer(folder := tmp_path / "dwarves.ruleset.yaml")
    user.choose("start_army")
    for name, count in (("Miner", "10"), ("Smith", "2")):
        user.press("Ctrl+F")
        user.type(name)
        user.press("Return")
        user.type(count)
        user.press("Return")
        QApplication.processEvents()
    assert user.workspace.review.legal
    user.will_answer(lambda dialog: (user.wait(), user.click("Copy", dialog)))
    user.choose("share")

    user.will_answer("discard")
    for _tab in range(2):
        user.choose("close")
    folder.unlink()
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "another computer"))
    user.choose("paste")
    verdict = user.workspace.review
    assert (verdict.legal, verdict.muster.points) == (True, 135)
    assert [(rung.name, rung.chosen.allowed) for rung in verdict.rungs] == [
        ("Clans", 20),
        ("Elders", 2),
    ]


def test_a_typed_price_is_marked_saved_alone_and_reset(user, editor, club):
    type_at(user, ("units", "soldier", "points"), "12")
    cell = editor.page_of(UnitsPage).units.view.currentIndex()
    assert cell.data() == "12"
    assert "In the base: 10" in cell.data(Qt.ItemDataRole.ToolTipRole)
    user.choose("save")
    assert club.read_text().endswith("extends: feudal\nunits:\n  soldier: {points: 12}\n")
    user.press("Ctrl+R")
    assert editor.live.built.ruleset.units["soldier"].points == 10
    user.choose("undo")
    assert not editor.document.modified


@pytest.mark.parametrize(
    ("place", "text", "cause"),
    [
        (("units", "soldier", "points"), "many", "not a number"),
        (("ladder", "steps", 0, "allows"), "150%", "not a share"),
        (("rules", "tables", "wound", "cells", 0, 0), "12+", "not a roll"),
    ],
)
def test_a_bad_cell_is_refused_with_its_cause(user, editor, place, text, cause):
    type_at(user, place, text)
    assert cause in user.toast
    assert not editor.document.modified


def test_a_removed_unit_stays_in_sight_and_comes_back(user, editor):
    editor.reveal(("units", "knight"))
    user.press("Del")
    assert "knight" not in editor.live.built.ruleset.units
    turn_to(user, "Overview")
    differences = user.find("Differences")
    assert differences.topLevelItem(0).text(2) == "removed"
    differences.setFocus()
    differences.setCurrentItem(differences.topLevelItem(0))
    user.choose("reset")
    assert "knight" in editor.live.built.ruleset.units


def test_open_armies_and_odds_follow_each_change(user, editor, club):
    club.with_name("a.roster.yaml").write_text(ROSTER)
    army = user.open(club.with_name("a.roster.yaml"))
    user.window.show_workspace(editor)
    user.choose("start_battle")
    battle = user.workspace
    user.wait()
    points, odds = army.review.muster.points, battle.situation.odds.odds
    user.window.show_workspace(editor)
    type_at(user, ("units", "soldier", "points"), "12")
    type_at(user, ("units", "soldier", "profile", "KK"), "9/1")
    user.wait()
    assert army.review.muster.points == points + 160
    assert battle.situation.odds.odds.outcomes != odds.outcomes
    user.will_answer("discard")
    user.choose("close")
    assert army.review.muster.points == points


def test_last_months_list_opens_and_says_what_changed(user, club, heerbann):
    path = club.with_name("a.roster.yaml")
    path.write_text(ROSTER)
    army = user.open(path)
    banner = army.findChild(PriceChanges)
    user.choose("save")
    assert not banner.isVisible()
    club.write_text(HEAD + "units: {soldier: {points: 12}, peasant: removed}")
    user.qtbot.waitUntil(banner.isVisible)
    user.choose("close")

    remarks = heerbann("check", "--json", path).lines[0]["remarks"]
    assert remarks[1] == "Soldier: 10 → 12 points, +160 for 80 models."
    banner = user.open(path).findChild(PriceChanges)
    assert "+160 points in all" in texts(banner)
    assert "“Peasant” is no longer in the catalogue" in texts(user.workspace)
    user.click("Accept New Prices")
    user.choose("save")
    user.choose("close")
    assert not user.open(path).findChild(PriceChanges).isVisible()
    assert user.value.squads[2].unit == "peasant"
    assert user.value.prices.units["peasant"] == ruleset_for("feudal").units["peasant"].points


def test_a_list_keeps_its_prices_while_its_ruleset_is_missing(user, tmp_path):
    path = tmp_path / "a.roster.yaml"
    path.write_text(ROSTER + "prices: {units: {soldier: 9}}")
    army = user.open(path)
    user.choose("save")
    assert "soldier: 9" in path.read_text()
    (tmp_path / "club.ruleset.yaml").write_text(HEAD)
    user.qtbot.waitUntil(lambda: army.has_ruleset)
    assert "+80 points" in texts(army.findChild(PriceChanges))


def test_a_limit_is_put_together_as_a_sentence_and_changed(user, editor):
    turn_to(user, "Limits")
    fill_in(user, editor, {"Units or categories": "Priests, heroes", "How many": "2"})
    fill_in(user, editor, {"Counted against": "per so many points:"})
    assert editor.page_of(LimitsPage).sentence.text() == (
        "It reads: “Priests and Heroes: at most 2 models per full 1,000 points.” "
        "In a game of 3,000 points that is 6 models."
    )
    user.click("Add Limit")
    fill_in(user, editor, {"Kind of limit": "never together with"})
    fill_in(user, editor, {"Other units or categories": "Knights"})
    user.click("Replace the Selected")
    expected = {"units": ["priest"], "categories": ["hero"], "excludes": ["knight"]}
    assert user.value.tree["limits"] == [expected]
    editor.reveal(("limits", 0))
    user.click("Delete")
    assert len(editor.live.built.ruleset.limits) == len(ruleset_for("feudal").limits)


def test_a_fault_leads_to_its_place_and_offers_its_fix(user, club):
    club.write_text(HEAD + "gear: {maul: {group: weapns}}")
    editor = user.open(club)
    user.wait()
    user.click("Go to the problem")
    assert editor.page_of(GearPage).gear.view.currentIndex().data() == "weapns"
    user.click("Leave It Out")
    user.wait()
    assert "No problems" in texts(editor.faults)


def test_ranks_and_steps_are_added_and_moved(user, editor):
    editor.reveal(("peoples", "humans", "ranks", "commoners"))
    add(user, "Add Rank…", Name="Yeomen", Contingent="40")
    user.click("Move Down")
    ranks = list(editor.live.built.ruleset.people(None).ranks)
    assert ranks[:4] == ["commoners", "burghers", "yeomen", "low"]
    user.wait()
    assert "Yeomen" in texts(editor.page_of(LadderPage).preview)
    editor.reveal(("ladder", "steps", 0))
    add(user, "Add Step…", **{"Lower rank filled to": "60", "Opens of the contingent": "1/3"})
    assert user.value.tree["ladder"]["steps"][1] == {"below": "60%", "allows": "1/3"}


def test_an_event_is_added_to_a_games_table(user, club):
    club.write_text(HEAD.replace("feudal", "realms"))
    editor = user.open(club)
    editor.reveal(("rules", "events", "fair"))
    user.will_answer(lambda d: (fill_in(user, d, {"Name": "Comet"}), user.click("Add", d)))
    user.choose("duplicate")
    events = editor.live.built.ruleset.rules["events"]
    assert events["comet"]["gold"] == events["fair"]["gold"]


def test_a_copied_table_fills_an_empty_one(user, club):
    club.write_text(HEAD.replace("feudal", "skirmish"))
    editor, tables = user.open(club), ("rules", "house", "hit_table")
    editor.reveal((*tables, "rows", 0))
    editor.page_of(TablesPage).main.view.selectAll()
    user.choose("copy")
    editor.reveal((*tables, "foe_rows"))
    user.choose("paste")
    both = editor.live.built.ruleset.rules["house"]["hit_table"]
    assert both["foe_rows"] == both["rows"]


def test_pasted_rows_get_a_preview_and_a_column_goes_into_the_cells(user, editor, qtmodeltester):
    def operate(dialog):
        qtmodeltester.check(dialog.model)
        fill_in(user, dialog, {"Meaning of the column 3": "K"})
        user.wait()
        assert dialog.summary.text() == "New: 1. Changed: 1. Unchanged: 0. Left out: 1."
        user.click("Import", dialog)

    QApplication.clipboard().setText("Ogre\t40\t7\nSoldier\t11\t3\nTroll\tdear\t1\n")
    user.will_answer(operate)
    user.choose("paste")
    QApplication.clipboard().setText("1\n\n3\n")
    editor.reveal(("units", "soldier", "points"))
    user.choose("paste")
    units = editor.live.built.ruleset.units
    assert units["ogre"].profile == {"K": 7}
    assert [unit.points for unit in units.values()][:3] == [1, 0, 3]


def test_a_dropped_csv_becomes_a_game_of_its_own(user, tmp_path):
    def choose_own(dialog):
        user.click("A game of my own", dialog)
        user.click("Create", dialog)

    (tmp_path / "units.csv").write_bytes("Einheit;Punkte;B\nSpäher;4,5;6\n".encode("cp1252"))
    user.will_answer(choose_own, lambda dialog: (user.wait(), user.click("Import", dialog)))
    user.choose("new_homebrew")
    assert "Name its values under Terms" in texts(user.workspace)
    user.drop(tmp_path / "units.csv")
    assert user.value.tree["units"] == {
        "späher": {"name": "Späher", "points": "4.5", "profile": {"B": "6"}}
    }
    assert not user.action("start_battle").isEnabled()


def test_typing_replaces_a_category_that_may_be_another_games(user, club, qtbot):
    club.write_text(HEAD.replace("feudal", "realms"))
    editor = user.open(club)
    editor.reveal(("rules", "rosters", "fast_category"))
    view = editor.page_of(TablesPage).main.view
    view.edit(view.currentIndex())
    box = view.findChild(QComboBox)
    assert box.currentText() == "Riders"
    qtbot.keyClicks(box, "hero")
    editor.commit_typing()
    assert editor.document.value.tree["rules"] == {"rosters": {"fast_category": "hero"}}


def test_the_balance_chart_names_an_outlier_and_sets_its_price(user, club):
    feudal = ruleset_for("feudal")
    others = "".join(f"  {unit}: removed\n" for unit in feudal.units if unit != "soldier")
    twin = "{name: %s, points: %d, profile: {WK: 2, KK: 3/3, K: 3, V: 3/5, LP: 1, D: 5, G: 5}}"
    twins = "".join(f"  {n}: {twin % (n, p)}\n" for n, p in (("a", 10), ("b", 10), ("Dear", 20)))
    club.write_text(f"{HEAD}units:\n{others}{twins}")
    page = user.open(club).page_of(BalancePage)
    turn_to(user, "Balance")
    user.wait()
    assert page.chart.named == ["Dear"]
    page.list.setCurrentItem(page.list.topLevelItem(0))
    user.click("Set the Fair Price")
    assert not any(each.is_outlier for each in page.appraisals)


def test_the_balance_chart_fills_in_and_stops_when_it_is_left(user, club, qtbot, monkeypatch):
    def unending(ruleset, progress):
        yield {"soldier": 10.0}
        while True:
            progress(0.5)
            time.sleep(0.01)

    monkeypatch.setattr(balance_page, "trial_values", unending)
    editor = user.open(club)
    page, bar = editor.page_of(BalancePage), editor.page_of(BalancePage).findChild(QProgressBar)
    editor.contents.setCurrentRow(editor.contents.count() - 1)
    qtbot.waitUntil(lambda: bar.isVisible() and bar.value() == 50 and bool(page.appraisals))
    page.list.setCurrentItem(page.list.topLevelItem(0))
    assert not page.findChild(QPushButton).isEnabled()
    turn_to(user, "Units")
    user.wait()
    assert bar.isHidden()


def test_cheap_new_units_do_not_change_what_the_others_are_worth(club):
    def worth_in_levies(text):
        club.write_text(f"format: heerbann-ruleset/1\nextends: elements\n{text}")
        first, *_between, worth = trial_values(ruleset_for(club), unwatched)
        assert len(first) == 1
        return [worth[unit] / worth["levy"] for unit in ruleset_for("elements").units]

    mob = "{points: 1, profile: {attacks: [{value: 1, phase: melee}]}}"
    mobs = f"units: {{a: {mob}, b: {mob}, c: {mob}}}"
    assert worth_in_levies(mobs) == pytest.approx(worth_in_levies(""))


def test_every_page_shows_and_every_model_is_sound(user, qtmodeltester):
    editor = user.open(EXAMPLES / "freebooters.ruleset.yaml")
    for at in range(editor.contents.count()):
        editor.contents.setCurrentRow(at)
        editor.grab()
        for part in editor.page.parts:
            if hasattr(part, "model"):
                qtmodeltester.check(part.model)
    hidden = filter(editor.contents.isRowHidden, range(editor.contents.count()))
    assert [editor.contents.item(at).text() for at in hidden] == ["Tables", "Balance"]
    assert not editor.document.modified


def test_a_base_that_goes_missing_loses_no_work(user, club):
    child = club.with_name("child.ruleset.yaml")
    child.write_text(HEAD.replace("feudal", club.name) + "units: {soldier: {points: 3}}")
    editor = user.open(child)
    user.will_answer(club, None)
    user.choose("save_as")
    assert "cannot replace it" in user.told[0]
    club.unlink()
    user.qtbot.waitUntil(lambda: "is missing" in texts(editor))
    user.will_answer(lambda dialog: user.click("Use It", dialog))
    user.click("Change the Base…")
    assert editor.live.built.ruleset.units["soldier"].points == 3
    assert "is missing" not in texts(editor)


def test_the_army_book_is_printed_with_names_as_text(user, tmp_path):
    path = shutil.copy(EXAMPLES / "club.ruleset.yaml", tmp_path / "club.ruleset.yaml")
    path.write_text(path.read_text("utf-8").replace("en: Thane,", "en: '#Thane *1*',"), "utf-8")

    def operate(dialog):
        user.wait()
        user.click("Save as PDF…", dialog)
        dialog.reject()

    user.open(path)
    user.will_answer(operate, tmp_path / "book.pdf")
    user.choose("print")
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages[:5])
    for words in ("#Thane *1*", "10 → 12", "open 8 places", "Knights: at most 1/3 of the points."):
        assert words in text


@pytest.mark.parametrize("ending", [".html", ".md", ".txt", ".csv"])
def test_the_command_line_exports_a_ruleset(heerbann, tmp_path, ending):
    out = tmp_path / f"book{ending}"
    assert heerbann("export", EXAMPLES / "freebooters.ruleset.yaml", "-o", out).status == 0
    assert "Sea witch" in out.read_text("utf-8")


def test_check_tells_an_unreadable_ruleset_from_a_faulty_one(heerbann, club):
    club.write_text(HEAD + "limits:\n  - {units: [knight], max_share: 150%}")
    outcome = heerbann("check", club)
    assert (outcome.status, "club.ruleset.yaml, line 4" in outcome.out + outcome.err) == (2, True)
    club.write_text(HEAD + "limits:\n  - {units: [knigt], max_share: 50%}")
    outcome = heerbann("check", club)
    assert (outcome.status, "club.ruleset.yaml, line 4" in outcome.out) == (1, True)


def test_a_game_of_its_own_gets_the_whole_army_builder(user):
    army = user.open(EXAMPLES / "freebooters.roster.yaml")
    assert army.review.legal
    user.will_answer(lambda dialog: dialog.accept())
    user.choose("fill")
    filled = review(user.value, army.ruleset)
    assert filled.legal
    assert 499 <= filled.muster.points <= 500


def test_unsaved_changes_are_kept_for_recovery_with_their_base(user, club):
    child = club.with_name("child.ruleset.yaml")
    child.write_text(HEAD.replace("feudal", club.name))
    user.open(child)
    type_at(user, ("units", "soldier", "points"), "12")
    assert user.window.recovery.keep_now()
    (copy,) = user.window.recovery.folder.glob("*.draft")
    assert filing.parse(copy.read_bytes().partition(b"\n")[2], copy)[1] == user.value
