import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu

import resources
from desktop.battle.encounter.order_view import STATE
from desktop.battle.kind import KIND
from rulesets.battle.battle import load_battle
from rulesets.files.source import read_source
from rulesets.games.library import ruleset_for
from rulesets.games.skirmish.rules import rules_of
from tests.encounters import battle_of, fighter
from tests.inspection import faults_of

EXAMPLES = resources.FOLDER / "examples"
GAMES = ["midgard", "skirmish"]
LEFT = Qt.MouseButton.LeftButton


def sit_down(user, battle):
    user.window.add_document(KIND, battle.but(seed=1), unsaved=False)
    user.choose("go_to_turn")
    QApplication.processEvents()
    return user.workspace.tracker


def duel(user, game, *gear, **situation):
    sides = [fighter("Ann", *gear, LP=6)], [fighter("Bob", LP=6), fighter("<b>Cid</b>", LP=6)]
    return sit_down(user, battle_of(game, *sides, **situation))


def example(game):
    return load_battle(read_source(EXAMPLES / f"{game}.battle.yaml"))


def log(user):
    return [line.text for line in user.value.fight.log]


def offered(tracker):
    return [cells[1] for cells in tracker.turn.offers.rows]


def throwing(user, *texts):
    """Answers one question for dice, with each text in turn."""

    def operate(dialog):
        for text in texts:
            assert dialog.isVisible()
            dialog.field.setText(text)
            user.click("Take These", dialog)

    return operate


def master(user, title):
    """Gives the entries that were ticked."""
    user.choose("master")
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    ticked = [entry.text() for entry in menu.actions() if entry.isChecked()]
    menu.setActiveAction(next(entry for entry in menu.actions() if entry.text() == title))
    QTest.keyClick(menu, Qt.Key.Key_Return)
    QApplication.processEvents()
    return ticked


def filling(user, accept, **values):
    def operate(dialog):
        for name, value in values.items():
            user.find(name.replace("_", " "), dialog).setValue(value)
        user.click(accept, dialog)

    return operate


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_is_played_to_its_end_from_the_keyboard(user, game):
    tracker = duel(user, game)
    for _press in range(400):
        user.press("Return")
        if user.value.fight.outcome:
            break
    assert user.value.fight.outcome in ("attacker_wins", "defender_wins")
    assert " wins in round " in tracker.turn.title.text()
    assert not (tracker.turn.confirm.isVisible() or tracker.current_odds.isVisible())
    assert tracker.turn.keys.text() == ""
    assert tracker.log.log.rowCount() == len(log(user)) > 3
    user.choose("undo")
    assert tracker.turn.confirm.isEnabled()
    user.choose("start_anew")
    assert user.value.fight is None


@pytest.mark.parametrize("game", GAMES)
def test_the_program_plays_a_side_a_round_and_the_rest(user, game, qtmodeltester):
    tracker = sit_down(user, example(game))
    user.choose("play_round")
    assert (user.value.fight.round, tracker.encounter.done) == (2, set())
    for model in (tracker.order.order, tracker.turn.offers):
        qtmodeltester.check(model)
    side = tracker.encounter.figures[tracker.encounter.turn].side
    user.choose("play_side")
    assert tracker.encounter.figures[tracker.encounter.turn].side != side
    assert faults_of(user.window) == []
    user.choose("play_out")
    assert user.value.fight.outcome
    assert faults_of(user.window) == []
    assert not user.action("play_out").isEnabled()
    smallest = user.window.minimumSizeHint()
    assert smallest.width() <= 1100 and smallest.height() <= 690, "German needs the rest"


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_saved_in_the_middle_of_a_round_goes_on_alike(user, game, tmp_path):
    tracker = sit_down(user, example(game))
    user.choose("play_round")
    for _turn in range(13):
        user.press("Return")
    user.will_answer(path := tmp_path / "saved.battle.yaml")
    user.choose("save")
    turn = tracker.turn.title.text()
    user.choose("play_out")
    ending = log(user)
    user.will_answer("discard")
    user.choose("close")
    reopened = user.open(path).tracker
    QApplication.processEvents()
    assert reopened.turn.title.text() == turn
    user.choose("play_out")
    assert log(user) == ending


