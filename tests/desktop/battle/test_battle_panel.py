import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from desktop.army.panes.roster_odds import RosterOdds
from desktop.battle.fight.dice_entry import StepDice, with_dice
from desktop.battle.fight.log_view import DICE
from desktop.battle.kind import KIND
from desktop.widgets.sections import NO_INDEX
from desktop.widgets.squads.transfer import squads_as_mime
from rulesets.army.model.roster import Roster, Squad, load_roster
from rulesets.battle.battle import Side, dump_battle, load_battle
from rulesets.dice.seeded import SeededDice
from rulesets.files.source import read_source
from rulesets.games.library import ruleset_for
from rulesets.language import _
from rulesets.progress import Cancelled
from tests.battles import EXAMPLES, battle, side, squad
from tests.encounters import battle_of, fighter
from tests.inspection import faults_of


def opened(user, attacker=None, defender=None, **situation):
    value = battle(attacker or squad(), defender or squad(), **situation)
    workspace = user.window.add_document(KIND, value, unsaved=False)
    user.wait()
    return workspace


def shown(user, name="Attacker wins"):
    return user.find(name).text().replace("\u00a0", " ")


def labels(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def column_of(pane, heading):
    return list(pane.model.headings).index(heading)


def type_into(user, pane, row, heading, text):
    pane.table.setFocus()
    pane.table.setCurrentIndex(pane.model.index(row, column_of(pane, heading)))
    user.press("Return")
    user.press("Backspace")
    user.type(text)
    user.press("Return")
    user.qtbot.wait(1)


def choose(user, name, text, within=None):
    box = user.find(name, within)
    assert box.findText(text) >= 0
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def pick(menu, text):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == text).trigger()


def throws(user, *texts):
    """Answers the next rolls. A die that is refused is followed by its correction."""

    def throw(text):
        def operate(dialog):
            for attempt in text.split(" then "):
                dialog.field.setText(attempt)
                user.click("Take These", dialog)
                user.told.append(dialog.fault.text())

        return operate

    user.will_answer(*map(throw, texts))


def roster_file(folder, name, squads):
    path = folder / f"{name}.roster.yaml"
    path.write_text(f"format: heerbann-roster/1\nname: {name}\nruleset: feudal\nsquads: {squads}\n")
    return path


def test_two_rosters_are_dropped_fought_with_typed_dice_and_the_survivors_saved(user, tmp_path):
    user.click("Quick Battle")
    panel = user.workspace
    user.drop(roster_file(tmp_path, "Red", "[{unit: soldier, count: 3}]"), panel.sides["attacker"])
    user.drop(roster_file(tmp_path, "Blue", "[soldier]"), panel.sides["defender"])
    user.wait()
    assert shown(user) == "90.5 %" and "Exact" in labels(panel.situation)

    user.choose("enter_dice")
    throws(user, "8 2 11 then 8 2 1", "7", "6", "6", "6, 0", "8 1", "1")
    user.click("Fight It Out")
    assert any("cannot show 11" in told for told in user.told)
    assert panel.fighting.state.text() == "Red wins in round 2"
    assert user.value.fight.log[0].dice == (8, 2, 1)

    user.will_answer(tmp_path / "left.roster.yaml")
    user.choose("save_attacker")
    left = load_roster(read_source(tmp_path / "left.roster.yaml"))
    assert (left.name, left.squads) == ("Red, survivors", (Squad(unit="soldier", count=2),))


