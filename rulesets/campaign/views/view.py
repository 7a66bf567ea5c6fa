"""All that a screen or a report may show, for the game master or for one player.

A player's view is given only what that player knows, so nothing in it can tell a secret.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rulesets.army.model.roster import Roster
from rulesets.atlas.model.map import Map
from rulesets.atlas.model.parts import Owner
from rulesets.battle.odds import Odds, settled
from rulesets.campaign.forms import CampaignTable, Destination, Form, Phase, Task
from rulesets.campaign.model.naming import force_text, force_title
from rulesets.campaign.model.state import ONLOOKER, Force, Player, Tally
from rulesets.campaign.model.world import World
from rulesets.campaign.orders import battles
from rulesets.campaign.orders.battle_lines import lines_at
from rulesets.campaign.orders.events import event_table
from rulesets.campaign.orders.order import Answer, EndPhase, EndTurn
from rulesets.campaign.orders.override_forms import general_overrides, province_overrides
from rulesets.campaign.views.prospects import Prospect, prospect_of
from rulesets.language import _, format_list
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched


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


@dataclass(frozen=True)
class BattleCard:
    province: int
    title: str
    #: Who fights whom.
    text: str
    sides: int
    #: The game master's ways to settle it now. With two sides it can also go to the battle panel.
    forms: Sequence[Form]


class View:
    def __init__(self, world: World[Any], player: Player | None, *, live: bool) -> None:
        self._world = world
        self._game = world.book.game
        #: `None`: the game master. `ONLOOKER`: the public.
        self.player = player
        #: False in the past, where no orders can be given.
        self.live = live
        self.map = world.map
        self.ruleset = world.ruleset
        self.round: int = world.state.round

    @property
    def date(self) -> str:
        round = _("Round {round}").format(round=self.round)
        return " · ".join(filter(None, [round, self._game.date(self._world)]))

    @property
    def players(self) -> list[Owner]:
        return [self.map.owners[player] for player in self._world.state.seats]

    @property
    def phases(self) -> Sequence[Phase]:
        return self._game.phases()

    @property
    def phase(self) -> Phase:
        return self._world.phase

    @property
    def acting(self) -> tuple[Player | None, ...]:
        """Whom play waits for. `None` is the game master."""
        if questions := self._world.state.questions:
            return tuple(dict.fromkeys(question.player for question in questions))
        return self._world.acting or (None,)

    @property
    def turn(self) -> Player | None:
        """Whose turn it is, where players act one after another."""
        return (
            None if self.phase.acts == "together" else next(iter(self._world.state.waiting), None)
        )

    @cached_property
    def in_sight(self) -> Collection[int] | None:
        """The provinces that are not under fog. `None`: all."""
        if self.player is None or self.player == ONLOOKER:
            return None
        return self._game.in_sight(self._world, self.player)

    def on_map(self, map: Map) -> "View":
        """The same, on a copy of its map that leaves something out."""
        return View(World(self._world.book, map, self._world.state), self.player, live=self.live)

    def knows(self, province: int, field: str) -> bool:
        """Whether a value that the map lacks is 0, or is not yet discovered."""
        return self._sees_all_fields or field in self.map.provinces[province].fields

    def discovered_fields(self) -> set[str]:
        """Those of which the viewer has found out a value by playing."""
        provinces = () if self._sees_all_fields else self.map.provinces.values()
        return {key for province in provinces for key in province.fields}

    @property
    def map_caption(self) -> str:
        """Empty unless the map would puzzle its reader."""
        caption = self._game.public_caption
        return _(caption) if caption and self.player == ONLOOKER else ""

    @property
    def _sees_all_fields(self) -> bool:
        return self.player is None or not self._game.discovers_fields

    def stock(self, player: Player) -> str:
        """Empty if it is not known."""
        stock = self._world.seat(player).stock
        return self._world.amounts(stock) if stock else ""

    def details(self, province: int) -> list[str]:
        """Lines for a tooltip or an inspector, without the forces and the notes."""
        return list(self._game.details(self._world, self.player, province))

    def tables(self) -> list[CampaignTable]:
        """They visit every province."""
        tables = list(self._game.tables(self._world, self.player))
        return [*tables, event_table(self._world)] if self.player is None and self.live else tables

    # Orders

    def _commands(self, player: Player | None) -> bool:
        return self.live and self.player in (None, player)

    @property
    def _commanded(self) -> list[Player]:
        return [player for player in self._world.acting if self._commands(player)]

    def tasks(self) -> list[Task]:
        world = self._world
        if not self.live or self.player == ONLOOKER:
            return []
        if world.state.questions:
            return [
                Task(self._waiting_for(question.player), question.player, question.province, True)
                for question in world.state.questions
            ]
        fights = [
            Task(
                _("Settle the battle of {province}.").format(province=world.place(id)),
                None,
                id,
                True,
            )
            for id in battles.due_battles(world)
        ]
        return [*fights, *self._game.tasks(world, self._commanded)]

    def _waiting_for(self, player: Player | None) -> str:
        if player is None:
            return _("The game master must decide.")
        return _("{player} must decide.").format(player=self._world.name(player))

    def questions(self) -> list[Form]:
        """Those that the viewer may answer, the first of each player. They hold up all else."""
        answers = {o.answers: o for o in self._game.orders if issubclass(o, Answer)}
        first = {q.player: q for q in reversed(self._world.state.questions)}
        return [
            answers[question.kind].pose(self._world, question)
            for question in self._world.state.questions
            if first[question.player] is question and self._commands(question.player)
        ]

    def forms(self, province: int | None = None) -> list[Form]:
        """The orders that are possible now: about this province, or else the general ones."""
        world = self._world
        return [
            form
            for player in self._commanded
            for form in self._game.forms(world, player, province)
            if not form.makes.why_not_now(world, player)
        ]

    def orders_at(self, province: int) -> list[Form]:
        """Its `forms`, with one march for each force that can go anywhere."""
        keys = [force.key(province) for force in self._world.forces(province)]
        marches = [self.march_form(key) for key in keys if self.destinations(key)]
        kinds = {march.makes for march in marches}
        return [*(form for form in self.forms(province) if form.makes not in kinds), *marches]

    def next_to_order(self, after: int | None) -> int | None:
        """In a ring, the next province where a battle is due or an order is possible."""
        state, commanded = self._world.state, self._commanded
        own = {id for id, owner in state.owners.items() if owner in commanded}
        own |= {id for id, force in self._world.all_forces() if force.owner in commanded}
        due = {battle.province for battle in self.battles() if battle.forms}
        ring = sorted(own | due, key=lambda id: (after is not None and id <= after, id))
        return next((id for id in ring if id in due or self.orders_at(id)), None)

    def endings(self) -> list[Form]:
        """`Done` for each player who may act, and the game master's `Next Phase` last."""
        if self._world.state.questions:
            return []
        done = [EndTurn.form(player) for player in self._commanded]
        return [*done, EndPhase.form(None)] if self._commands(None) else done

    def overrides(self, province: int | None = None) -> list[Form]:
        if not self._commands(None):
            return []
        world = self._world
        shared = (
            general_overrides(world) if province is None else province_overrides(world, province)
        )
        return [form.at(province) for form in (*shared, *self._game.overrides(world, province))]

    def same_form(self, form: Form) -> Form | None:
        """As this view words it, if it is on offer."""

        def offered() -> Iterator[Form]:
            yield from self.questions()
            if form.is_march and not self.why_stuck(form.force):
                yield self.march_form(form.force, form.given.get("target"))
            for province in (None, form.province):
                yield from (*self.forms(province), *self.overrides(province))
            yield from (each for battle in self.battles() for each in battle.forms)
            for table in self.tables():
                yield from table.forms
                yield from (each for row in table.rows for each in row.forms)

        return next((each for each in offered() if each.subject == form.subject), None)

    # Forces

    def forces(self, province: int) -> list[ForceCard]:
        return [self._card(province, force) for force in self._world.forces(province)]

    def occupied(self) -> list[int]:
        return list(self._world.state.forces)

    def changed_since(self, other: "View") -> set[int]:
        """The provinces whose forces or battle differ. For the rest, compare the maps."""
        changed: set[int] = set()
        for name in ("forces", "clashes"):
            ours, theirs = getattr(self._world.state, name), getattr(other._world.state, name)
            changed.update(id for id in ours.differences(theirs) if ours.get(id) != theirs.get(id))
        return changed

    def shows_more_than(self, other: "View") -> bool:
        """Whether land has come into sight, or strangers' troops that were not known."""

        def strangers(view: View, province: int) -> set[tuple[Player | None, str]]:
            return {(c.owner, c.text) for c in view.forces(province) if c.owner != view.player}

        return not set(self.in_sight or ()).issubset(other.in_sight or ()) or any(
            strangers(self, id) - strangers(other, id) for id in self.changed_since(other)
        )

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
        )

    def roster(self, key: str) -> Roster:
        """The force as an army list, for the army workspace."""
        force = self._world.find(key)[1]
        roster = self._world.book.roster_of(force)
        if force.listing or force.owner is None:
            return roster
        return roster.but(people=self._world.seat(force.owner).people)

    def why_stuck(self, key: str) -> str:
        """Why the viewer cannot march with this force now. Empty if they can."""
        province, force = self._world.find(key)
        if not self.live:
            return _("This is the past. Go to the present to give orders.")
        if force.owner is None or not self._commands(force.owner):
            return _("You do not command this force.")
        return self._game.why_stuck(self._world, province, force)

    def reach(
        self, key: str, units: Tally | None = None, *, hostile: bool = False
    ) -> Mapping[int, Destination]:
        """`units`: those of the loose units that march; without, all that can."""
        return {} if self.why_stuck(key) else self._game.reach(self._world, key, units, hostile)

    def why_not(
        self, key: str, target: int, units: Tally | None = None, *, hostile: bool = False
    ) -> str:
        """Empty if the force can march there."""
        if target in self.reach(key, units, hostile=hostile):
            return ""
        return self.why_stuck(key) or self._game.why_not(self._world, key, target, units, hostile)

    def march_form(self, key: str, target: int | None = None) -> Form:
        if reason := self.why_stuck(key):
            raise Refusal(reason)
        return replace(self._game.march_form(self._world, key, target), is_march=True)

    def destinations(self, key: str) -> dict[int, Destination]:
        """In peace where that is possible, else as an enemy."""
        return {**self.reach(key, hostile=True), **self.reach(key)}

    # Battles

    def battles(self) -> list[BattleCard]:
        return [self._battle_card(province) for province in self._world.state.clashes]

    def _battle_card(self, province: int) -> BattleCard:
        world = self._world
        lines = lines_at(world, province)
        forms = []
        if self._commands(None) and battles.is_due(world, province) and not world.state.questions:
            if len(lines) == 2:
                forms.append(battles.ResolveBattle.form(None, province=province))
            forms.append(battles.TypeResult.of(world, province))
        text = _("{attacker} against {defenders}").format(
            attacker=lines[0].title(world),
            defenders=format_list(line.title(world) or _("unknown troops") for line in lines[1:]),
        )
        title = _("Battle of {province}").format(province=world.place(province))
        return BattleCard(province, title, text, len(lines), forms)

    def prospect(self, key: str, target: int, units: Tally | None = None) -> Prospect:
        """If the force marched there as an enemy."""
        sides = self._game.encounter(self._world, key, target, units)
        prospect, owner = prospect_of(self._world, target, sides), self._world.find(key)[1].owner
        if prospect.battle and any(force.owner == owner for force in sides[1]):
            return replace(prospect, text=_("The march would join the defenders."))
        return prospect

    def contest(self, key: str, target: int, units: Tally | None = None) -> Prospect | None:
        """The `prospect`, or `None` where even an enemy would meet no resistance."""
        hostile = self.reach(key, units, hostile=True).get(target)
        is_contested = hostile and hostile.kind in ("battle", "ask", "unknown")
        return self.prospect(key, target, units) if is_contested else None

    def battle_prospect(self, province: int) -> Prospect:
        """Of a battle that is noted."""
        return prospect_of(self._world, province, self._game.sides(self._world, province))

    def odds(self, prospect: Prospect, progress: Progress = unwatched) -> Odds | None:
        """Of the battle fought to its end. This can take seconds."""
        if prospect.battle is None:
            return None
        engagement = self._world.book.engage(prospect.battle)
        return None if engagement.problems else settled(engagement.game.odds(engagement, progress))
