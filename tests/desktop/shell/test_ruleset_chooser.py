import resources
from desktop.shell.ruleset_chooser import OptionalRulesetChooser, RulesetChooser

CLUB = resources.FOLDER / "examples" / "club.ruleset.yaml"


def pick(chooser, title):
    chooser.setCurrentText(title)
    chooser.activated.emit(chooser.currentIndex())


def test_only_rulesets_that_suit_can_be_chosen(user, qtbot):
    chooser = OptionalRulesetChooser(user.window, lambda game: game.province_fields, "None")
    qtbot.addWidget(chooser)
    assert chooser.count() == 2
    chooser.offer_built_in()
    assert chooser.findText("Feudal") == -1
    pick(chooser, "Realms")
    user.will_answer(CLUB)
    pick(chooser, "Ruleset File…")
    assert "cannot be used here" in user.told[0]
    assert (chooser.choice, chooser.currentText()) == ("realms", "Realms")
    pick(chooser, "None")
    assert chooser.choice is None


def test_a_ruleset_that_was_used_is_offered_next_time(user, qtbot, tmp_path):
    file = tmp_path / CLUB.name
    file.write_bytes(CLUB.read_bytes())
    user.will_answer(file)
    pick(RulesetChooser(user.window), "Ruleset File…")
    chooser = RulesetChooser(user.window)
    qtbot.addWidget(chooser)
    pick(chooser, file.name)
    assert (chooser.choice, chooser.currentText()) == (file, "Club Rules")
