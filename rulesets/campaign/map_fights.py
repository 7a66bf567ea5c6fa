"""Taking a battle of the map to the battle panel, and its result back."""

from rulesets.battle.battle import Battle
from rulesets.battle.engagement import Engagement
from rulesets.battle.state import ROLES, Fight
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.model.order import Order
from rulesets.campaign.orders.battles import ReportFight, bout_at, noted_battle
from rulesets.language import _
from rulesets.problems import Refusal


def battle_at(campaign: Campaign, province: int) -> Battle:
    """The battle that is noted there. Its seed gives the same rolls as resolving it at once.

    The computer commands its own troops in it, and in a solo campaign the neutral ones too.
    """
    battle = noted_battle(campaign.draft(), province).but(occasion=_occasion(campaign, province))
    unmanned = {*campaign.computers, *([None] if campaign.solo else [])}
    lines = zip(ROLES, bout_at(campaign.world, province), strict=True)
    roles = [role for role, line in lines if all(f.owner in unmanned for f in line.forces)]
    return battle.with_computer_sides(roles if len(roles) == 1 else ())


def _occasion(campaign: Campaign, province: int) -> str:
    return campaign.mark("battle", campaign.round, province)


def province_of(campaign: Campaign, battle: Battle) -> int | None:
    """Finds the province where a battle that came from `battle_at` is still noted."""
    noted = campaign.state.clashes
    return next((id for id in noted if _occasion(campaign, id) == battle.occasion), None)


def result_of(campaign: Campaign, province: int, engagement: Engagement, fight: Fight) -> Order:
    """The order that writes a fight from the battle panel back."""
    battle = battle_at(campaign, province)
    is_swapped = engagement.attacker.side.name == battle.defender.name != battle.attacker.name
    for role in ROLES:
        ours, theirs = battle.side(role).squads, engagement.force(role).squads
        if is_swapped or [(s.unit, s.count) for s in ours] != [(s.unit, s.count) for s in theirs]:
            message = _("These are not the forces that stand in {province}. Open the battle anew.")
            raise Refusal(message.format(province=campaign.world.place(province)))
    was_altered = campaign.state.clashes[province].situations is not None
    altered = was_altered or _terms(engagement) != _terms(campaign.book.engage(battle))
    fought = engagement.pinned()
    situations = fought.situation, fought.attacker.situation, fought.defender.situation
    # Another ruleset may have settings that the campaign's own does not know.
    is_kept = altered and not fight.outcome and fought.ruleset == battle.ruleset
    return ReportFight(
        province=province, fight=fight, altered=altered, situations=situations if is_kept else None
    )


def _terms(engagement: Engagement) -> object:
    """All that decides a fight."""
    forces = [(force.side.people, force.squads, force.settings) for force in engagement.forces]
    return engagement.battle.ruleset, engagement.battle.seed, engagement.settings, forces
