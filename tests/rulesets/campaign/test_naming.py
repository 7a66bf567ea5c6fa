from rulesets.campaign.views.fog import view_of
from tests.rulesets.campaign.table import ADA, BO, Table


def test_unnamed_armies_have_numbers_that_strangers_do_not_learn():
    table = Table("realms")
    table.army(1, ADA, general=1, infantry=2)
    table.army(1, ADA, general=1, cavalry=2)
    table.army(2, BO, general=1, infantry=1)

    def titles(viewer):
        cards = view_of(table.campaign, viewer).forces(1)
        return [card.title for card in cards if card.title.startswith("Army")]

    assert titles(None) == titles(ADA) == ["Army 1", "Army 2"]
    assert titles(BO) == ["Army", "Army"]
