from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QMenu

from desktop.army.kind import KIND as ARMY
from desktop.battle.fight.log_view import DICE
from desktop.battle.games.feudal.field_view import Spot
from desktop.battle.games.feudal.highlights import Trail, aim_marks, target_marks
from desktop.battle.kind import KIND
from desktop.painter.field.marks import Note, Ring, spread
from desktop.painter.field.picture import FieldPicture
from desktop.painter.field.scene import Box, FieldScene, Frame, Ground, Patch
from desktop.painter.field.staging import scene_of
from rulesets.api import open_battle
from rulesets.army.model.roster import Roster, Squad
from rulesets.games.feudal.field.actions import AddPiece
from rulesets.games.feudal.field.geometry import Piece
from rulesets.games.feudal.field.saving import field_of
from tests.battles import battle, engaged, side, squad
from tests.inspection import faults_of

LEFT = Qt.MouseButton.LeftButton


def opened(user, attacker, defender, **situation):
    """A field battle on its page. With this seed the attacker takes the first turn."""
    value = battle(attacker, defender, kind="field", seed=3, **situation)
    workspace = user.window.add_document(KIND, value, unsaved=False)
    workspace.pages.setCurrentIndex(1)
    user.wait()
    return workspace.tracker


def pixel(page, point):
    return page.board.frame.pixel(point).toPoint()


def drag(page, start, end):
    QTest.mousePress(page.board, LEFT, pos=pixel(page, start))
    QTest.mouseMove(page.board, pixel(page, end))
    QTest.mouseRelease(page.board, LEFT, pos=pixel(page, end))


def run_on(page):
    """Takes the steps that follow by themselves, without their pauses."""
    while True:
        before = page.workspace.document.value
        page.driver.go_on()
        if page.workspace.document.value is before:
            return


def block(page, id):
    return page.selection.field.squads[id]


def notes(page):
    selection = page.selection
    marks = (
        *target_marks(selection),
        *aim_marks(selection),
        *page.driver.trail.notes(selection.field),
    )
    return [mark.text for mark in marks if isinstance(mark, Note)]


def pick(menu, text):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == text).trigger()


def clear_terrain(user, page):
    while page.selection.field.pieces:
        page.selection.choose_piece(0)
        user.click("Remove")


def test_a_newcomer_plays_the_example_to_its_end(user, tmp_path):
    user.click("Field Battle")
    user.workspace.document.rewrite(lambda value: value.but(seed=3))
    page = user.workspace.tracker
    assert page.isVisible() and not faults_of(user.window)
    assert "Drag your squads" in page.heading.advice.text()
    user.click("End Deployment")
    run_on(page)
    assert (page.selection.field.phase, page.selection.field.active) == ("movement", "attacker")
    assert not faults_of(user.window)

    while page.selection.field.round == 1:
        before = user.value
        user.click("Leave It to the Computer")
        run_on(page)
    assert page.driver.trail.arrows and page.selection.may_command
    user.choose("undo")
    assert user.value == before, "the computer's turn is undone with the order before it"

    user.will_answer(path := tmp_path / "sponheim.battle.yaml")
    user.choose("save")
    field = page.selection.field
    user.choose("close")
    page = user.open(path).tracker
    assert [b.place for b in page.selection.field.squads] == [b.place for b in field.squads]
    assert page.board.hasFocus()
    for button in (page.orders.next_squad, page.commands.end):
        button.setFocus()
        button.click()
        assert page.board.hasFocus(), "Return and the arrows go on giving orders"
    user.choose("finish_battle")
    assert user.value.fight.outcome and " in round " in page.board.banner.text()
    assert page.result.isVisible() and not faults_of(user.window)
    log = page.log.log
    rounds = [log.index(row, 0).data() for row in range(1, log.rowCount()) if row != log.top]
    assert max(map(rounds.count, filter(None, rounds))) == 1, "each round is named once"
    assert "play again" in page.heading.advice.text()
    user.workspace.report_to("Write Back", lambda engagement, fight: None)
    assert page.heading.advice.text() == "The battle is over. Write it back to the campaign."
    user.click("Play Again")
    assert user.value.fight is None and not page.board.banner.isVisible()


