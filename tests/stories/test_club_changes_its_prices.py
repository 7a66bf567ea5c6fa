"""A club changes two prices and adds a unit, and last month's lists say what changed."""

from desktop.army.roster.price_changes import PriceChanges
from rulesets.army.model.roster import dump_roster
from tests.desktop.homebrew.operating import type_at
from tests.rosters import army


def changes_shown(user):
    banner = user.workspace.findChild(PriceChanges)
    assert banner.isVisible()
    table = banner.table.model()
    return sorted(
        [table.index(row, at).data() for at in range(5)] for row in range(table.rowCount())
    )


def test_last_months_lists_open_and_say_what_changed(user, tmp_path):
    def add_ogre(dialog):
        user.type("Ogre")
        user.find("Points", dialog).setText("45")
        user.press("Return")

    club, plain, own = (tmp_path / f"{n}.yaml" for n in ("club.ruleset", "a.roster", "b.roster"))
    user.will_answer(lambda dialog: user.click("Create", dialog), club)
    user.click("New Ruleset")
    editor = user.workspace
    user.choose("save")
    levy = army(soldier=80, peasant=10, emperor=1)
    plain.write_bytes(dump_roster(levy, plain))
    own.write_bytes(dump_roster(levy.but(ruleset=club), own))
    for path in (plain, own):
        user.open(path)
        user.choose("save")
        user.choose("close")

    user.window.show_workspace(editor)
    type_at(user, ("units", "soldier", "points"), "12")
    type_at(user, ("units", "peasant", "points"), "5")
    user.will_answer(add_ogre)
    user.press("Ins")
    user.choose("save")
    user.choose("close")

    changes = [["Peasant", "6", "5", "10", "−10"], ["Soldier", "10", "12", "80", "+160"]]
    user.open(own)
    assert changes_shown(user) == changes
    assert user.workspace.review.legal
    assert user.workspace.ruleset.units["ogre"].points == 45

    user.open(plain)
    assert not user.workspace.findChild(PriceChanges).isVisible()
    user.will_answer(club)
    user.choose("use_ruleset")
    assert changes_shown(user) == changes
    user.click("Accept New Prices")
    user.choose("save")
    user.choose("close")
    user.open(plain)
    assert not user.workspace.findChild(PriceChanges).isVisible()
    assert user.workspace.review.muster.points == 80 * 12 + 10 * 5 + 100
