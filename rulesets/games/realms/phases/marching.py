"""The move phases: a march, and the answers of those whose land it enters."""

from collections import Counter
from contextlib import suppress
from typing import Any, Literal

from rulesets.campaign.model.naming import force_title, province_options, unit_options
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Force, Player, Question, Tally, divided
from rulesets.campaign.orders.basic import Answer, PlayerOrder, Units
from rulesets.campaign.parts.battles import Destination
from rulesets.forms import Input, Option
from rulesets.games.realms import contest, routes
from rulesets.games.realms.routes import FIRST_MOVE, MarchRoute
from rulesets.games.realms.rules import rules_of
from rulesets.games.realms.state import (
    INVADED,
    Intrusion,
    Realms,
    RealmsDraft,
    are_foes,
    treaty_key,
    use,
)
from rulesets.games.realms.units import can_fight, has_ships, mobility, without_spies
from rulesets.language import N_, _, pgettext
from rulesets.problems import Refusal

_ENTRIES = {
    "free": N_("They may go there."),
    "capture": N_("It is undefended, and changes owner at once."),
    "battle": N_("This leads to a battle."),
    "ask": N_("Under a truce its ruler decides: tolerate, turn back or fight."),
    "unknown": N_("It is out of sight, and may be defended."),
}


class March(PlayerOrder):
    title = N_("March")
    phases = (FIRST_MOVE, "second_move")

    force: str
    target: int
    #: Of single units. `None`: all that can.
    units: Units | None = None
    hostile: bool = False

    def carry_out(self, draft: RealmsDraft) -> None:
        start, force = draft.find_own(self.force, self.player)
        draft.require(self.target)
        if reason := why_stuck(draft, start, force):
            raise Refusal(reason)
        parties = routes.parties_of(draft, start, force, self.units)
        route = routes.routes_of(draft, start, parties, self.hostile).get(self.target)
        if route is None:
            raise Refusal(routes.why_no_route(draft, start, parties[0], self.target, self.hostile))
        _walk(draft, self.player, route, self.hostile)


def why_stuck(world: Realms, province: int, force: Force) -> str:
    if reason := March.why_not_now(world, force.owner):
        return reason
    pinned = routes.is_pinned(world, province, force)
    if routes.fresh_units(world, province, force) and not (pinned and force.id):
        return ""
    if pinned:
        return _("They stand in a battle, and cannot leave before it has been fought.")
    if not force.id and world.state.phase != FIRST_MOVE and routes.invaders(world, province, force):
        return _("Single units stay for the round in the land that they have invaded.")
    return _("They have moved as far as they can in this phase.")


def _walk(draft: RealmsDraft, player: Player, route: MarchRoute, hostile: bool) -> None:
    """The route was planned on what the ruler knew. Unseen enemies cut it short."""
    party, path = route.party, route.path
    for steps, target in enumerate(path[1:], 1):
        as_enemy = hostile and target == path[-1]
        entry = routes.entry_into(draft, party, target, as_enemy)
        if entry == "free" and target != path[-1]:
            continue
        if entry == "ask" or routes.why_not_enter(draft, party, path[0], target, entry):
            _stop_short(draft, party, path[:steps], target, asks=entry == "ask")
        else:
            _enter(draft, player, party, path[: steps + 1], as_enemy)
        return


def _go(draft: RealmsDraft, party: Force, path: tuple[int, ...], *, ends: bool) -> None:
    start, end = path[0], path[-1]
    moved = [party]
    if start != end:
        moved = contest.shift(draft, start, party, end)
        draft.tell(party.owner, "marched", origin=start, province=end, units=party.tally)
    for force in moved:
        if force.id:
            steps = mobility(draft, force) if ends or force is not party else len(path) - 1
            use(draft, steps, force.owner, "army", force.id)
        else:
            for unit, count in force.tally.items():
                use(draft, count, force.owner, end, unit)
    if start in draft.state.clashes:
        contest.settle(draft, start)