def test_terrain_and_squads_are_set_up_and_moved_with_the_mouse(user):
    page = opened(user, side(squad(20), squad(1, "baron")), squad(20), distance=16)
    clear_terrain(user, page)
    pick(page.setup.terrain_menu, "Add: Forest")
    drag(page, (36, 20), (12, 20))
    drag(page, (18, 24), (20, 25))
    (piece,) = page.selection.field.pieces
    assert (piece.x, piece.width, piece.depth) == pytest.approx((12, 16, 10), abs=0.3)
    user.press("Up")
    user.press("Shift+Left")
    (moved,) = page.selection.field.pieces
    assert (moved.y, moved.width) == pytest.approx((piece.y - 1, piece.width - 1))

    QTest.mousePress(page.board, LEFT, pos=pixel(page, block(page, 1).place))
    QTest.mouseMove(page.board, onto := pixel(page, block(page, 0).place))
    assert notes(page) == ["Join a squad"]
    QTest.mouseRelease(page.board, LEFT, pos=onto)
    assert block(page, 1).inside == 0
    drag(page, block(page, 0).place, (40, 2))
    assert block(page, 0).y == 28 + block(page, 0).depth / 2, "it stops at the zone's edge"
    page.selection.choose_piece(0)
    user.choose("end_phase")
    user.choose("end_phase")
    assert page.selection.block.id == 0, "a new phase begins with its first squad"

    x, y = block(page, 0).place
    drag(page, (x, y), block(page, 2).place)
    assert block(page, 0).place == (x, y), "a charge that falls short does not become a run"
    for far, pace, reached in ((2, "creep", 2), (6.5, "walk", 6), (9, "run", 9), (14, "run", 12)):
        drag(page, (x, y), (x, y - far))
        assert block(page, 0).pace == pace
        assert block(page, 0).y == pytest.approx(y - reached, abs=0.2)
        user.choose("undo")
    QTest.mouseClick(page.board, LEFT, pos=pixel(page, (x, 28 - 5)))
    assert user.value.fight.log[-1].text == "Soldiers: walked 5"


def test_a_squad_that_is_hemmed_in_keeps_its_move_and_a_camp_names_whom_it_pays(user):
    page = opened(user, side(squad(20), squad(20)), squad(20), scenario="raid")
    for at, objective in enumerate(page.selection.field.plan.objectives):
        pay, _rule = page.board.describe(Spot(objective[:2], None))
        raider = "Attacker" if objective.y < page.selection.field.plan.depth / 2 else "Defender"
        assert pay.startswith(f"{raider} gains {max(objective.worth.values())} points"), at
    clear_terrain(user, page)
    drag(page, block(page, 0).place, (2, y := block(page, 0).y))
    user.choose("end_phase")
    user.choose("end_phase")
    drag(page, place := block(page, 0).place, (place[0] - 3, y))
    assert block(page, 0).place == place and "moved" not in block(page, 0).done
    drag(page, place, (place[0], y - 2))
    assert "moved" in block(page, 0).done


def test_a_volley_and_a_charge_show_their_odds_and_work_by_keyboard(user):
    archers = squad(20, "archer", ["short_bow"])
    page = opened(user, side(archers, squad(10)), side(squad(30)), distance=8)
    clear_terrain(user, page)
    user.choose("end_phase")
    user.choose("end_phase")
    page.board.setFocus()
    user.press("N")
    user.press("Up")
    user.press("Esc")
    assert page.selection.aim is None
    for _step in range(3):
        user.press("Up")
    user.press("Return")
    assert block(page, 1).pace == "creep" and "moved" in block(page, 1).done
    user.press("F7")

    # WK 4 against a standing KK 3 hits on 9, and K 3 wounds V 5, with 1 for cover, on 9.
    assert page.orders.targets.options.rows == [["Soldiers", "4\u00a0%", "0.8"]]
    assert "kills 0.8" in notes(page) and page.commands.end.text() == "End Shooting (1 Ready)"
    QTest.mouseClick(page.board, LEFT, pos=pixel(page, block(page, 2).place))
    assert len(user.value.fight.log[-1].dice) <= 20 and "shot" in block(page, 0).done
    run_on(page)
    assert page.selection.field.active == "defender", "phases with nothing to do pass"
    assert notes(page)[0].startswith("Charge · kills ")

    start, end = block(page, 2).place, block(page, 1).place
    QTest.mousePress(page.board, LEFT, pos=pixel(page, start))
    QTest.mouseMove(page.board, pixel(page, end))
    losses = [line.split(":")[0] for line in page.orders.outlook.text().splitlines()[:2]]
    assert losses == ["Expected losses of Soldiers (enemy)", "Expected losses of Soldiers"]
    assert not block(page, 2).foes
    charges = [m for m in page.board.over if isinstance(m, Note) and m.text.startswith("Charge")]
    assert any(", loses " in note.text for note in charges)
    assert end not in [note.at for note in charges], "the target's shorter note gives way"
    QTest.mouseRelease(page.board, LEFT, pos=pixel(page, end))
    assert 1 in block(page, 2).foes