def test_the_odds_follow_every_change_and_are_never_stale(user):
    panel = opened(user)
    assert shown(user) == "27.9 %"
    choose(user, "Pace", "Run", panel.sides["defender"])
    assert shown(user) == "…" and panel.situation.odds.charts[0].distribution is None
    user.wait()
    assert shown(user) == "31 %"

    type_into(user, panel.sides["defender"], 0, "V", "3/3")
    user.wait()
    assert user.value.defender.squads[0].profile == {"V": (3, 3)}
    assert shown(user) == shown(user, "Defender wins") == "42.9 %"
    assert panel.situation.odds.charts[1].distribution.chances[1] == pytest.approx(1 - 0.75**2)

    type_into(user, panel.sides["attacker"], 0, "Models", "1000000")
    assert shown(user) in ("…", "> 99.9 %")
    user.choose("undo")
    for _look in range(20):
        user.qtbot.wait(2)
        assert shown(user) in ("…", "42.9 %")


def test_the_odds_follow_the_fight_and_return_to_the_start_when_it_is_over(user):
    panel = opened(user, squad(2), seed=1)
    at_the_start = shown(user)
    panel.sides["defender"].table.selectRow(0)
    panel.sides["attacker"].table.selectRow(0)
    assert not panel.sides["defender"].table.selected
    user.choose("loss")
    assert shown(user) == "…"
    user.wait()
    assert shown(user) == "27.9 %" and "Odds from here" in labels(panel.situation)
    assert panel.sides["attacker"].model.index(0, 1).data() == "1/2"
    user.choose("loss")
    user.wait()
    assert shown(user) == at_the_start and "Odds at the start" in labels(panel.situation)


def test_a_bad_value_is_refused_and_an_empty_one_resets(user):
    pane = opened(user, squad(K=9)).sides["attacker"]
    type_into(user, pane, 0, "K", "strong")
    assert user.toast == "Strength must be a whole number, not “strong”."
    type_into(user, pane, 0, "Models", "2000000")
    assert "limit of 1,000,000" in user.toast
    type_into(user, pane, 0, "K", "")
    assert user.value.attacker.squads == (Squad(unit="soldier"),)


def test_a_problem_stands_in_place_of_the_odds_with_its_fix(user):
    panel = opened(user, defender=side(squad(), pace="run"))
    user.choose("swap")
    user.wait()
    assert "runners may only defend" in labels(panel.situation)
    assert not user.action("fight").isEnabled()
    user.click("Walk")
    user.wait()
    assert shown(user) == "27.9 %"


def test_a_missing_roster_is_named_and_a_saved_one_is_followed(user, tmp_path):
    path = tmp_path / "Red.roster.yaml"
    panel = opened(user, {"roster": str(path)})
    assert "Red.roster.yaml is missing" in labels(panel.situation)
    roster_file(tmp_path, "Red", "[emperor]")
    user.window.tabs.setCurrentIndex(0)
    user.window.show_workspace(panel)
    user.wait()
    assert shown(user) == "100 %"

    user.choose("fight")
    user.wait()
    for change, is_cured in (
        (path.unlink, False),
        (lambda: roster_file(tmp_path, "Red", "[emperor, emperor]"), True),
    ):
        change()
        panel.document.rewrite(
            lambda value: value.with_side("attacker", Side(roster=str(path))).but(fight=value.fight)
        )
        user.wait()
        buttons = panel.situation.obstacles.findChildren(QPushButton)
        assert ("Start Over" in [b.text() for b in buttons if b.isVisible()]) == is_cured


def test_sides_come_from_open_rosters_quick_picks_and_dragged_squads(user):
    user.open(EXAMPLES / "feudal.roster.yaml")
    attacker, defender = opened(user).sides.values()
    pick(attacker.army_menu, "Host of the Rhine")
    assert attacker.force.models == 382

    pick(defender.add_menu, "Knight")
    user.will_answer(
        lambda dialog: (dialog.pane.model.toggle("lance"), user.click("Equip", dialog))
    )
    pick(defender.edit_menu, "Gear…")
    pick(defender.edit_menu, "Move Up")
    user.drop(squads_as_mime([Squad(unit="priest")], ruleset_for("feudal")), defender)
    assert [(each.unit, each.gear) for each in user.value.defender.squads] == [
        ("knight", ("lance",)),
        ("soldier", ()),
        ("priest", ()),
    ]
    user.choose("delete")
    assert len(user.value.defender.squads) == 2 and attacker.force.models == 382
    defender.table.selectRow(0)
    user.choose("duplicate")
    user.press("F2")
    user.type("Rearguard")
    user.press("Return")
    user.qtbot.wait(1)
    first, _soldiers, copy = user.value.defender.squads
    assert copy == first.but(name="Rearguard")
    assert user.find("Kind").currentText() == "Clash", "the kind never changes by itself"
    choose(user, "Kind", "Field battle")
    user.choose("next_phase")
    assert not attacker.table.horizontalScrollBar().maximum(), "a fight hides no value"