@pytest.mark.parametrize("game", GAMES)
def test_fighters_join_from_the_catalogue_or_a_roster_and_leave(user, game):
    tracker = duel(user, game)
    user.press("Return")

    def two_wolves(dialog):
        user.find("Who", dialog).setCurrentText("Wolf")
        filling(user, "Join", How_many=2)(dialog)

    user.will_answer(two_wolves)
    user.choose("join")
    assert tracker.encounter.names[3:] == ["Wolf 1", "Wolf 2"]
    user.will_answer(lambda d: user.click("From a Roster…", d), EXAMPLES / f"{game}.roster.yaml")
    user.choose("join")
    assert tracker.order.order.rowCount() == 10
    tracker.order.choose(3)
    master(user, "Leave the Fight")
    assert log(user)[-1] == "Wolf 1 leaves the fight."


def test_the_odds_follow_the_fight(user, qtbot, rough_odds):
    rough_odds.undo()
    current_odds = duel(user, "midgard").current_odds
    qtbot.waitUntil(lambda: current_odds.odds is not None)
    before = current_odds.odds.outcomes["attacker_wins"]
    user.workspace.tracker.order.choose(1)
    user.will_answer(filling(user, "Set LP and AP", Life_points=0))
    master(user, "Set LP and AP…")
    qtbot.waitUntil(
        lambda: (
            bool(current_odds.odds) and current_odds.odds.outcomes["attacker_wins"] > before + 0.2
        )
    )
    user.wait()
    assert current_odds.odds.settled
    assert current_odds.odds.outcomes["attacker_wins"] == pytest.approx(0.5, abs=0.02)


def test_players_type_their_dice_while_the_program_rolls_for_the_foes(user):
    tracker = duel(user, "midgard", field="none")
    user.click("Attacker", tracker)
    user.will_answer(lambda dialog: dialog.reject())
    user.press("Return")
    assert user.value.fight is None
    QApplication.processEvents()
    user.find("Attacker\u00a0±", tracker.turn).setValue(30)
    user.will_answer(throwing(user, "21", "x", "17"))
    user.press("Return")
    assert log(user)[0].startswith("Ann wins the initiative (52 against")


def test_the_chances_follow_the_action_the_target_and_the_modifier(user):
    tracker = duel(user, "midgard", field="none")
    user.find("Attacker\u00a0±", tracker.turn).setValue(30)
    while tracker.encounter.phase != "actions":
        user.press("Return")
    chances = tracker.turn.chances
    assert chances.accessibleDescription().startswith("Miss 55")
    user.type("++")
    assert chances.accessibleDescription().startswith("Miss 45")
    user.press("Right")
    assert tracker.turn.targets.boxes[0].currentText() == "<b>Cid</b>"
    assert "Stand up: Already standing." in offered(tracker)
    assert faults_of(user.window) == []
    tracker.turn.choose("stand")
    assert (tracker.turn.hint.text(), tracker.turn.confirm.isEnabled()) == (
        "Already standing.",
        False,
    )
    user.type("1")
    user.press("Return")
    assert log(user)[2].startswith("Ann") and "<b>Cid</b>" in log(user)[2]


def on_the_grid(user):
    tracker = duel(user, "midgard", field=["." * 12] * 5)
    user.find("Attacker\u00a0±", tracker.turn).setValue(30)
    user.press("Return")
    user.press("Return")
    return tracker, tracker.grid


def drag(grid, start, end):
    QTest.mousePress(grid.viewport(), LEFT, pos=grid.centre_of(start))
    QTest.mouseMove(grid.viewport(), grid.centre_of(end))
    QTest.mouseRelease(grid.viewport(), LEFT, pos=grid.centre_of(end))


def test_figures_are_moved_placed_and_aimed_at_on_the_grid(user):
    tracker, grid = on_the_grid(user)
    figures = tracker.encounter.figures
    assert tracker.turn.keys.text() == "Keys: 1–9 action · arrows square · Enter"
    assert [figure.square for figure in figures] == [(3, 2), (8, 2), (8, 1)]
    drag(grid, (8, 1), (6, 1))
    assert tracker.encounter.figures[2].square == (6, 1)
    drag(grid, (3, 2), (6, 1))
    assert "cannot reach" in user.toast
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.centre_of((5, 2)))
    assert log(user)[-1] == "Ann moves 2 squares."
    grid.put_cursor((8, 2))
    user.press("Down")
    user.press("Return")
    assert tracker.encounter.figures[1].square == (8, 3)
    user.type("2")
    user.press("Return")
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.centre_of((8, 3)))
    assert user.toast == "Out of reach."
    grid.put_cursor((10, 0))
    user.choose("place")
    assert tracker.encounter.figures[1].square == (10, 0)
    QTest.mouseDClick(grid.viewport(), LEFT, pos=grid.centre_of((6, 1)))
    assert any(line.startswith("Ann") and "Cid" in line for line in log(user))


