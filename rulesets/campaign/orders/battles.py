"""Who faces whom in a province, and settling it: at once, in the panel, or by a typed result."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from rulesets.army.model.roster import Squad, within_limits
from rulesets.battle.battle import Battle, Side
from rulesets.battle.fighting import fight_out
from rulesets.battle.state import ROLES, Fight, LogLine
from rulesets.campaign.model.order import Form, Order
from rulesets.campaign.model.state import Force, Situations, with_counts
from rulesets.campaign.model.world import World, WorldDraft
from rulesets.campaign.orders.basic import Amounts
from rulesets.campaign.parts.battles import Battles, is_due, next_bout
from rulesets.campaign.parts.turns import Turns
from rulesets.dice.seeded import SeededDice
from rulesets.forms import Input, Option
from rulesets.language import N_, _, format_list
from rulesets.naming import told_apart
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER

_BEATEN = {"attacker_wins": (1,), "defender_wins": (0,), "both_destroyed": (0, 1)}


@dataclass(frozen=True)
class BattleLine:
    """One side of a battle."""

    forces: Sequence[Force]
    #: The squads that fight, each as a force and a position in it.
    places: Sequence[tuple[Force, int]]

    @property
    def squads(self) -> tuple[Squad, ...]:
        return tuple(force.squads[at] for force, at in self.places)

    def title(self, world: World[Any]) -> str:
        return format_list(dict.fromkeys(world.name(force.owner) for force in self.forces))


def line_of(world: World[Any], province: int, forces: Sequence[Force]) -> BattleLine:
    places = [
        (force, at)
        for force in forces
        for at, squad in enumerate(force.squads)
        if world.book.part(Battles).fights(world, province, force, squad)
    ]
    return BattleLine(forces, places)


def lines_at(world: World[Any], province: int) -> list[BattleLine]:
    if province not in world.state.clashes:
        raise Refusal(
            _("No battle is noted for {province}.").format(province=world.place(province))
        )
    return [
        line_of(world, province, side) for side in world.book.part(Battles).sides(world, province)
    ]


def bout_at(world: World[Any], province: int) -> list[BattleLine]:
    """The sides whose dice are rolled next."""
    lines = lines_at(world, province)
    if len(lines) <= 2 or not world.book.part(Battles).bouts:
        return lines
    return [line_of(world, province, side) for side in next_bout(world, province)] or lines[:2]


def battle_between(world: World[Any], province: int, lines: Sequence[BattleLine]) -> Battle:
    if len(lines) != 2:
        raise Refusal(_("A battle of more than two sides is played elsewhere. Type in its result."))
    book = world.book
    attacker, defender = (
        Side(
            name=line.title(world),
            people=next((f.listing.people for f in line.forces if f.listing), None),
            squads=within_limits(line.squads),
            situation=book.part(Battles).situation(world, line.forces),
        )
        for line in lines
    )
    battle = Battle(
        name=_("Battle of {province}").format(province=world.place(province)),
        ruleset=(book.armies or book.choice) if _has_rosters(lines) else book.choice,
        attacker=attacker,
        defender=defender,
    )
    engagement = book.engage(battle)
    return engagement.game.on_terrain(engagement, world.map.provinces[province].terrain, province)


def _has_rosters(lines: Sequence[BattleLine]) -> bool:
    return any(force.listing for line in lines for force, _at in line.places)


def rounds_allowed(world: World[Any], province: int) -> int | None:
    """How many rounds of the battle one phase holds. `None`: the battle is fought to its end."""
    return None if _has_rosters(lines_at(world, province)) else world.book.part(Battles).rounds


def noted_battle(draft: WorldDraft[Any], province: int) -> Battle:
    battle = battle_between(draft, province, bout_at(draft, province))
    clash = draft.state.clashes[province]
    if clash.situations:
        whole, first, second = clash.situations
        attacker, defender = (
            battle.attacker.but(situation=first),
            battle.defender.but(situation=second),
        )
        battle = battle.but(situation=whole, attacker=attacker, defender=defender)
    dice = draft.dice("battle", province, *draft.state.waiting[:1], *map(str, clash.met))
    return battle.but(seed=dice.roll(LARGEST_NUMBER).total, fight=clash.fight)


def require_due(world: World[Any], province: int) -> None:
    lines_at(world, province)
    if not is_due(world, province):
        message = _("The battle of {province} is not due: each is fought once in its phase.")
        raise Refusal(message.format(province=world.place(province)))


class _BattleOrder(Order):
    province: int

    def lines(self, draft: WorldDraft[Any]) -> list[BattleLine]:
        require_due(draft, self.province)
        if draft.book.part(Battles).table:
            raise Refusal(_("This battle is played on the table. Enter its result."))
        return self.sides(draft)

    def sides(self, world: World[Any]) -> list[BattleLine]:
        return bout_at(world, self.province)


class ResolveBattle(_BattleOrder):
    title = N_("Resolve at Once")

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        if table := draft.book.part(Battles).table:
            require_due(draft, self.province)
            table.roll(draft, self.province)
            return
        lines = self.lines(draft)
        battle = noted_battle(draft, self.province)
        engagement = draft.book.engage(battle)
        if engagement.problems:
            raise Refusal(engagement.problems[0].message)
        fight = battle.fight or engagement.game.begin(engagement)
        rounds = rounds_allowed(draft, self.province)
        dice = SeededDice(battle.seed or 0, position=fight.throws)
        fight = fight_out(engagement, dice, fight, rounds=rounds and rounds - fight.round + 1)
        _book_fight(draft, self.province, lines, fight)


class ReportFight(_BattleOrder):
    """Takes in a fight from the battle panel. An unfinished one goes on where it stopped."""

    title = N_("Write the Battle Back")

    fight: Fight
    #: The game master has changed its rules, gear, situation or seed.
    altered: bool = False
    #: A changed situation, under which an unfinished fight goes on.
    situations: Situations | None = None

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        lines, fight = self.lines(draft), self.fight
        if [len(line.places) for line in lines] != [len(fight.attacker), len(fight.defender)]:
            raise Refusal(_("This fight is not between the forces that stand there."))
        rounds = rounds_allowed(draft, self.province)
        draft.overriding = self.altered or _outlasts(fight, rounds)
        if fight.outcome or (rounds and fight.round > rounds):
            _book_fight(draft, self.province, lines, fight)
        else:
            clash = draft.state.clashes[self.province].but(fight=fight, situations=self.situations)
            draft.enter("clashes", self.province, clash)
            draft.record(
                "battle_paused", _witnesses(lines) if self.altered else (), province=self.province
            )


class TypeResult(_BattleOrder):
    title = N_("Type In the Result")

    #: By `side/squad`, both counted from 0.
    losses: Amounts
    #: The side that holds the field. `None`: the losses alone decide.
    winner: int | None = None

    def sides(self, world: World[Any]) -> list[BattleLine]:
        return lines_at(world, self.province)

    @classmethod
    def of(cls, world: World[Any], province: int) -> Form:
        lines = lines_at(world, province)
        squads = [
            Option(f"{side}/{position}", title, most=force.squads[at].count)
            for side, line in enumerate(lines)
            for position, ((force, at), title) in enumerate(
                zip(line.places, _squad_titles(world, line), strict=True)
            )
        ]
        winners = [Option(side, line.title(world)) for side, line in enumerate(lines)]
        return cls.form(
            None,
            Input("losses", _("Losses"), "counts", options=squads),
            Input(
                "winner",
                _("Holds the field"),
                "choice",
                options=[Option(None, _("Whoever is left")), *winners],
                hint=_("The survivors of the other sides retreat."),
            ),
            province=province,
        )

    def carry_out(self, draft: WorldDraft[Any]) -> None:
        lines, losses = self.lines(draft), dict(self.losses)
        survivors = [
            [squad.count - losses.pop(f"{side}/{at}", 0) for at, squad in enumerate(line.squads)]
            for side, line in enumerate(lines)
        ]
        if losses or self.winner not in (None, *range(len(lines))):
            raise Refusal(_("This fight is not between the forces that stand there."))
        if self.winner is not None and not any(survivors[self.winner]):
            raise Refusal(_("A side without survivors cannot hold the field."))
        beaten = [] if self.winner is None else [s for s in range(len(lines)) if s != self.winner]
        attacker, defender = (line.forces[0].owner for line in lines[:2])
        facts = {"province": self.province, "player": attacker, "other": defender}
        draft.record("battle_typed", _witnesses(lines), **facts)
        _book(draft, self.province, lines, survivors, beaten)


def _squad_titles(world: World[Any], line: BattleLine) -> list[str]:
    return told_apart(
        [
            f"{world.name(force.owner)}: {force.squads[at].title(world.book.catalogue_of(force))}"
            for force, at in line.places
        ]
    )


def _outlasts(fight: Fight, rounds: int | None) -> bool:
    return bool(rounds and any(line.round > rounds for line in fight.log))


def _witnesses(lines: Sequence[BattleLine]) -> list[int | None]:
    return [force.owner for line in lines for force in line.forces]


def _with_dice(line: LogLine) -> str:
    return f"{line.text} [{' '.join(map(str, line.dice))}]" if line.dice else line.text


def _book_fight(
    draft: WorldDraft[Any], province: int, lines: Sequence[BattleLine], fight: Fight
) -> None:
    draft.record(
        "battle",
        _witnesses(lines),
        province=province,
        player=lines[0].forces[0].owner,
        other=lines[1].forces[0].owner,
        details=tuple(map(_with_dice, fight.log)),
    )
    draft.overriding = False  # what follows from it follows by the rules
    survivors = [[left.models + left.fled for left in fight.side(role)] for role in ROLES]
    _book(draft, province, lines, survivors, _BEATEN.get(fight.outcome or "", ()), is_bout=True)


def _book(
    draft: WorldDraft[Any],
    province: int,
    lines: Sequence[BattleLine],
    survivors: Sequence[Sequence[int]],
    beaten: Collection[int],
    *,
    is_bout: bool = False,
) -> None:
    leaving = []
    for side, (line, alive) in enumerate(zip(lines, survivors, strict=True)):
        left = {(f.owner, f.id, at): n for (f, at), n in zip(line.places, alive, strict=True)}
        fallen: dict[int | None, Counter[str]] = {}
        for force in line.forces:
            before = [squad.count for squad in force.squads]
            counts = [left.get((force.owner, force.id, at), n) for at, n in enumerate(before)]
            if not all(0 <= now <= then for now, then in zip(counts, before, strict=True)):
                raise Refusal(_("A squad cannot lose more than it has, nor grow in a battle."))
            after = with_counts(force, counts)
            draft.update(province, after)
            fallen.setdefault(force.owner, Counter()).update(force.tally - after.tally)
            if side in beaten and after.squads:
                leaving.append(after)
        for owner, units in fallen.items():
            if units:
                facts = {"player": owner, "province": province, "units": units, "balance": -1}
                draft.record("fallen", _witnesses(lines), **facts)
    standing = [
        line for side, line in enumerate(lines) if side not in beaten and any(survivors[side])
    ]
    if len(standing) == 1:
        winner = standing[0].forces[0].owner
        draft.record(
            "battle_won", _witnesses(lines), province=province, player=winner, other=winner
        )
    clash, rules = draft.state.clashes[province], draft.book.part(Battles)
    owners = tuple(line.forces[0].owner for line in lines)
    met = (*clash.met, owners) if is_bout and rules.bouts else ()
    draft.enter("clashes", province, clash.without_fight().but(fought=draft.state.round, met=met))
    rules.conclude(draft, province, leaving)
    draft.book.part(Turns).carry_on(draft)
