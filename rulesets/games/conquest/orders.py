"""What players order, and what the game master may rule."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, Field

from rulesets.campaign.model.naming import player_options, province_options
from rulesets.campaign.model.order import Form, Order
from rulesets.campaign.model.state import Force, Player
from rulesets.campaign.orders.basic import Override, PlayerOrder
from rulesets.forms import Input, Option
from rulesets.games.conquest.armies import raise_army
from rulesets.games.conquest.fixtures import reward_of
from rulesets.games.conquest.lists import SetList
from rulesets.games.conquest.results import EnterResult
from rulesets.games.conquest.rounds import BATTLES, ORDERS, note_battle, occupy
from rulesets.games.conquest.routes import paths_from
from rulesets.games.conquest.rules import MOST_POINTS, REWARD, rules_of
from rulesets.games.conquest.state import (
    Conquest,
    ConquestDraft,
    armies_of,
    at_rest,
    join_team,
    name_of,
)
from rulesets.language import N_, _, ngettext
from rulesets.problems import Refusal
from rulesets.values import Wording

LONGEST_NAME = 60


def one_line(text: str) -> str:
    return " ".join(text.split())


Name = Annotated[str, AfterValidator(one_line), Field(max_length=LONGEST_NAME)]


def why_not(world: Conquest, key: str, target: int) -> str:
    """Why the army cannot march there. Empty if it can."""
    origin, army = world.find(key)
    if target == origin:
        return _("They are there already.")
    if world.is_sea(target):
        return _("A march ends on land.")
    if target in paths_from(world, origin, army.owner):
        return ""
    steps = rules_of(world.ruleset).march
    return ngettext(
        "It is too far: a march is {count} step.",
        "It is too far: a march is up to {count} steps, and only the last may leave friendly land.",
        steps,
    ).format(count=steps)


class March(PlayerOrder):
    """Sends an army to a province. It replaces the army's earlier order."""

    title = N_("March")
    phases = (ORDERS,)

    force: str
    target: int

    @classmethod
    def of(cls, world: Conquest, key: str, target: int | None) -> Form:
        origin, army = world.find(key)
        if target is not None:
            return cls.form(army.owner, force=key, target=target).at(origin)
        targets = province_options(world, paths_from(world, origin, army.owner))
        to = Input("target", _("To"), "province", options=targets)
        title = _("March: {army}").format(army=army.name)
        return replace(cls.form(army.owner, to, title=title, force=key), is_march=True).at(origin)

    def carry_out(self, draft: ConquestDraft) -> None:
        origin, army = draft.find_own(self.force, self.player)
        draft.require(self.target)
        if reason := why_not(draft, self.force, self.target):
            raise Refusal(reason)
        draft.update(origin, army.but(duty="marching", road=self.target))
        draft.tell(self.player, "ordered", name=name_of(army), province=origin, target=self.target)


class Hold(PlayerOrder):
    """Keeps an army where it is, as one without an order stays too."""

    title = N_("Hold")
    phases = (ORDERS,)

    force: str

    def carry_out(self, draft: ConquestDraft) -> None:
        province, army = draft.find_own(self.force, self.player)
        draft.update(province, at_rest(army))
        draft.tell(self.player, "holds", name=name_of(army), province=province)


def _require_free(world: Conquest, player: Player | None, name: str, but: int = 0) -> None:
    others = (army for _province, army in armies_of(world, player) if army.id != but)
    if any(army.name.casefold() == name.casefold() for army in others):
        raise Refusal(_("Each of a player's armies needs a name of its own."))


class NameArmy(PlayerOrder):
    title = N_("Rename the Army")

    force: str
    name: Name

    def carry_out(self, draft: ConquestDraft) -> None:
        province, army = draft.find_own(self.force, self.player)
        if not self.name:
            raise Refusal(_("Write something first."))
        _require_free(draft, self.player, self.name, but=army.id)
        draft.update(province, army.but(name=self.name))
        facts = {"player": self.player, "name": name_of(army), "text": Wording(en=self.name)}
        draft.record("army_named", None, **facts)