def test_at_a_real_table_a_volley_is_counted_in_the_pane(user, tmp_path):
    page = opened(user, side(squad(20, "archer", ["short_bow"])), side(squad(30)))
    user.find("At a real table").setFocus()
    user.press("Space")
    assert not page.board.isVisible() and page.squads.isVisible()
    assert user.find("At a real table").hasFocus()
    pay = page.selection.field.plan.objectives[0].worth["attacker"]
    assert page.setup.holders[0].accessibleName() == f"Objective 1 (+{pay})"
    page.dice_mode.setCurrentText("Enter all dice")
    user.choose("end_phase")
    page.orders.terrain.setCurrentText("Forest")
    user.click("Give the Order")
    user.choose("end_phase")
    user.type("6\r")
    user.choose("end_phase")
    assert not faults_of(user.window)

    page.setFocus()
    user.press("Tab")
    assert page.orders.orders.hasFocus()
    user.press("Return")
    user.press("Return")
    user.type("21 hits\r")
    assert "20 dice cannot succeed 21 times" in page.dice.field.fault.text()
    page.dice.field.clear()
    user.type("12 hits\r")
    assert page.dice.title.text().endswith("12D10") and not faults_of(user.window)
    user.press("Esc")
    user.click("Roll the Dice")
    user.type("5\r")
    user.type("8 1 1")
    user.will_answer(path := tmp_path / "volley.battle.yaml")
    user.choose("save")
    assert page.dice.is_asking and not user.workspace.document.modified
    user.choose("close")
    page = user.open(path).tracker
    assert not user.workspace.tracker.log.isColumnHidden(DICE), "the wide log shows the dice"
    assert "Your dice are kept" in user.toast
    user.click("Roll the Dice")
    user.type("\r\r")
    user.press("End")
    user.type(" 1 1\r")
    assert user.value.fight.models("defender") == [26], "five wounds, and the forest saves one"
    assert not user.value.kept_dice


def test_at_a_real_table_pace_and_terrain_are_stated_while_shooting(user):
    archers = side(squad(20, "archer", ["short_bow"]))
    page = opened(user, archers, side(squad(30), squad(10, "peasant")), real_table=True)
    for _phase in range(3):
        user.choose("end_phase")
    orders, selection = page.orders, page.selection

    def state(choice, text):
        choice.setCurrentText(text)
        choice.activated.emit(choice.currentIndex())
        run_on(page)

    selection.choose_target(next(each for each in selection.targets if each.action.target == 1))
    assert "(hit 9+, wound 9+)" in orders.outlook.text() and "Range 24" in orders.outlook.text()
    state(orders.target_row.pace, "Run")
    state(orders.target_row.terrain, "Forest")
    assert "Soldiers: 20 × 8.4\u00a0% (hit 5+, wound 9+, save 8+)" in orders.outlook.text()
    assert not faults_of(user.window)
    state(orders.own_row.pace, "Run")
    assert "too fast" in orders.objection.text() and not orders.go.isEnabled()
    state(orders.own_row.pace, "Creep or stand")
    assert orders.go.isEnabled() and "ran" not in block(page, 0).done


