"""A whole game in a few lines: whatever it leaves out has a default."""

from types import SimpleNamespace

import pytest

from rulesets.campaign.campaign import give
from rulesets.campaign.founding import found
from rulesets.campaign.model.game import CampaignGame, Phase
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.model.state import GAME_MASTER, Clash, squads_of
from rulesets.campaign.orders.basic import EndPhase, EndTurn, PlayerOrder
from rulesets.campaign.orders.battles import TypeResult
from rulesets.campaign.orders.events import WriteEvent
from rulesets.campaign.orders.overrides import AddUnits
from rulesets.campaign.parts.battles import Battles
from rulesets.campaign.parts.turns import Orders
from rulesets.campaign.storage.campaignfile import dump_campaign, load_campaign, read_history
from rulesets.campaign.views.fog import view_of
from rulesets.campaign.views.news import news
from rulesets.files.source import parse_source
from rulesets.games import library
from rulesets.problems import Refusal
from tests.rulesets.campaign.table import ADA, BO, founders, small_map
from tests.rulesets.campaign.test_secrecy import everything_shown


class Raid(PlayerOrder):
    title = "Raid"

    province: int

    def carry_out(self, draft):
        draft.tell(self.player, "gained", province=self.province, units={"levy": 2}, balance=1)
        draft.add_loose(self.province, self.player, squads_of({"levy": 2}))
        if len(draft.forces(self.province)) > 1:
            draft.enter("clashes", self.province, Clash(attacker=self.player))


GAME = CampaignGame(
    phases=lambda: [Phase("raid", "Raid", "", "together"), Phase("war", "War", "", "game_master")],
    parts=[
        Orders({"raid": Raid}, lambda _world, who, id: [Raid.form(who, province=id)] if id else []),
        Battles("war"),
    ],
)

#: It borrows the units and the battles of another game.
LIBRARY = SimpleNamespace(
    ruleset_for=library.ruleset_for,
    carried=library.carried,
    game_module=lambda ruleset, part: (
        SimpleNamespace(GAME=GAME) if part == "campaign" else library.game_module(ruleset, part)
    ),
)


@pytest.fixture
def campaign():
    book = rulebook_for("elements", None, LIBRARY)
    return found("Raids", book, small_map("elements"), founders("elements")[:2], seed=1)


def test_it_is_played_saved_and_looked_back_on(campaign):
    for player in (BO, ADA):
        (raid,) = view_of(campaign, player).offers.forms(2)
        campaign = give(give(campaign, raid.order(), player), EndTurn(player=player), player)
    assert [battle.text for battle in view_of(campaign).battles()] == ["Ada against Bo"]
    with pytest.raises(Refusal, match="must be settled first"):
        give(campaign, EndPhase(), GAME_MASTER)
    for order in (TypeResult(province=2, losses={"0/0": 1}, winner=0), EndPhase()):
        campaign = give(campaign, order, GAME_MASTER)
    assert (campaign.round, view_of(campaign).known.acting) == (2, (ADA, BO))
    assert [(card.owner, card.text) for card in view_of(campaign, BO).forces(2)] == [
        (ADA, "1 Levy")
    ]
    assert "Ada wins the battle of P2." in [item.text for item in news(campaign, BO, 1)]
    assert load_campaign(parse_source(dump_campaign(campaign)), LIBRARY) == campaign
    read_history(campaign)
    assert view_of(campaign, ADA, 1).known.occupied() == []


def test_players_see_all_but_the_event_table_and_the_secret_fields(campaign):
    campaign = give(campaign, AddUnits(province=1, owner=ADA, units={"levy": 1}), GAME_MASTER)
    plotted = give(campaign, WriteEvent(name="Plague"), GAME_MASTER)
    assert everything_shown(plotted, ADA) == everything_shown(campaign, ADA)
    assert everything_shown(plotted, GAME_MASTER) != everything_shown(campaign, GAME_MASTER)
    known = view_of(plotted, BO).known
    assert (known.world.forces(1)[0].tally, known.world.state.events) == ({"levy": 1}, {})
    assert "hidden_gold" not in known.world.map.provinces[1].fields
    assert "do not march" in view_of(campaign, ADA).marches.why_not("1/1/0", 2)
