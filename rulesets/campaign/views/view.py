"""All that a screen or a report may show, for the game master or for one player."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulesets.atlas.model.map import Map, Owner
from rulesets.campaign.model.game import Phase
from rulesets.campaign.model.listed_army import ListedArmy
from rulesets.campaign.model.naming import force_text, force_title
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import GAME_MASTER, ONLOOKER, Force, Player, Question
from rulesets.campaign.model.world import World
from rulesets.campaign.orders.battles import ResolveBattle, TypeResult, bout_at, lines_at
from rulesets.campaign.orders.events import event_table
from rulesets.campaign.parts.battles import Battles, due_battles, is_due
from rulesets.campaign.parts.reports import CampaignTable, Reports, Task
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.campaign.views.marches import Marches, Prospect, prospect_of
from rulesets.campaign.views.offers import Offers
from rulesets.language import _, format_list


@dataclass(frozen=True)
class ForceCard:
    key: str
    province: int
    owner: Player | None
    title: str
    text: str
    #: `None`: unknown.
    models: int | None
    #: `loose`, `army`, `marching`, `attacking` or `mustering`.
    duty: str
    #: Where it is marching to.
    bound_for: int | None
    #: The round of the sighting, if it is not known to be true now.
    seen: int | None
    army_list: ListedArmy | None = None


@dataclass(frozen=True)
class BattleCard:
    province: int
    title: str
    #: Who fights whom.
    text: str
    #: The game master's ways to settle it now. It can also go to the battle panel.
    forms: Sequence[Form]


def _ways_to_settle(world: World[Any], province: int) -> list[Form]:
    at_once = ResolveBattle.form(None, province=province)
    if table := world.book.part(Battles).table:
        hint = _("For a battle that nobody plays. Each side's chance is its share of the points.")
        rolled = replace(at_once, title=_("Roll the Battle"), hint=hint, confirmed=True)
        return [table.result_form(world, province), rolled]
    return [at_once, TypeResult.of(world, province)]


class View:
    """Words a viewer's `Knowledge`. It is given nothing else, so it can tell no secret."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self.offers, self.marches = known, Offers(known), Marches(known)
        self.player, self.live, self._world = known.player, known.live, known.world
        self.map, self.ruleset = known.world.map, known.world.ruleset
        self.round: int = known.world.state.round
        self._reports = known.world.book.part(Reports)

    def on_map(self, map: Map) -> "View":
        """The same view, on a copy of its map that leaves something out."""
        return View(replace(self.known, world=World(self._world.book, map, self._world.state)))

    @property
    def date(self) -> str:
        round = _("Round {round}").format(round=self.round)
        return " · ".join(filter(None, [round, self._reports.date(self._world)]))

    @property
    def is_over(self) -> bool:
        return self._world.state.ending is not None

    @property
    def players(self) -> list[Owner]:
        return [self.map.owners[player] for player in self._world.state.seats]

    @property
    def phases(self) -> Sequence[Phase]:
        return self._world.book.game.phases()

    @property
    def phase(self) -> Phase:
        return self._world.phase

    @property
    def map_caption(self) -> str:
        """Explains a map that would puzzle its reader. Empty for any other."""
        caption = self._reports.public_caption
        return _(caption) if caption and self.player == ONLOOKER and not self.is_over else ""

    def stock(self, player: Player) -> str:
        """The player's stock in words. Empty if it is not known."""
        stock = self._world.seat(player).stock
        return self._world.amounts(stock) if stock else ""

    def details(self, province: int) -> list[str]:
        """Lines for a tooltip or an inspector, without the forces and the notes."""
        return list(self._reports.details(self._world, self.player, province))

    def is_starred(self, province: int) -> bool:
        return self._reports.is_starred(self._world, province)

    def tables(self) -> list[CampaignTable]:
        """The tables of the game. Making them visits every province."""
        tables = list(self._reports.tables(self._world, self.player))
        edits_events = self.known.commands(None) and self._world.book.game.has_events
        return [*tables, event_table(self._world)] if edits_events else tables

    def tasks(self) -> list[Task]:
        world = self._world
        if not self.live or self.player == ONLOOKER or self.is_over:
            return []
        if world.state.questions:
            return [self._waiting_for(question) for question in world.state.questions]
        text = _("Settle the battle of {province}.")
        fights = [
            Task(text.format(province=world.place(id)), GAME_MASTER, id, True)
            for id in due_battles(world)
        ]
        return [*fights, *self._reports.tasks(world, self.known.commanded)]

    def _waiting_for(self, question: Question) -> Task:
        text = _("The game master must decide.")
        if question.player is not None:
            text = _("{player} must decide.").format(player=self._world.name(question.player))
        return Task(text, question.player, question.province, True)

    def next_to_order(self, after: int | None) -> int | None:
        """Finds the next province where a battle is due or an order is possible. It wraps round."""
        state, commanded = self._world.state, self.known.commanded
        own = {id for id, owner in state.owners.items() if owner in commanded}
        own |= {id for id, force in self._world.all_forces() if force.owner in commanded}
        due = {battle.province for battle in self.battles() if battle.forms}
        ring = sorted(own | due, key=lambda id: (after is not None and id <= after, id))
        return next((id for id in ring if id in due or self.offers.orders_at(id)), None)

    def same_form(self, form: Form) -> Form | None:
        """Finds a form of another view in this one, if it is still on offer."""

        def offered() -> Iterator[Form]:
            yield from self.offers.questions()
            if form.is_march and not self.marches.why_stuck(form.force):
                yield self.marches.form(form.force, form.given.get("target"))
            for province in (None, form.province):
                yield from (*self.offers.forms(province), *self.offers.overrides(province))
            yield from (each for battle in self.battles() for each in battle.forms)
            for table in self.tables():
                yield from table.forms
                yield from (each for row in table.rows for each in row.forms)

        return next((each for each in offered() if each.subject == form.subject), None)

    def forces(self, province: int) -> list[ForceCard]:
        return [self._card(province, force) for force in self._world.forces(province)]

    def _card(self, province: int, force: Force) -> ForceCard:
        world = self._world
        return ForceCard(
            force.key(province),
            province,
            force.owner,
            force_title(world, force),
            force_text(world, force),
            force.models or force.headcount,
            force.duty,
            world.heir(force.road) if force.duty == "marching" else None,
            force.seen,
            self._reports.army_list(world, force),
        )

    def battles(self) -> list[BattleCard]:
        return [self._battle_card(province) for province in self._world.state.clashes]

    @property
    def has_fixtures(self) -> bool:
        """Whether battles wait to be played on a table."""
        return bool(self._world.book.part(Battles).table and due_battles(self._world))

    def _battle_card(self, province: int) -> BattleCard:
        world = self._world
        lines = lines_at(world, province)
        forms: list[Form] = []
        if self.known.commands(None) and is_due(world, province) and not world.state.questions:
            forms = _ways_to_settle(world, province)
        text = _("{attacker} against {defenders}").format(
            attacker=lines[0].title(world),
            defenders=format_list(line.title(world) or _("unknown troops") for line in lines[1:]),
        )
        if len(bout := bout_at(world, province)) < len(lines):
            one, other = (line.title(world) for line in bout)
            text = _("{sides}. {one} and {other} fight next.").format(
                sides=text, one=one, other=other
            )
        title = _("Battle of {province}").format(province=world.place(province))
        return BattleCard(province, title, text, forms)

    def battle_prospect(self, province: int) -> Prospect:
        """What can be said of the battle that is noted there."""
        sides = [line.forces for line in bout_at(self._world, province)]
        return prospect_of(self._world, province, sides)