def test_obstacles_and_the_grid_change_without_ending_the_fight(user):
    tracker, grid = on_the_grid(user)
    user.choose("draw_obstacles")
    drag(grid, (5, 0), (5, 1))
    user.press("Down")
    user.press("Return")
    assert tracker.encounter.field.obstacles == {(5, 0), (5, 1), (5, 2)}
    user.choose("undo")
    user.choose("undo")
    assert not tracker.encounter.field.obstacles
    user.will_answer(filling(user, "Apply", Columns=6), filling(user, "Apply", Columns=1, Rows=2))
    user.choose("grid")
    user.choose("grid")
    assert "too few" in user.toast
    assert max(figure.square[0] for figure in tracker.encounter.figures) < 6
    user.will_answer(lambda d: (user.click("Fight on a grid", d), user.click("Apply", d)))
    user.choose("grid")
    assert (grid.isVisible(), tracker.encounter.phase) == (False, "movement")


def test_the_game_master_calls_for_a_check_and_ticks_conditions(user):
    duel(user, "midgard")
    user.will_answer(filling(user, "Check (PW)", Attribute=100))
    master(user, "Check (PW)…")
    assert log(user)[0].startswith("Ann passes a check")
    master(user, "Prone")
    assert master(user, "Prone") == ["Prone"]
    assert [line.split()[1] for line in log(user)[1:]] == ["gains", "loses"]