def _stop_short(
    draft: RealmsDraft, party: Force, path: tuple[int, ...], target: int, *, asks: bool
) -> None:
    if len(path) > 1 or not asks:
        _go(draft, party, path, ends=True)
        contest.regroup(draft, path[-1])
    if not asks:
        draft.tell(party.owner, "halted", province=target)
        return
    owner, shown = draft.owner(target), without_spies(draft, party).tally
    facts = {"player": party.owner, "other": owner, "province": target}
    draft.record("knocked", [party.owner, owner], units=shown, **facts)
    is_whole = any(army.id == party.id for army in _armies(draft, path[-1], party.owner))
    waiting = party if is_whole else Force(owner=party.owner)
    draft.change(knock=Intrusion(force=waiting.key(path[-1]), units=party.tally))
    draft.ask(
        Question(kind="intruder", player=owner, asker=party.owner, province=target, numbers=shown)
    )


def _enter(
    draft: RealmsDraft, player: Player, party: Force, path: tuple[int, ...], hostile: bool
) -> None:
    target = path[-1]
    entry = routes.entry_into(draft, party, target, hostile)
    betrayed = routes.betrayed_by(draft, player, target) if hostile and entry != "free" else []
    boards = draft.is_sea(target) and not has_ships(draft, party)
    standing = draft.loose(target, player)
    ends = entry != "free" or boards or routes.is_engaged(draft, path[0], player)
    _go(draft, party, path, ends=ends)
    if entry != "free":
        _occupy(draft, party, target)
    fronts = []
    for wronged in betrayed:
        fronts += _betray(draft, player, wronged, target, standing)
    if entry != "free":
        _confront(draft, player, target)
    for province in fronts:
        if province != target:
            _confront(draft, player, province)
    contest.regroup(draft, target)


def _occupy(draft: RealmsDraft, party: Force, target: int) -> None:
    """Notes the single units that enter another's land in arms, as they get no second move."""
    is_foreign = not draft.is_sea(target) and draft.owner(target) != party.owner
    is_first = draft.state.phase == FIRST_MOVE
    if is_foreign and is_first and not party.id and rules_of(draft.ruleset).singles_occupy:
        for unit, count in without_spies(draft, party).tally.items():
            use(draft, count, party.owner, INVADED, target, unit)


def _betray(
    draft: RealmsDraft, player: Player, wronged: Player, target: int, standing: Force
) -> list[int]:
    """The units that make the attack are on the march, so they are not among those removed."""
    singles = draft.loose(target, player)
    attackers, guests = divided(singles.squads, singles.tally - standing.tally)
    draft.update(target, singles.but(squads=guests))
    fronts = contest.break_treaty(draft, player, wronged, target)
    draft.add_loose(target, player, attackers)
    return fronts


def _confront(draft: RealmsDraft, player: Player | None, target: int) -> None:
    """Notes the battle. Each hostile army there may retreat, even if it chose to fight before."""
    contest.settle(draft, target, player)
    for owner in contest.warring(draft, target) if target in draft.state.clashes else ():
        if owner is not None and are_foes(draft, owner, player) and retreats(draft, target, owner):
            draft.ask(Question(kind="retreat", player=owner, asker=player, province=target))


def _armies(world: Realms, province: int, owner: Player | None) -> list[Force]:
    return [force for force in world.forces(province) if force.owner == owner and force.id]


def retreats(world: Realms, province: int, owner: Player | None) -> list[int]:
    """Where all of the owner's armies there may go."""
    each = [routes.refuges(world, province, army) for army in _armies(world, province, owner)]
    return [target for target in each[0] if all(target in other for other in each)] if each else []


class Retreat(Answer):
    title = N_("Retreat or Fight")
    answers = "retreat"

    #: `None`: stand and fight.
    target: int | None = None

    @classmethod
    def pose(cls, world: Realms, question: Question) -> Form:
        province = question.province or 0
        options = [
            Option(id, _("Retreat to {province}").format(province=world.place(id)))
            for id in retreats(world, province, question.player)
        ]
        choice = Input(
            "target",
            _("Your army"),
            "choice",
            options=[Option(None, pgettext("answer", "Fight")), *options],
        )
        hint = _("{player} marches into {province}. An army may retreat; single units must stay.")
        hint = hint.format(player=world.name(question.asker), province=world.place(province))
        return cls.form(question.player, choice, hint=hint).at(province)

    def settle(self, draft: RealmsDraft, question: Question) -> None:
        province = question.province or 0
        if self.target is None:
            facts = {"player": self.player, "province": province}
            draft.record("stands", [self.player, question.asker], **facts)
            return
        if self.target not in retreats(draft, province, self.player):
            raise Refusal(_("An army retreats only to a neighbouring province that it may enter."))
        while armies := _armies(draft, province, self.player):
            contest.fall_back(draft, province, armies[0], self.target)
        for id in (province, self.target):
            contest.regroup(draft, id)
        contest.settle(draft, province)


