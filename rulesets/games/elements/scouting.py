"""Scouts, their reports, and the resources that they discover."""

from collections.abc import Iterator, Mapping

from rulesets.campaign.model.naming import player_options, province_options
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Player, Tally, joined
from rulesets.campaign.orders.basic import Override, PlayerOrder
from rulesets.campaign.orders.events import draw
from rulesets.campaign.parts.turns import Turns
from rulesets.forms import Input
from rulesets.games.elements import state
from rulesets.games.elements.rules import GOLD, Attitude, rules_of
from rulesets.games.elements.state import Elements, ElementsDraft, ScoutReport
from rulesets.language import N_, _
from rulesets.problems import Refusal
from rulesets.values import Count

HIDDEN_GOLD = "hidden_gold"


def findings(world: Elements, visits: int) -> set[str]:
    return {finding for level in rules_of(world.ruleset).scouting[:visits] for finding in level}


def yields_found(world: Elements, province: int, visits: int) -> dict[str, int]:
    found = findings(world, visits)
    mana = rules_of(world.ruleset).elements if "mana" in found else {}
    keys = [*(key for key in (GOLD, HIDDEN_GOLD) if key in found), *mana]
    return {key: world.number(province, key) for key in keys}


def as_stock(yields: Tally) -> dict[str, int]:
    """The yields as they enter the stock, where hidden gold is gold like any other."""
    stock = dict(yields)
    hidden = stock.pop(HIDDEN_GOLD, 0)
    return {**stock, GOLD: stock.get(GOLD, 0) + hidden}


def visits_to(world: Elements, province: int, player: Player) -> int:
    report = state.report_on(world, province, player)
    return report.visits if report else 0


def yield_of(world: Elements, province: int, player: Player) -> dict[str, int]:
    """What the province pays the player, which is only what they have discovered."""
    return as_stock(yields_found(world, province, visits_to(world, province, player)))


def incomes(world: Elements) -> dict[Player, Tally]:
    totals: dict[Player, Tally] = {}
    for player, lands in world.realms().items():
        total = dict.fromkeys(world.book.resources, 0)
        for province in lands:
            for key, amount in yield_of(world, province, player).items():
                total[key] += amount
        totals[player] = total
    return totals


def file_report(draft: ElementsDraft, province: int, player: Player, report: ScoutReport) -> None:
    draft.enter("reports", province, {**draft.state.reports.get(province, {}), player: report})


def observe(
    draft: ElementsDraft, province: int, player: Player, visits: int, *, in_person: bool = False
) -> None:
    """Writes a fresh report. An army that was there `in_person` has seen leader and troops."""
    visits = min(visits, len(rules_of(draft.ruleset).scouting))
    found = findings(draft, visits) | ({"leader", "troops"} if in_person else set())
    standing = [f for f in draft.forces(province) if state.holds_ground(f) and f.owner != player]
    troops = joined(*(force.squads for force in standing))
    report = ScoutReport(
        visits=visits,
        round=draft.state.round,
        owner=draft.owner(province) if "leader" in found else None,
        leader=state.leader_name(draft, province) if "leader" in found else None,
        attitude=state.attitude_in(draft, province, player) if "attitude" in found else None,
        yields=yields_found(draft, province, visits),
        presence=bool(troops) if found & {"presence", "numbers", "troops"} else None,
        headcount=sum(s.count for s in troops) if found & {"numbers", "troops"} else None,
    )
    file_report(draft, province, player, report.but(troops=troops if "troops" in found else None))


def set_attitude(draft: ElementsDraft, of: Player, to: Player, attitude: Attitude) -> None:
    draft.enter("attitudes", of, {**draft.state.attitudes.get(of, {}), to: attitude})


def set_leader_attitude(
    draft: ElementsDraft, province: int, to: Player, attitude: Attitude
) -> None:
    draft.enter("leaders", province, {**draft.state.leaders.get(province, {}), to: attitude})


def open_talks(draft: ElementsDraft, province: int, player: Player) -> None:
    owner = draft.owner(province)
    if owner == player or state.attitude_in(draft, province, player):
        return
    if owner is not None:
        set_attitude(draft, owner, player, "neutral")
        if owner not in draft.state.attitudes.get(player, {}):
            set_attitude(draft, player, owner, "neutral")
        draft.record("met", [player, owner], player=player, other=owner, province=province)
    elif state.leader_name(draft, province):
        weights: Mapping[Attitude, int] = rules_of(draft.ruleset).first_attitudes
        attitude, face = draw(weights, draft.dice("attitude", province, player)) or ("neutral", 0)
        set_leader_attitude(draft, province, player, attitude)
        facts = {"player": player, "province": province, "term": attitude, "dice": (face,)}
        draft.record("first_attitude", (), **facts)


def scout_returns(draft: ElementsDraft, player: Player) -> None:
    province = draft.heir(draft.state.scouts.get(player))
    draft.enter("scouts", player, None)
    if province is not None and not draft.is_sea(province):
        open_talks(draft, province, player)
        observe(draft, province, player, visits_to(draft, province, player) + 1)
        draft.tell(player, "scouted", province=province, number=visits_to(draft, province, player))


def may_scout(world: Elements, province: int, player: Player) -> bool:
    near = (province, *world.map.neighbours(province))
    return not world.is_sea(province) and any(state.welcomes(world, id, player) for id in near)


def scoutable(world: Elements, player: Player) -> set[int]:
    friendly = [
        id
        for id in {*world.state.owners, *world.state.leaders}
        if state.welcomes(world, id, player)
    ]
    near = set(friendly).union(*map(world.map.neighbours, friendly))
    return {id for id in near if not world.is_sea(id)}


class Scout(PlayerOrder):
    title = N_("Send the Scout")
    phases = ("scout",)

    province: int

    def carry_out(self, draft: ElementsDraft) -> None:
        draft.require(self.province, land=True)
        if not may_scout(draft, self.province, self.player):
            raise Refusal(
                _("A scout goes to your own or an ally's land, or to a province beside it.")
            )
        draft.enter("scouts", self.player, self.province)
        draft.tell(self.player, "scout_sent", province=self.province)
        draft.book.part(Turns).end_turn(draft, self.player)


def scout_forms(world: Elements, player: Player, province: int | None) -> Iterator[Form]:
    hint = _("The report arrives on your next turn. Each visit tells more.")
    if province is not None:
        if may_scout(world, province, player):
            title = _("Scout {province}").format(province=world.place(province))
            yield Scout.form(player, title=title, hint=hint, province=province)
    elif options := province_options(world, scoutable(world, player)):
        least_known = min(options, key=lambda option: visits_to(world, option.id, player))
        to = Input("province", _("To"), "province", least_known.id, options)
        yield Scout.form(player, to, hint=hint)


class SetVisits(Override):
    title = N_("Give a Scout's Report")

    province: int
    reader: Player
    visits: Count

    @classmethod
    def of(cls, world: Elements, province: int) -> Form:
        levels = len(rules_of(world.ruleset).scouting)
        return cls.form(
            None,
            Input("reader", _("For"), "choice", options=player_options(world)),
            Input("visits", _("Number of visits"), "number", levels, most=levels),
            province=province,
        )

    def carry_out(self, draft: ElementsDraft) -> None:
        draft.require(self.province, land=True)
        draft.seat(self.reader)
        if self.visits:
            open_talks(draft, self.province, self.reader)
        observe(draft, self.province, self.reader, self.visits)
        visits = visits_to(draft, self.province, self.reader)
        draft.tell(self.reader, "scouted", province=self.province, number=visits)