def test_squads_of_another_game_are_refused_by_a_side_and_by_a_roster(user):
    def archers():
        return squads_as_mime([Squad(unit="archer")], ruleset_for("elements"))

    panel = opened(user)
    user.drop(archers(), panel.sides["defender"])
    assert "from the game Elements" in user.toast and len(user.value.defender.squads) == 1

    user.open(EXAMPLES / "feudal.roster.yaml")
    before, refusals = user.value, []
    user.workspace.document.refused.connect(refusals.append)
    user.workspace.roster_model.dropMimeData(archers(), Qt.DropAction.CopyAction, -1, -1, NO_INDEX)
    QApplication.clipboard().setMimeData(archers())
    user.choose("paste")
    QApplication.clipboard().clear()
    assert user.value is before and len(refusals) == 2


def test_notes_are_written_without_ending_the_fight_and_are_exported(user, tmp_path):
    panel = opened(user, squad(9, gear=["greatsword"]), squad(9))
    user.choose("step")
    user.wait()
    fight, odds = user.value.fight, panel.situation.odds.odds
    panel.show_pane(panel.notes)
    panel.notes.setFocus()
    user.type("At dawn")
    assert (user.value.notes, user.value.fight) == ("At dawn", fight)
    assert panel.situation.odds.odds is odds

    user.will_answer(lambda dialog: dialog.accept(), tmp_path / "ford.txt")
    user.choose("export")
    report = (tmp_path / "ford.txt").read_text()
    assert "At dawn" in report and "Greatsword is left out" in report
    user.choose("undo")
    assert (panel.notes.toPlainText(), user.value.fight) == ("", fight)


def test_the_spells_of_guests_are_added_and_removed(user):
    user.open(EXAMPLES / "elements.battle.yaml")
    guests = user.workspace.sides["defender"].settings.controls[1].widget
    lists = []
    for title in ("Fireball", "Fireball", "Mist", "Remove Fireball"):
        guests.menu().aboutToShow.emit()
        next(action for action in guests.menu().actions() if action.text() == title).trigger()
        lists.append(user.value.defender.situation["guest_spells"])
    assert lists[-2:] == [("fireball", "fireball", "mist"), ("fireball", "mist")]
    assert guests.text() == "Fireball +1"
    assert b"guest_spells" in user.workspace.document.kind.handler.dump(user.value, None)
    user.choose("undo")
    assert guests.text() == "Fireball +2"


def test_the_panel_leaves_out_what_a_game_has_no_use_for(user):
    user.open(EXAMPLES / "elements.battle.yaml")
    user.choose("fight")
    fighting, model = user.workspace.fighting, user.workspace.sides["attacker"].model
    assert not (fighting.seed.isVisible() or user.action("fight").isEnabled())
    assert fighting.log.isColumnHidden(DICE)
    assert model.headings[1:] == ["Left", "Wounds", "Surv.", "Imp.", "Attacks"]
    assert [model.lines_of_lists(row) for row in range(4)] == [1, 1, 1, 2]
    user.wait()
    means = [mean.text() for mean in user.workspace.situation.odds.means]
    assert not any("." in mean or "average" in mean for mean in means), "nothing is left to chance"
    assert faults_of(user.window) == []

    user.open(EXAMPLES / "realms.battle.yaml")
    user.choose("fight")
    assert user.workspace.fighting.seed.isVisible() and user.action("fight").isEnabled()
    assert user.workspace.sides["attacker"].model.headings[1:3] == ["Left", "Combat"]
    assert faults_of(user.window) == []