def test_a_volley_without_effect_says_so(user):
    page = opened(
        user, side(squad(1, "archer", ["short_bow"])), side(squad(1, "emperor")), distance=8
    )
    for _phase in range(3):
        user.choose("end_phase")
    user.click("Roll the Dice")
    assert notes(page) == ["unharmed"]


def test_return_alone_does_not_burn_an_empty_wood(user):
    page = opened(user, side(squad(2, "abbot", ["holy_fire"])), side(squad(10)), distance=40)
    clear_terrain(user, page)
    caster = block(page, 0)
    page.selection.ordered.emit("", (AddPiece(Piece("forest", caster.x, caster.y - 8)),))
    while page.selection.field.phase != "spells":
        user.choose("end_phase")
    before = user.value
    user.press("Return")
    assert user.value is before and not page.orders.go.isEnabled()
    assert page.orders.targets.options.rows[0] == ["Forest 1", "fire 50\u00a0%", ""]
    user.press("Right")
    assert page.orders.outlook.text().startswith("It costs "), "before the rolls, which are long"
    user.press("Return")
    assert block(page, 0).mana < caster.mana


def test_those_who_flee_are_not_shown_as_fallen():
    engagement = engaged(side(squad(10), squad(1, "baron")), side(squad(4)), kind="field")
    before, trail = field_of(engagement, engagement.game.begin(engagement), None), Trail()
    after = before.copy()
    for each, (models, fled) in zip(after.squads, ((4, 4), (0, 1), (0, 0)), strict=True):
        each.models, each.fled = models, fled
    trail.add(before, after, None)
    texts = [note.text for note in trail.notes(after)]
    assert texts == ["\N{MINUS SIGN}2, 4 fled", "Baron: 1 fled", "† Soldiers"]


def test_a_rings_title_gives_way_to_a_squad(application):
    engagement = engaged(side(squad(20)), side(squad(20)), kind="field")
    scene = scene_of(field_of(engagement, engagement.game.begin(engagement), None))
    picture, (own, enemy) = FieldPicture.whole(scene, 800, 1), (u.box for u in scene.units)
    ring = Ring(own, own.y - own.depth / 2 - enemy.y, "Run")
    (title,) = picture.ring_titles([ring])
    covered = picture.frame.rect(enemy).intersects
    assert covered(ring.title_places()[0].rect(picture.frame))
    assert not covered(title.rect(picture.frame))


def test_what_a_camp_pays_is_not_hidden_by_its_guards(application):
    army = side(*[squad(20)] * 6)
    engagement = engaged(army, army, kind="field", scenario="raid")
    scene = scene_of(field_of(engagement, engagement.game.begin(engagement), None))
    picture = FieldPicture.whole(scene, 860, 1)
    covers = [picture.frame.rect(unit.box) for unit in scene.units]
    covers += (rect for _text, rect in picture.plaques.values())
    assert [note.text for note in picture.goal_titles] == [goal.title for goal in scene.goals]
    for note in picture.goal_titles:
        assert not any(map(note.rect(picture.frame).intersects, covers))


def test_notes_give_way_to_each_other(application):
    frame, crowded = Frame(10), [Note((x, 20), "Charge · kills 0.6") for x in (20, 23, 26, 60)]
    placed = list(spread(crowded, frame))
    assert not any(a.rect(frame).intersects(b.rect(frame)) for a, b in combinations(placed, 2))
    assert (placed[0], placed[-1]) == (crowded[0], crowded[-1])


def test_the_stream_shows_only_while_swamps_bar_it(user):
    page = opened(user, side(squad(10)), side(squad(10)), scenario="ford")
    assert page.board.scene.ground.ford and "After round 7" in page.setup.goal.text()
    clear_terrain(user, page)
    assert page.board.scene.ground.ford is None


def test_the_computer_can_be_watched_and_paused(user):
    page = opened(user, side(squad(10), computer=True), side(squad(10), squad(5)))
    page.score.commanders["defender"].setCurrentText("Computer")
    page.score.commanders["defender"].activated.emit(1)
    user.click("Go On")
    user.qtbot.waitUntil(lambda: user.value.fight is not None)
    user.click("Pause")
    paused = user.value
    run_on(page)
    assert user.value is paused
    user.click("Go On")
    run_on(page)
    assert user.value.fight.outcome


