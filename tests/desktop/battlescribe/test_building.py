"""Building a list of the invented game in the window."""

from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from desktop.battlescribe.games import changes
from desktop.battlescribe.panes.option_lines import COUNT, FEWER, MORE
from rulesets.battlescribe.editing.selections import remove
from tests.desktop.battlescribe.building import (
    add,
    click,
    example,
    held,
    line,
    new_list,
    pause,
    pick,
    points,
    rows,
    units,
)
from tests.game_files import system
from tests.inspection import faults_of


def test_new_army_asks_for_the_catalogue_the_force_and_the_limits(user):
    def answer(dialog):
        user.find("Name", dialog).setText("Reeds")
        pick(user, dialog, "Game", "Saltmarch")
        pick(user, dialog, "Catalogue", "Fen Clans")
        pick(user, dialog, "Force", "Raiding Party")
        user.find("Limit of pts", dialog).setValue(250)
        assert faults_of(dialog) == []
        user.click("Create", dialog)

    user.will_answer(answer)
    user.choose("new_army")
    (force,) = user.value.forces
    assert (user.value.name, force.catalogue_id, force.name) == (
        "Reeds",
        "fen-clans",
        "Raiding Party",
    )
    assert {cost.type_id: cost.value for cost in user.value.cost_limits} == {
        "points": 250,
        "favour": 3,
    }
    assert user.workspace.focusWidget() is user.workspace.catalogue.search
    assert not user.workspace.document.modified


def test_new_army_turns_back_to_one_of_our_games(user):
    def answer(dialog):
        ours = user.find("Game", dialog).currentText()
        pick(user, dialog, "Game", "Saltmarch")
        pick(user, dialog, "Game", ours)
        assert not [
            each
            for each in dialog.findChildren(QLabel)
            if each.isVisible() and each.text() == "Force"
        ]
        user.click("Create", dialog)

    user.will_answer(answer)
    user.choose("new_army")
    assert user.workspace.document.kind.format == "heerbann-roster"


def test_a_legal_list_is_built_by_keys_alone(user):
    workspace = new_list(user)
    assert "Not legal" in workspace.header.verdict.text()
    add(user, "captain")
    assert held(user) == {"Sword": 1}
    user.press("Ctrl+G")
    user.type("comm")
    user.press("Space")
    assert held(user) == {"Sword": 1, "Commander": 1}
    add(user, "dike")
    user.press("Escape")
    user.type("1")
    user.type("2")
    user.press("Return")
    user.type("+")
    assert held(user) == {"Watchman": 13}
    user.press("Escape")
    user.type("-")
    assert held(user) == {"Watchman": 12}
    user.press("Ctrl+D")
    assert units(user) == ["Harbour Captain", "Dike Watch", "Dike Watch"]
    assert (points(user), workspace.header.verdict.text()) == (55 + 2 * 12 * 7, "✓ Legal")
    user.press("Del")
    assert (units(user), workspace.node.name) == (["Harbour Captain", "Dike Watch"], "Dike Watch")
    user.press("Ctrl+Z")
    assert len(units(user)) == 3


def test_options_are_ticked_chosen_and_counted_by_clicks(user):
    workspace = new_list(user)
    view = workspace.options.view
    add(user, "captain")
    for option in ("Halberd", "Shield", "Drowned Bell", "Halberd"):
        click(view, option)
    assert held(user) == {"Halberd": 1, "Shield": 1, "Drowned Bell": 1}
    assert "Halberd" in workspace.card.toPlainText()
    for option in ("Shield", "Drowned Bell"):
        click(view, option)
    assert held(user) == {"Halberd": 1}
    add(user, "dike")
    for column in (MORE, MORE, FEWER):
        click(view, "Watchman", column)
    assert (held(user), line(view, "Watchman").text(COUNT)) == ({"Watchman": 6}, "6")
    assert not line(view, "Watchman").isExpanded()
    line(view, "Watchman").setExpanded(True)
    click(view, "Spear")
    user.press("Del")
    assert [each.name for each in workspace.node.below()] == ["Watchman", "Spear"]
    click(view, "Watchman", COUNT)
    user.type("9")
    user.press("Escape")
    assert held(user) == {"Watchman": 6}
    user.press("Ctrl+Z")
    assert held(user) == {"Watchman": 5}


def test_a_typed_count_is_saved_without_leaving_its_field(user, tmp_path):
    workspace = new_list(user)
    add(user, "dike")
    click(workspace.options.view, "Watchman", COUNT)
    user.type("9")
    user.will_answer(tmp_path / "list.ros")
    user.choose("save")
    assert 'number="9"' in (tmp_path / "list.ros").read_text()


def test_the_card_shows_values_as_modified_and_previews_the_catalogue(user):
    workspace = new_list(user)
    add(user, "captain")
    before = workspace.card.toPlainText()
    click(workspace.options.view, "Marsh Pony")
    assert '5"' in before
    assert '5"' not in workspace.card.toPlainText()
    user.press("Ctrl+F")
    user.type("whalers")
    assert all(word in workspace.card.toPlainText() for word in ("Whalers", "Harpoon", "39 pts"))
    assert units(user) == ["Harbour Captain"]