def test_the_top_of_a_scrolled_log_names_its_round(user):
    log = opened(user, squad(20), squad(20), seed=1).fighting.log
    user.choose("fight")
    log.verticalScrollBar().setValue(2)
    assert [log.log.index(row, 0).data() for row in (2, 3)] == ["1", ""]


def test_another_game_brings_its_own_inputs(user):
    panel = opened(user)
    choose(user, "Game", ruleset_for("elements").title)
    user.wait()
    assert user.value.ruleset == "elements" and "Exact" in labels(panel.situation)
    heading = panel.engagement.ruleset.stat_heading("attacks")
    type_into(user, panel.sides["attacker"], 0, heading, "9 ranged, 9 melee")
    user.wait()
    assert shown(user) == "100 %"
    user.choose("fight")
    assert user.value.fight.outcome == "attacker_wins"


def test_a_game_with_its_own_tracker_gets_a_page_and_gives_it_back(user):
    panel = opened(user)
    choose(user, "Game", ruleset_for("midgard").title)
    assert panel.help_page == "games/midgard"
    assert panel.pages.count() == 2 and not panel.fighting.isVisible()
    commands = [action for action in panel.tracker.actions() if action.data()]
    assert commands and all(user.action(each.objectName()) is each for each in commands)
    user.choose("undo")
    user.wait()
    assert panel.tracker is None and shown(user) == "27.9 %"
    user.click("Step")
    assert user.value.fight.log


def test_steps_undo_and_a_saved_fight_goes_on_as_before(user, tmp_path):
    opened(user, squad(20), squad(15), seed=5)
    user.choose("fight")
    whole = user.value.fight
    user.choose("undo")
    user.workspace.sides["attacker"].table.setFocus()
    user.press("F5")
    user.press("F5")
    user.choose("undo")
    assert user.value.fight.round == 2

    user.will_answer(tmp_path / "ford.battle.yaml")
    user.choose("save")
    user.choose("close")
    user.open(tmp_path / "ford.battle.yaml")
    user.click("Fight It Out")
    assert user.value.fight.log == whole.log

    user.will_answer(lambda dialog: dialog.accept(), tmp_path / "log.txt")
    user.choose("export")
    assert whole.log[-1].text in (tmp_path / "log.txt").read_text()
    user.click("Fight Again")
    assert user.value.seed != 5 and user.value.fight.log != whole.log


def test_cancelling_the_dice_changes_nothing(user):
    opened(user)
    user.choose("enter_dice")
    user.will_answer(
        lambda dialog: user.click("Roll for Me", dialog), lambda dialog: dialog.reject()
    )
    user.choose("step")
    assert user.value.fight is None


def test_typed_dice_outlast_esc(user):
    def begin_and_leave(dialog):
        user.type("4")
        user.press("Esc")

    def go_on(dialog):
        assert dialog.field.text() == "4"
        user.click("Take These", dialog)

    opened(user)
    user.choose("enter_dice")
    throws(user, "2")
    user.will_answer(begin_and_leave)
    user.choose("step")
    assert (user.value.fight, "Your dice are kept" in user.toast) == (None, True)
    user.will_answer(go_on)
    user.choose("step")
    assert [line.dice for line in user.value.fight.log] == [(2,), (4,)]

    user.choose("undo")
    throws(user, "3", "1")
    user.choose("step")
    assert [line.dice for line in user.value.fight.log] == [(3,), (1,)]