def test_a_long_state_wraps_in_the_order(user):
    order = duel(user, "midgard").order
    for condition in ("Prone", "Caught unawares", "Blessed"):
        master(user, condition)
    metrics, state = order.fontMetrics(), order.order.line(0).cells[STATE]
    lines = -(-metrics.horizontalAdvance(state) // order.columnWidth(STATE))
    assert lines > 1 and order.rowHeight(0) >= lines * metrics.height() > order.rowHeight(1)


def test_dice_log_and_result_name_the_sides(user):
    battle = example("midgard")
    tracker, party = sit_down(user, battle), battle.attacker.name

    def mistype(dialog):
        assert any(text.text() == f"{party}: D20" for text in dialog.findChildren(QLabel))
        for face in ("25", "17"):  # the second replaces the first
            QTest.keyClicks(dialog.field, face)
            user.click("Take These", dialog)

    tracker.own_dice["attacker"].click()
    user.will_answer(mistype)
    user.press("Return")
    assert 17 in user.value.fight.log[0].dice
    assert tracker.log.log.cells(0)[2] in (party, battle.defender.name)
    user.choose("find")
    assert "at the start" in user.workspace.situation.odds.moment.text()

    tracker = sit_down(user, battle.but(defender=battle.attacker))
    assert [box.text() for box in tracker.own_dice.values()] == ["Attacker", "Defender"]
    assert not any(party in text.text() for text in tracker.turn.findChildren(QLabel))


@pytest.mark.parametrize("game", GAMES)
def test_a_side_shows_the_values_that_fit_and_a_dialog_all_of_them(user, game):
    side = user.open(EXAMPLES / f"{game}.battle.yaml").sides["attacker"]
    user.wait()
    assert not side.table.horizontalScrollBar().maximum()

    def enchant(dialog):
        field = user.find(side.force.ruleset.stat_name("magic"), dialog)
        field.setFocus()
        for text in ("much", "17"):
            assert dialog.isVisible(), "a refused value keeps it open"
            QTest.keyClicks(field, text)
            user.click("Apply", dialog)

    side.table.selectRow(0)
    user.will_answer(enchant)
    user.click("All Values…", side)
    assert user.value.attacker.squads[0].profile["magic"] == 17


def test_a_sweep_takes_several_targets(user):
    tracker = duel(user, "skirmish", "sweep")
    user.type("3")
    user.find("Initiative", tracker.turn).setValue(-9)
    for _turn in range(3):
        user.press("Return")
    user.type("2")
    user.find("Further target").setCurrentIndex(2)
    assert tracker.cells.rows[tracker.table.selected[0]][0] == "-25"
    user.press("Return")
    assert log(user)[-1] == "Ann declares: Sweep → Bob and <b>Cid</b>."


def test_a_pasted_table_replaces_ours_and_a_faulty_one_does_not(user, tmp_path):
    tracker = duel(user, "skirmish")
    user.press("Return")
    QApplication.clipboard().setText("KW\tleicht\tmittel\tschwer\tkritisch\n0\t10\t20\t30\t40\n")
    user.click("Paste", tracker)
    mine = [["+0", "10", "20", "30", "40", "+0"]]
    assert (tracker.cells.rows, tracker.origin.text()) == (mine, "Your hit table")
    QApplication.clipboard().setText("0\t50\t60\t70\t80\n5\t50\t\t70\t80\n")
    user.choose("paste_table")
    assert user.toast.startswith("Row 2")
    assert (tracker.cells.rows, len(log(user))) == (mine, 1)
    user.choose("find")
    user.wait()
    why = user.workspace.why
    why.list.selectRow(4)
    assert why.reasons.rows[4][0].strip() == "Medium"
    assert (why.reference.rows, why.reference.lit) == (mine, (0, 2))
    user.choose("go_to_turn")
    user.click("Copy", tracker)
    assert QApplication.clipboard().text().endswith("0\t10\t20\t30\t40\t0\n")
    user.will_answer(kept := tmp_path / "ours.ruleset.yaml")
    user.click("Save…", tracker)
    assert rules_of(ruleset_for(kept)).house.hit_table.rows == ((0, 10, 20, 30, 40, 0),)
    user.click("Reset", tracker)
    assert tracker.origin.text() == "House hit table"


def test_the_foes_draw_cards_when_asked_to(user):
    duel(user, "skirmish")
    user.click("Foes draw cards")
    user.choose("play_round")
    assert any(line.startswith("Bob draws") for line in log(user))
    assert any(line.startswith("Ann rolls") for line in log(user))


def test_further_parties_are_set_up_join_and_have_their_own_odds(user, qtbot):
    tracker = duel(user, "midgard")
    workspace = user.workspace
    workspace.pages.setCurrentIndex(0)
    side = workspace.sides["defender"]
    side.table.select([1])

    def name_party(name, accept):
        def operate(dialog):
            user.find("Party", dialog).prefer("")
            user.find("Name of the party", dialog).setText(name)
            user.click(accept, dialog)

        return operate

    side.edit_menu.aboutToShow.emit()
    user.will_answer(name_party("<b>Wolves", "Apply"), name_party("Watch", "Join"))
    next(entry for entry in side.edit_menu.actions() if entry.text() == "Party…").trigger()
    assert side.model.index(1, 0).data() == "<b>Cid</b> (<b>Wolves)"
    qtbot.waitUntil(lambda: len(workspace.situation.odds.parties.rows) == 3)
    assert workspace.situation.odds.parties.isVisible()
    assert workspace.sides["defender"].title.text().endswith(" and others")
    assert not workspace.situation.swapped.isVisible()
    user.choose("go_to_turn")
    user.press("Return")
    user.choose("join")
    shown = tracker.current_odds.parties
    qtbot.waitUntil(lambda: len(shown.rows) == 4)
    assert [row[0] for row in shown.rows] == ["● Attacker", "■ Defender", "◆ <b>Wolves", "▲ Watch"]
    assert not faults_of(user.window)
    user.choose("play_out")
    assert len(tracker.encounter.parties_left) == 1
    log = tracker.log.log
    assert {"<b>Wolves", "Watch"} <= {log.cells(at)[2] for at in range(log.rowCount())}


def test_the_game_master_sets_the_order_of_actions_by_keyboard(user):
    tracker = duel(user, "skirmish")

    def operate(dialog):
        dialog.activateWindow()
        QApplication.processEvents()
        QTest.keyClick(dialog.table, Qt.Key.Key_Down)
        QTest.keySequence(dialog.table, "Ctrl+Shift+Up")
        QTest.keyClick(dialog.table, Qt.Key.Key_Return)

    user.will_answer(operate)
    user.choose("order_of_actions")
    assert log(user) == ["The order of actions in this round: Bob → Ann + <b>Cid</b>."]
    assert tracker.order.order.line(1).cells[STATE] == "Step 1"
    user.choose("undo")
    assert tracker.encounter.scene.steps == ()
