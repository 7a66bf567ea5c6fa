import pytest

from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset_choice import CarriedRuleset
from rulesets.campaign.campaign import concluded
from rulesets.campaign.model.state import Clash, Force, Listing
from rulesets.campaign.orders.battles import ResolveBattle
from rulesets.campaign.views.news import news
from tests.rulesets.campaign.table import ADA, BO, Table

HEROES = CarriedRuleset.of(
    {"format": "heerbann-ruleset/1", "id": "heroes", "extends": "midgard", "own_profiles": False}
)


@pytest.mark.parametrize(
    ("armies", "unit", "item", "is_logged"),
    [("feudal", "soldier", "club", False), (HEROES, "warrior", "longsword", True)],
)
def test_the_chronicle_names_no_secret_gear_to_another(armies, unit, item, is_logged):
    table = Table("realms", armies)
    draft = table.campaign.draft()
    for owner, gear in ((ADA, [item]), (BO, [])):
        squads = [Squad(unit=unit, count=3, gear=gear, secret=gear)]
        force = Force(owner=owner, id=1, duty="army", listing=Listing(), squads=squads)
        draft.place_force(3, force)
    draft.enter("clashes", 3, Clash(attacker=ADA))
    draft.change(phase="combat")
    table.campaign = concluded(table.campaign, draft)
    campaign = table.give(ResolveBattle(province=3)).campaign
    masters, bos = (str(news(campaign, viewer, 1)).lower() for viewer in (None, BO))
    assert "battle of p3" in bos
    assert (item in masters, item in bos) == (is_logged, False)