def test_typed_dice_are_filled_in_after_a_switch_of_language(user):
    def begin_and_leave(dialog):
        assert user.window.recovery.keep_now()
        (copy,) = user.window.recovery.folder.glob("*.draft")
        assert "text: '2'" in copy.read_text("utf-8"), "a crash now would lose no die"
        user.type("4")
        user.press("Esc")

    def confirm(dialog):
        user.click(_("Take These"), dialog)

    seed = opened(user).stepper.seed
    user.choose("enter_dice")
    throws(user, "2")
    user.will_answer(begin_and_leave)
    user.choose("step")
    for language in ("English", "Deutsch"):
        next(entry for entry in user.submenu("language") if entry.text() == language).trigger()
    user.will_answer(confirm, confirm)
    user.choose("step")
    assert ([line.dice for line in user.value.fight.log], user.value.seed) == ([(2,), (4,)], seed)


def test_kept_dice_answer_no_other_roll(user):
    def attack(target):
        def work(dice):
            return [dice.roll(6, purpose=each).total for each in (target, "damage")]

        return with_dice(user.window, work, SeededDice(1), None, {}, kept)

    kept = StepDice()
    throws(user, "6")
    user.will_answer(lambda dialog: user.press("Esc"))
    with pytest.raises(Cancelled):
        attack("the troll")
    throws(user, "1", "2")
    assert attack("the goblin") == [1, 2]


def test_a_mistyped_roll_is_taken_back(user):
    opened(user)
    user.choose("enter_dice")
    throws(user, "9")
    user.will_answer(lambda dialog: user.click("Previous Roll", dialog))

    def mend(dialog):
        assert dialog.field.text() == "9"
        QTest.keyClicks(dialog.field, "2")
        user.click("Take These", dialog)

    user.will_answer(mend)
    throws(user, "3")
    user.choose("step")
    assert [line.dice for line in user.value.fight.log] == [(2,), (3,)]


def test_a_key_between_two_rolls_starts_no_second_fight(user):
    opened(user)
    user.choose("enter_dice")

    def throw_and_press_again(dialog):
        dialog.field.setText("2")
        user.click("Take These", dialog)
        user.choose("fight")

    user.will_answer(throw_and_press_again)
    throws(user, "3")
    user.choose("step")
    assert [line.dice for line in user.value.fight.log] == [(2,), (3,)]
    assert user.value.fight.round == 2


def test_whose_dice_are_typed_is_saved_and_leaves_the_fight_going(user, tmp_path):
    opened(user, squad(30), squad(30))
    user.choose("step")
    fight = user.value.fight
    choose(user, "Dice", "Enter the defender's")
    assert user.value.fight == fight
    (path := tmp_path / "table.battle.yaml").write_bytes(dump_battle(user.value))
    user.choose("undo")
    assert user.find("Dice").currentText() == "Rolled for you"
    panel = user.window.add_document(KIND, load_battle(read_source(path)), unsaved=False)
    assert panel.fighting.dice.currentText() == "Enter the defender's"
    assert user.action("enter_dice").isChecked()


@pytest.mark.parametrize(
    ("game", "words"),
    [("feudal", ("Squad", "Models", "Army")), ("midgard", ("Fighter", "Count", "Party"))],
)
def test_the_game_names_those_who_fight(user, game, words):
    value = load_battle(read_source(EXAMPLES / f"{game}.battle.yaml"))
    panel = user.window.add_document(KIND, value, unsaved=False)
    pane = panel.sides["attacker"]
    assert (*pane.model.headings[:2], pane.army_menu.parent().text()) == words
    assert ("4 fighters" in labels(pane)) == (game == "midgard")