def test_the_computers_secret_gear_is_not_shown_and_outlasts_an_edit(user):
    king = squad(1, "emperor", ["ring_of_warding"]) | {"secret": ["ring_of_warding"]}
    page = opened(user, side(squad(1, "emperor"), squad(5)), side(king, computer=True))
    shown = []
    for id in (0, 2):
        page.squads.setCurrentIndex(page.squads.options.index(id, 0))
        shown.append(page.orders.values.text())
    assert shown[0] == shown[1]
    assert "Ring" not in " ".join(each.text() for each in page.findChildren(QLabel))
    assert page.score.scores["defender"].text() == "100"

    user.click_tab("Sides and Odds")
    model = user.workspace.sides["defender"].model
    assert not model.force.squads[0].gear
    model.setData(model.index(0, 0), "Rudolf")
    (edited,) = user.value.defender.squads
    assert (edited.name, edited.secret_gear) == ("Rudolf", ("ring_of_warding",))


def test_the_computers_secret_gear_stays_hidden_until_a_player_takes_over(user):
    king = squad(1, "emperor", ["ring_of_warding"]) | {"secret": ["ring_of_warding"]}
    page = opened(user, side(squad(1, "emperor")), side(king, computer=True))
    workspace = user.workspace

    def known_gear():
        return workspace.known.defender.squads[0].gear

    user.click("At a real table")
    assert not known_gear() and block(page, 1).values == block(page, 0).values
    assert page.score.scores["defender"].text() == "100"

    commander = page.score.commanders["defender"]
    assert commander.isVisible()
    commander.setCurrentText("Player")
    commander.activated.emit(commander.currentIndex())
    assert known_gear() and block(page, 1).values != block(page, 0).values

    workspace.document.undo_stack.undo()
    workspace.change("Kind", lambda value: value.with_setting("kind", "clash"))
    assert workspace.tracker is None and not known_gear()


def test_a_clash_names_the_idle_gear_of_both_sides(user):
    archers, marksmen = squad(10, "archer", ["short_bow"]), squad(10, "marksman", ["crossbow"])
    workspace = user.window.add_document(
        KIND, battle(archers, marksmen, kind="clash"), unsaved=False
    )
    remarks = workspace.situation.remarks.text()
    assert "Short bow" in remarks and "Crossbow" in remarks
    armies = engaged(side(archers, marksmen), side(archers, marksmen), kind="clash")
    fixes = [fix.label for problem in armies.problems for fix in problem.fixes]
    assert len(armies.problems) == 2 and fixes == ["Fight a field battle"]


def test_a_list_is_tried_against_the_computer(user):
    squads = Squad(unit="emperor"), Squad(unit="soldier", count=90)
    user.window.add_document(ARMY, Roster(ruleset="feudal", squads=squads), unsaved=False)
    user.submenu("try_list")[0].trigger()
    engagement = user.workspace.engagement
    assert user.workspace.tracker.isVisible() and user.value.computer_sides == ("defender",)
    assert engagement.attacker.points == engagement.defender.points == 1000


def test_the_page_of_a_field_battle_shows_the_field(heerbann, tmp_path):
    source, fought, page = (
        tmp_path / name for name in ("a.battle.yaml", "b.battle.yaml", "b.html")
    )
    army = "{squads: [{unit: soldier, count: 30}]}"
    sides = f"attacker: {army}\ndefender: {army}\n"
    source.write_text(f"format: heerbann-battle/1\nruleset: feudal\nkind: field\n{sides}")
    heerbann("fight", source, "--seed", 1, "-o", fought)
    assert heerbann("export", fought, "-o", page).status == 0
    text = page.read_text("utf-8")
    assert text.index(" in round ") < text.index('alt="The field"') < text.index("<h2")
    result, ending = text[: text.index("<h2")], open_battle(fought).fight.log[-1].text
    assert "for holding objectives" in result and ending in result
    assert "higher score" in ending or "breaks" in ending


def order(page, id, title):
    page.squads.setCurrentIndex(page.squads.options.index(id, 0))
    orders = page.orders.orders
    orders.setCurrentIndex(orders.options.index(orders.options.rows.index([title]), 0))


