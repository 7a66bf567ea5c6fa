"""A game master's evening of `realms`, from an Azgaar map to the players' reports."""

import pytest

from rulesets.atlas.model.geometry import heart_of
from tests.desktop.atlas.hand import Hand
from tests.desktop.campaign.chair import Chair
from tests.desktop.campaign.test_founding import found
from tests.rulesets.atlas.importing.samples import real_map

pytestmark = pytest.mark.usefixtures("same_dice")


def import_azgaar(user):
    def accept(dialog):
        user.wait()
        user.click("Import", dialog)

    user.will_answer(real_map("azgaar-small/*.json"), accept)
    user.choose("import")
    return {province.name: province.id for province in user.value.provinces.values()}


def push_border_into(user, loser, gainer):
    before, canvas = user.value, user.workspace.canvas
    border = max(before.border(loser, gainer), key=lambda line: line.length)
    start, end = (border.interpolate(at, normalized=True).coords[0] for at in (0.2, 0.8))
    canvas.setFocus()
    user.press("E")
    Hand(canvas).drag(start, heart_of(before.provinces[loser].shape)[0], end)
    user.wait()
    assert user.value.provinces[gainer].shape.area > before.provinces[gainer].shape.area


def keep_three_players(user, dialog, fill):
    fill({"Game": "Realms"})
    for _extra in range(2):
        user.find("Players", dialog).setCurrentRow(3)
        user.click("Remove", dialog)


def test_three_rounds_on_an_azgaar_map_with_a_treaty_a_betrayal_and_a_battle(user, tmp_path):
    ids = import_azgaar(user)
    home, piglia = ids["Rothfieldia"], ids["Piglia"]
    push_border_into(user, home, ids["Wilds of Bolinglere"])
    campaign = found(user, lambda dialog, fill: keep_three_players(user, dialog, fill))
    assert list(campaign.players.values()) == ["Ormscast", "Conzia", "Wickhampia"]
    ormscast, conzia, _wickhampia = campaign.players
    chair = Chair(user)

    chair.order("Levy Units…", {"Cavalry": 4, "As": "Army 1"})
    chair.select(piglia)
    chair.order("Levy Units…", {"Infantry": 1})
    chair.overrule("Change Values and Notes…", {"Game master's note": "A witch lives here"})
    chair.click("Next Phase")
    chair.order("Offer a Treaty…", {"To": "Conzia", "Kind": "Peace", "Wording": "Until doomsday"})
    chair.click("Accept")
    chair.go_on_until("levy")

    chair.go_on_until("move")
    for earlier in ("Conzia", "Wickhampia"):  # in the second round the first seat moves last
        chair.click(f"{earlier} Is Done")
    chair.march(home, ormscast, piglia)
    chair.fill({"Enter as an enemy": True})
    chair.click("Give the Order")
    chair.go_on_until("combat")
    chair.click("Resolve at Once")
    assert "Ormscast wins the battle of Piglia" in chair.chronicle
    chair.go_on_until("levy")
    chair.go_on_until("progress")
    assert chair.view.round == 3
    assert (chair.units(piglia, conzia), chair.board.map.provinces[piglia].owner) == (0, ormscast)

    def as_markdown(dialog):
        for format in ("Report as PDF", "Report as Markdown"):
            user.click(format, dialog)
        user.click("Choose a Folder…", dialog)

    user.will_answer(as_markdown, tmp_path)
    user.choose("turn_reports")
    reports = {path.stem.split()[-1]: path.read_text() for path in tmp_path.glob("*.md")}
    assert reports.keys() == set(campaign.players.values())
    for reader, report in reports.items():
        assert "Ormscast breaks the treaty with Conzia by attacking Piglia." in report
        assert ("in the battle of Piglia" in report) == (reader != "Wickhampia")
        assert "witch" not in report