def test_a_real_game_is_tracked_by_hand_with_a_reminder(user):
    panel = opened(user, side(squad(1, "emperor"), squad(20)), squad(20))
    pane = panel.sides["attacker"]
    user.choose("next_phase")
    user.choose("next_phase")
    pane.table.selectRow(0)
    for _wound in range(2):
        user.click("Wound", pane)
    assert user.value.fight.attacker[0].wounds == 2 and "urge" not in labels(panel.fighting)
    user.choose("wound")
    assert "an urge test is due, since a ruler fell" in labels(panel.fighting)

    type_into(user, pane, 1, "Left", "17")
    user.choose("loss")
    user.choose("enter_dice")
    throws(user, "6")
    pick(pane.score.test_menu, "Urge to fight (D)")
    assert user.value.fight.log[-1].text == "Soldiers: D test, 5 or less: failed"
    user.find("Round").setValue(2)
    assert "urge" not in labels(panel.fighting) and user.value.fight.round == 2
    assert user.value.fight.models("attacker") == [0, 16]

    choose(user, "Terrain", "Forest")
    assert user.value.fight is None and "Undo brings the fight back" in user.toast


def test_why_lights_the_cell_of_each_roll(user):
    why = opened(user, defender=squad(V=9)).why
    user.click_tab("Why")
    user.wait()
    why.list.selectRow(2)
    assert why.reasons.rows[2][0].strip() == "wound on 10/3+ (K 3 against V 9)"
    assert (why.chooser.currentText(), why.reference.lit) == ("Wound", (2, 9))
    assert why.reference.index(2, 9).data(Qt.ItemDataRole.FontRole).bold()


def test_how_many_do_i_need(user):
    needs = opened(user, defender=squad(10)).needs
    assert not needs.ranking.rows, "it works only while it is seen"
    user.click_tab("How Many Do I Need?")
    user.wait()
    assert needs.answer.text().startswith("You need 16 × Soldier for 160 points, on their own.")
    points = [int(row[2]) for row in needs.ranking.rows]
    assert points == sorted(points) and points[0] < 160
    user.click("Field Them")
    assert needs.answer.text() == "" and user.value.attacker.squads[0].count == 16


def test_how_many_more_does_my_army_need_within_its_ladder(user):
    needs = opened(user, squad(12), squad(10)).needs
    user.click_tab("How Many Do I Need?")
    choose(user, "They fight", "With my army, within its ladder")
    user.wait()
    assert needs.answer.text().startswith("Your army needs another 4 × Soldier for 40 points.")
    assert "Knights" not in [row[0] for row in needs.ranking.rows]
    choose(user, "Unit", "Knights", needs)
    user.wait()
    assert needs.answer.text().startswith("Your army has no room for more of them. Locked")
    choose(user, "Unit", "Soldiers", needs)
    user.wait()
    user.click("Field Them")
    user.wait()
    assert [each.count for each in user.value.attacker.squads] == [16]
    assert needs.answer.text().startswith("Your army needs no more.")


def test_two_versions_of_one_army_are_told_apart_and_so_is_a_squads_gear(user):
    armed, bare = side(squad(3, gear=["axe"]), name="Host"), side(squad(2), name="Host")
    needs = opened(user, armed, bare).needs
    user.click_tab("How Many Do I Need?")
    user.wait()
    assert " × Soldier (Axe) for " in needs.answer.text()
    assert "the present attacker wins" in user.find("Odds with the sides swapped").text()


def test_how_many_asks_first_about_the_largest_squad(user):
    needs = opened(user, side(squad(1, "emperor"), squad(20))).needs
    assert needs.unit.currentText() == "Soldiers"


def test_a_long_name_wraps_in_the_reasons_the_log_and_the_side(user):
    named = {
        **squad(),
        "name": "The Most Loyal and Ancient Company of the Free Town of Kaub on the Rhine",
    }
    why = opened(user, named).why
    user.click_tab("Why")
    user.wait()
    assert why.list.rowHeight(0) > 1.5 * why.list.rowHeight(2)
    user.choose("step")
    for table in (user.workspace.fighting.log, user.workspace.sides["attacker"].table):
        assert table.rowHeight(0) > 1.5 * why.list.rowHeight(2)