def test_the_catalogue_has_prices_and_room_and_follows_the_limit(user):
    workspace = example(user)
    model = workspace.catalogue.model
    assert rows(model)["Dike Watch"] == ["35", "+2"]
    user.find("Limit of pts").setValue(450)
    pause(user)
    assert rows(model)["Dike Watch"] == ["35", "+1"]
    workspace.catalogue.search.setText("elites")
    assert set(rows(model)) == {"Causeway Riders", "Lighthouse Guard"}
    marked = model.index(0, 0, model.index(0, 0))
    user.drop(model.mimeData([marked]), workspace.tree.viewport())
    assert units(user)[-1] == "Causeway Riders"


def test_a_problem_selects_its_place_and_has_a_fix(user):
    workspace = example(user)
    click(workspace.tree, "Dike Watch")
    click(workspace.options.view, "Watchman", COUNT)
    user.type("3")
    user.press("Return")
    click(workspace.tree, "Mole Cannon")
    user.click("Select the place at fault")
    assert workspace.node.name == "Dike Watch"
    assert workspace.options.view.currentItem().text(0) == "Watchman"
    pause(user)
    next(each for each in workspace.problems.findChildren(QPushButton) if each.isVisible()).click()
    assert (held(user)["Watchman"], workspace.header.verdict.text()) == (5, "✓ Legal")


def test_hidden_and_forbidden_options_say_why(user):
    workspace = example(user)
    view, shown = workspace.options.view, set(rows(workspace.catalogue.model))
    click(workspace.tree, "Tide Reckoner")
    view.setCurrentItem(line(view, "Drowned Bell"))
    assert "Drowned Bell" in workspace.options.why.text()
    view.setCurrentItem(line(view, "Sealskin Cloak"))
    assert not workspace.options.why.isVisible()
    click(workspace.tree, "Captain Brandt")
    user.press("Ctrl+K")
    view.setCurrentItem(line(view, "Moon Chart"))
    assert workspace.options.why.isVisible()
    (hidden,) = set(rows(workspace.catalogue.model)) - shown
    workspace.catalogue.search.setText(hidden)
    assert (
        workspace.catalogue.model.room(workspace.catalogue.current).reason
        in workspace.card.toPlainText()
    )


def test_what_fits_lists_what_can_be_bought_and_buys_it(user):
    workspace = example(user)
    user.press("Ctrl+L")
    user.wait()
    offers = rows(workspace.what_fits.model)
    assert offers["Lighthouse Guard"] == ["+75"]
    assert "Shingle Giant" not in offers
    user.type("lighthouse")
    user.press("Return")
    user.wait()
    assert (workspace.node.name, points(user)) == ("Lighthouse Guard", 484)
    workspace.what_fits.search.clear()
    assert "Lighthouse Guard" not in rows(workspace.what_fits.model)


def test_forces_stand_beside_and_within_each_other(user):
    workspace = new_list(user)
    add(user, "vanguard")
    add(user, "dike")
    assert [each.name for each in user.value.forces[0].forces[0].selections] == ["Dike Watch"]

    def answer(dialog):
        pick(user, dialog, "Within", "The roster")
        pick(user, dialog, "Catalogue", "Fen Clans")
        user.click("Add", dialog)

    user.will_answer(answer)
    user.choose("add_force")
    assert [force.catalogue_id for force in user.value.forces] == ["harbour-league", "fen-clans"]
    workspace.catalogue.search.clear()
    assert "Dike Watch" not in rows(workspace.catalogue.model)
    user.choose("delete")
    assert "Dike Watch" in rows(workspace.catalogue.model)
    user.choose("delete")
    assert user.value.forces == ()
    assert faults_of(user.window) == []
    user.choose("undo")
    assert units(user) == ["Dike Watch"]


def test_names_notes_order_and_limits(user):
    workspace, markup = example(user), "<b>Bold</b> & <img src=x>"
    click(workspace.tree, "Quay Crossbows")
    for name, key in (("*Stars*:", "Return"), ("Forgotten", "Escape"), (markup, "Return")):
        user.choose("rename")
        user.type(name)
        user.press(key)
        user.qtbot.waitUntil(workspace.tree.hasFocus)
        assert line(workspace.tree, "*Stars*:" if key == "Escape" else name).isSelected()
    user.choose("move_up")
    assert units(user)[2:4] == [markup, "Dike Watch"]
    assert markup in workspace.card.toPlainText()
    assert line(workspace.tree, markup).isSelected()
    user.click_tab("Notes")
    for field, text in ((workspace.notes.of_squad, "Left"), (workspace.notes.of_army, "Wait")):
        field.setFocus()
        user.type(text)
    assert (workspace.node.stored.custom_notes, user.value.custom_notes) == ("Left", "Wait")

    def answer(dialog):
        user.find("Limit of Favour", dialog).setValue(1)
        user.click("Set Limits", dialog)

    user.will_answer(answer)
    user.choose("cost_limits")
    assert user.find("Limit of Favour").value() == 1
    assert "Not legal" in workspace.header.verdict.text()