class NameFaction(PlayerOrder):
    title = N_("Name the Faction")

    name: Name

    def carry_out(self, draft: ConquestDraft) -> None:
        if not self.name:
            raise Refusal(_("Write something first."))
        draft.enter("factions", self.player, self.name)
        draft.record("faction_named", None, player=self.player, text=Wording(en=self.name))


def put_right(draft: ConquestDraft, province: int) -> None:
    """Notes or drops the battle of a province that was changed from outside the rules."""
    was_due = province in draft.state.clashes and draft.state.phase == BATTLES
    if not note_battle(draft, province) and was_due:
        occupy(draft, province)


class RaiseArmy(Override):
    title = N_("Add an Army")

    province: int
    owner: Player | None
    name: Name = ""
    points: int = Field(ge=1, le=MOST_POINTS)

    def carry_out(self, draft: ConquestDraft) -> None:
        draft.require(self.province, land=True)
        _require_free(draft, self.owner, self.name)
        raise_army(draft, self.province, self.owner, self.points, self.name)
        put_right(draft, self.province)


class SetReward(Override):
    title = N_("Word the Reward")

    province: int
    reward: Annotated[str, AfterValidator(one_line), Field(max_length=500)]

    def carry_out(self, draft: ConquestDraft) -> None:
        draft.require(self.province, land=True)
        province = draft.map.provinces[self.province]
        draft.put_province(province.but(fields={**province.fields, REWARD: self.reward}))
        kind = "reward_set" if self.reward else "reward_removed"
        draft.record(kind, None, province=self.province, text=Wording(en=self.reward))


class SetTeam(Override):
    title = N_("Change a Team")

    whose: Player
    team: Name

    def carry_out(self, draft: ConquestDraft) -> None:
        draft.seat(self.whose)
        join_team(draft, self.whose, self.team)
        kind = "team_joined" if self.team else "team_left"
        draft.record(kind, None, player=self.whose, text=Wording(en=self.team))
        for province in list(draft.state.forces):
            put_right(draft, province)


KINDS: dict[str, type[Order]] = {
    "march": March,
    "hold": Hold,
    "name_army": NameArmy,
    "name_faction": NameFaction,
    "set_list": SetList,
    "enter_result": EnterResult,
    "raise_army": RaiseArmy,
    "set_reward": SetReward,
    "set_team": SetTeam,
}


def faction_form(world: Conquest, player: Player) -> Form:
    name = Input("name", _("Faction"), "text", world.state.factions.get(player, ""))
    return NameFaction.form(player, name)


def army_forms(world: Conquest, province: int, army: Force) -> Iterator[Form]:
    key, player = army.key(province), army.owner
    if paths_from(world, province, player):
        yield March.of(world, key, None)
    if army.duty == "marching":
        yield Hold.form(player, title=_("Hold: {army}").format(army=army.name), force=key)
    yield SetList.of(world, province, army)
    title = _("Rename: {army}").format(army=army.name)
    yield NameArmy.form(player, Input("name", _("Name"), "text", army.name), title=title, force=key)


def forms(world: Conquest, player: Player, province: int | None) -> Iterator[Form]:
    if province is None:
        if player not in world.state.factions:
            yield faction_form(world, player)
        return
    for army in world.forces(province):
        if army.owner == player:
            yield from (form.at(province) for form in army_forms(world, province, army))


def overrides(world: Conquest, province: int | None) -> Iterator[Form]:
    if province is None:
        hint = _("Players with the same team are allies. Leave it empty for none.")
        whose = Input("whose", _("Player"), "choice", options=player_options(world))
        yield SetTeam.form(None, whose, Input("team", _("Team"), "text", hint=hint))
    elif not world.is_sea(province):
        hint = str(field.text) if (field := world.ruleset.province_fields.get(REWARD)) else ""
        reward = Input("reward", _("Reward"), "text", reward_of(world, province), hint=hint)
        yield SetReward.form(None, reward, province=province)
        owners = [Option(None, world.name(None)), *player_options(world)]
        points = rules_of(world.ruleset).army_points
        yield RaiseArmy.form(
            None,
            Input("owner", _("Owner"), "choice", world.owner(province), owners),
            Input("name", _("Name"), "text"),
            Input("points", _("Points"), "number", points, least=1, most=MOST_POINTS),
            province=province,
        )