def test_the_other_orders_come_from_the_rules(user):
    caster = squad(1, "cardinal", ["feudal_hidden_path", "feudal_blessed_arms"])
    army = side(squad(10), squad(1, "feudal_war_wagon"), caster, squad(60))
    page = opened(user, army, side(squad(10)), rounds=2)
    clear_terrain(user, page)
    user.choose("end_phase")
    user.choose("end_phase")
    order(page, 0, "Board a vehicle")
    user.click("Give the Order")
    assert block(page, 0).inside == 1
    page.selection.choose(1)
    assert page.orders.standing.text().startswith("carries Soldiers")
    assert page.orders.gear.text().startswith("Carries 20 models")
    order(page, 2, str(block(page, 2).troop.spells[0].name))
    page.selection.choose_target(next(t for t in page.selection.targets if t.action.passenger == 2))
    assert "It succeeds on 9 or less: 90\u00a0%" in page.orders.outlook.text()
    QTest.mouseClick(page.board, LEFT, pos=pixel(page, goal := (30, 32)))
    assert block(page, 2).place == pytest.approx(goal, abs=0.2)
    user.choose("end_phase")
    order(page, 2, "Blessed arms")
    assert page.selection.action.target == 3, "the squad that is worth most, and not the caster"
    order(page, 2, "Plea for aid")
    assert "or less" in page.orders.outlook.text()
    user.click("Roll the Dice")
    assert any("Plea for aid" in line.text for line in user.value.fight.log)


def test_riders_behind_a_wood_are_told_why_they_cannot_charge(user):
    riders = squad(5, "knight", ["warhorse"])
    page = opened(user, side(riders), side(squad(10, "peasant"), squad(20)), distance=10)
    clear_terrain(user, page)
    drag(page, block(page, 0).place, (block(page, 1).x - 8, block(page, 0).y))
    x, y = block(page, 0).place
    page.selection.ordered.emit("", (AddPiece(Piece("forest", x, y - 4, 60, 7.9)),))
    user.choose("end_phase")
    user.choose("end_phase")
    order(page, 0, "Charge")
    assert page.orders.objection.text().splitlines() == [
        "No target is possible.",
        "Peasants: The way to them is barred.",
    ]
    order(page, 0, "Withdraw")
    assert page.orders.objection.text() == "It is not in melee."
    assert page.orders.outlook.text().endswith("next turn. It cannot run in this turn.")
    drag(page, (x, y), (x, y - 9))
    assert "The way leads through terrain" in user.toast
    order(page, 0, "Charge")
    drag(page, (x, y), (x, y + 2))
    assert "moved" in block(page, 0).done, "a grey order does not keep it from being dragged"


def test_a_wood_far_larger_than_the_table_is_planted_only_on_the_table(application, monkeypatch):
    drawn = []
    monkeypatch.setattr("desktop.painter.field.ground.stand", lambda *given: drawn.append(given[1]))
    ground = Ground(72, 48, patches=(Patch(Box(30, 20, 1000, 1000), "wood"),))
    FieldPicture.whole(FieldScene(ground, (), (), ()), 200, 1).image()
    assert 400 < drawn.count("oak") + drawn.count("fir") < 1200


def test_the_view_menu_zooms_the_field_while_it_is_shown(user):
    user.click("Field Battle")
    page = user.workspace.tracker
    user.wait()

    def length():
        return pixel(page, (10, 0)).x() - pixel(page, (0, 0)).x()

    fitted = length()
    user.choose("zoom_in")
    assert length() > 1.3 * fitted
    user.choose("zoom_to_fit")
    assert length() == fitted
    user.workspace.pages.setCurrentIndex(0)
    assert not user.action("zoom_in").isEnabled()


def test_only_a_game_with_a_tactic_offers_play_against_the_computer(user):
    offered = {}
    for game in ("feudal", "midgard"):
        workspace = user.window.add_document(ARMY, Roster(ruleset=game), unsaved=False)
        offered[game] = workspace.findChild(QMenu, "try_list").menuAction().isVisible()
    assert offered == {"feudal": True, "midgard": False}