class MeetIntruder(Answer):
    title = N_("Intruders Under a Truce")
    answers = "intruder"

    reply: Literal["tolerate", "turn_back", "fight"]

    @classmethod
    def pose(cls, world: Realms, question: Question) -> Form:
        replies = [Option("tolerate", _("Tolerate Them")), Option("turn_back", _("Turn Them Back"))]
        if world.state.phase == FIRST_MOVE:
            replies.append(Option("fight", _("Fight Them"), _("This ends the truce.")))
        hint = _("{player} wants to enter {province} with {units}.").format(
            player=world.name(question.asker),
            province=world.place(question.province),
            units=world.book.describe(question.numbers),
        )
        reply = Input("reply", _("Your answer"), "choice", options=replies)
        return cls.form(question.player, reply, hint=hint).at(question.province)

    def settle(self, draft: RealmsDraft, question: Question) -> None:
        if self.reply == "fight" and draft.state.phase != FIRST_MOVE:
            raise Refusal(_("In the second move phase, no move may lead to a battle."))
        target, mover, knock = question.province or 0, question.asker, draft.state.knock
        draft.change(knock=None)
        facts = {"player": self.player, "other": mover, "province": target}
        draft.record(self.reply, None if self.reply == "fight" else [self.player, mover], **facts)
        if self.reply == "fight" and self.player is not None and mover is not None:
            draft.enter("treaties", treaty_key(self.player, mover), None)
        if found := _intruders(draft, knock):
            origin, party = found
            enters = self.reply == "tolerate" or (
                self.reply == "fight" and can_fight(draft, target, party)
            )
            _go(draft, party, (origin, target) if enters else (origin,), ends=True)
            if enters:
                if self.reply == "fight":
                    _occupy(draft, party, target)
                contest.settle(draft, target, mover)
                contest.regroup(draft, target)


def _intruders(world: Realms, knock: Intrusion | None) -> tuple[int, Force] | None:
    """The units that wait at the border. `None` if the game master has taken them away."""
    with suppress(Refusal):
        if knock:
            origin, force = world.find(knock.force)
            party = (
                force if force.listing else force.but(squads=divided(force.squads, knock.units)[0])
            )
            return (origin, party) if party.squads else None
    return None


def routes_from(
    world: Realms, key: str, units: Tally | None, hostile: bool
) -> dict[int, MarchRoute]:
    start, force = world.find(key)
    with suppress(Refusal):
        return routes.routes_of(
            world, start, routes.parties_of(world, start, force, units), hostile
        )
    return {}


def describe(world: Realms, player: Player | None, destination: Destination) -> str:
    sentences = [_(_ENTRIES[destination.kind])]
    if destination.hostile and destination.kind != "free":
        text = _("It breaks the treaty with {player}.")
        wronged = routes.betrayed_by(world, player, destination.path[-1])
        sentences += [text.format(player=world.name(other)) for other in wronged]
    return " ".join(sentences)


def march_form(world: Realms, key: str, target: int | None) -> Form:
    start, force = world.find(key)
    peaceful, warlike = (routes_from(world, key, None, hostile) for hostile in (False, True))
    reachable = warlike | peaceful
    inputs = []
    given: dict[str, Any] = {} if target is None else {"target": target}
    if target is None:
        inputs.append(
            Input("target", _("To"), "province", options=province_options(world, reachable))
        )
    fresh = routes.fresh_units(world, start, force)
    if force.duty == "loose" and fresh.total() > 1:
        chosen: Counter[str] = reachable[target].party.tally if target in reachable else fresh
        inputs.append(
            Input("units", _("Units"), "counts", dict(chosen), unit_options(world, fresh))
        )
    targets = [id for id in warlike if target in (None, id) and warlike[id].entry != "free"]
    if any(routes.betrayed_by(world, force.owner, id) for id in targets):
        hint = _(
            "In an ally's land this breaks the treaty, and your single units there are removed."
        )
        inputs.append(Input("hostile", _("Enter as an enemy"), "switch", hint=hint))
    title = _("March: {force}").format(force=force_title(world, force))
    return March.form(force.owner, *inputs, title=title, force=key, **given).at(start)