def test_a_long_simulation_can_be_stopped(user, rough_odds):
    rough_odds.undo()
    many = side(*[squad(10_000)] * 100)
    panel = user.window.add_document(KIND, battle(many, many, kind="field"), unsaved=False)
    user.click("Stop")
    user.wait()
    odds = panel.situation.odds.odds
    assert odds is None or not odds.settled
    user.click("Go On")
    user.click("Stop")


def test_the_result_goes_back_to_whoever_opened_the_battle_after_the_rounds_they_allow(user):
    taken, panel = [], opened(user, squad(50), squad(50))
    panel.report_to("Take the Result", lambda engagement, fight: taken.append(fight), rounds=2)
    user.choose("fight")
    assert (user.value.fight.round, user.value.fight.outcome) == (3, None)
    assert not any(user.action(each).isEnabled() for each in ("fight", "step", "next_phase"))
    assert "phase ends here" in labels(panel.fighting)
    user.click("Take the Result")
    assert taken == [user.value.fight]


def test_printing(user):
    def look(dialog):
        user.wait()
        assert dialog.view.pages
        dialog.reject()

    opened(user)
    user.will_answer(look)
    user.choose("print")


def test_every_model_is_sound(user, qtmodeltester):
    panel = opened(user, side(squad(3), squad(1, "knight")), squad(3))
    models = (
        panel.sides["attacker"].model,
        panel.fighting.log.log,
        panel.why.reasons,
        panel.why.reference,
    )
    user.choose("step")
    user.click_tab("Why")
    user.wait()
    for model in models:
        assert model.rowCount()
        qtmodeltester.check(model)


def test_the_dock_beside_a_roster(user, qtbot):
    dock, feudal = RosterOdds(user.window), ruleset_for("feudal")
    qtbot.addWidget(dock)
    roster = Roster(ruleset="feudal", squads=(Squad(unit="soldier"), Squad(unit="knight")))
    dock.show_squad(roster, feudal, 0)
    assert not dock.task.busy
    dock.show()
    user.wait()
    chances = [result.chance.text() for result in dock.results.values()]
    assert chances == ["27.9\u00a0%", "62.8\u00a0%"]
    assert dock.minimumSizeHint().width() <= 300 and dock.heightForWidth(300) <= 230

    dock.show_squad(roster, feudal, 1)
    assert dock.results["attacker"].chance.text() == "…"
    assert dock.matchup.text() == "1 Knight against 6 Soldiers"
    user.click("Wins defending: open in the battle panel", dock)
    assert user.value.defender.squads == roster.squads[1:]
    wall = Squad(unit="soldier", name="Otto", profile={"K": 1, "V": (20, 20), "KK": (1, 1)})
    dock.enemy.setCurrentText("Barons")
    dock.show_squad(roster.but(squads=(wall,)), feudal, 0)
    user.wait()
    assert dock.matchup.text() == "Otto against 1 Baron" and "Stalemate: 100" in labels(dock)
    dock.show_squad(roster, feudal, None)
    assert "Select a squad" in labels(dock)


def test_short_names_leave_room_for_their_heading(user):
    value = battle_of("midgard", [fighter(name="Al")], [fighter(name="Bo")])
    table = user.window.add_document(KIND, value, unsaved=False).sides["attacker"].table
    user.wait()
    for width in range(250, 400, 10):
        table.resize(width, 200)
        assert table.columnWidth(0) > table.fontMetrics().horizontalAdvance("Fighter") + 8


def test_loading_or_clearing_a_side_keeps_whose_dice_are_typed(user, tmp_path):
    user.click("Quick Battle")
    user.choose("enter_dice")
    side = user.workspace.sides["defender"]
    user.drop(roster_file(tmp_path, "Blue", "[soldier]"), side)
    pick(side.army_menu, "Clear This Side")
    assert user.value.typed_sides == ("attacker", "defender")