def test_units_are_copied_between_rosters(user):
    source = example(user)
    click(source.tree, "The Gulls")
    user.choose("cut")
    assert "The Gulls" not in units(user)
    new_list(user)
    user.choose("paste")
    assert (units(user), held(user)) == (["The Gulls"], {"Deckhand": 5, "Harpoon": 1})
    new_list(user, "Fen Clans")
    user.choose("paste")
    assert (units(user), "cannot be added" in user.toast) == ([], True)
    QApplication.clipboard().clear()
    user.choose("paste")
    assert "nothing to paste" in user.toast


def test_select_all_takes_the_units_and_leaves_the_force(user):
    example(user)
    user.press("Ctrl+A")
    user.press("Del")
    assert (units(user), len(user.value.forces)) == ([], 1)


def test_an_option_is_read_before_it_is_chosen(user):
    workspace = example(user)
    view = workspace.options.view
    item = line(view, "Great Axe")
    view.setCurrentItem(item)
    assert workspace.card.toPlainText().startswith("Great Axe")
    assert "Pierce" in view.hint(item.line.subject)
    view.setCurrentItem(line(view, "Halberd"))
    assert workspace.card.toPlainText().startswith("Captain Brandt")


def test_models_differ_from_each_other_and_are_tied_to_others(user, tmp_path):
    def entry(name, kind, inside=""):
        return f'<selectionEntry id="{name}" name="{name}" type="{kind}">{inside}</selectionEntry>'

    def entries(*listed):
        return f"<selectionEntries>{''.join(listed)}</selectionEntries>"

    tie = '<association id="leads" name="Leads" min="0" max="1" scope="force" childId="Band"/>'
    inside = '<forceEntries><forceEntry id="host" name="Host" hidden="true"/></forceEntries>'
    inside += entries(
        entry("Band", "unit", entries(entry("Rider", "model", entries(entry("Axe", "upgrade"))))),
        entry("Chief", "model", f"<associations>{tie}</associations>"),
    )
    (tmp_path / "tourney.gst").write_bytes(system(inside=inside))
    changes.add_paths(user.window, [tmp_path / "tourney.gst"])
    user.will_answer(lambda dialog: (pick(user, dialog, "Game", "Tourney"), dialog.accept()))
    user.choose("new_army")
    workspace = user.workspace
    view = workspace.options.view
    add(user, "band")
    for text in ("Rider", "Axe", "Rider", "Rider #2"):
        click(view, text, MORE)
    riders = workspace.node.selections
    assert [(each.number, len(each.selections)) for each in riders] == [(1, 1), (2, 0)]
    assert line(view, "Rider #1").text(0) == "Rider #1 · Axe"
    click(view, "Rider #1", FEWER)
    assert [(each.number, len(each.selections)) for each in workspace.node.selections] == [(2, 0)]
    band = workspace.node.id
    add(user, "chief")
    click(view, "Band")
    assert [each.to for each in workspace.node.stored.ties] == [band]
    click(view, "Band")
    assert workspace.node.stored.ties == ()


def test_new_army_starts_at_the_last_game_and_catalogue(user):
    def create(game=None):
        user.will_answer(lambda d: (game and pick(user, d, "Game", game), user.click("Create", d)))
        user.choose("new_army")
        return user.value

    new_list(user, "Harbour League")
    assert create().forces[0].catalogue_name == "Harbour League"
    create("Midgard")
    assert create().ruleset == "midgard"


def test_a_search_without_a_match_says_where_else_to_look(user):
    workspace = new_list(user)
    catalogue = workspace.catalogue
    hidden = next(each for each in catalogue.model.options.values() if each.hidden)
    catalogue.search.setText(hidden.name)
    assert "hides what matches from “Warband”" in catalogue.empty.text()
    catalogue.search.setText("zeppelin")
    assert catalogue.empty.text() == "No unit matches."
    user.will_answer(lambda dialog: user.click("Add", dialog))
    user.choose("add_force")
    assert "Select another force" in catalogue.empty.text()


def test_a_cost_column_can_go_while_a_later_unit_is_selected(user, qtlog):
    workspace = new_list(user)
    add(user, "harbour captain")
    click(workspace.options.view, "Drowned Bell")
    first = workspace.node.id
    add(user, "tide reckoner")
    header = workspace.tree.header()
    assert header.count() - header.hiddenSectionCount() == 4
    workspace.edit("Remove", lambda game, roster: remove(game, roster, first))
    assert header.count() - header.hiddenSectionCount() == 3
    assert workspace.node.name == "Tide Reckoner"
    assert not [each.message for each in qtlog.records if "Invalid index" in each.message]
