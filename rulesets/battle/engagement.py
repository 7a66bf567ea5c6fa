"""A battle with everything looked up: what a game's rules are handed, and what they answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rulesets.army.checking.entry_problems import describe_stray_secret
from rulesets.army.model.catalogue import GameData, Unit
from rulesets.army.model.gear import Outfit, gear_name, misfits, outfit_of, why_not
from rulesets.army.model.roster import Squad, load_roster, squad_titles
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.battle.battle import Battle, Side
from rulesets.battle.settings import describe_setting, read_settings
from rulesets.battle.state import ROLES, Fight, LogLine, Role, SquadState, title_of
from rulesets.battle.words import ARMIES
from rulesets.caching import CachesDerived
from rulesets.dice.rolls import Dice
from rulesets.files.source import read_source
from rulesets.forms import Input, Table
from rulesets.language import _
from rulesets.problems import Problem, Refusal, with_suggestion
from rulesets.progress import Progress

if TYPE_CHECKING:  # NumPy is loaded only once odds are wanted
    from rulesets.battle.odds import Odds, Reason

FindRuleset = Callable[[RulesetChoice], Ruleset]


@dataclass(frozen=True)
class BattleForce:
    role: Role
    #: With its squads in it, even if the file names a roster.
    side: Side
    #: Its units and gear. The battle's ruleset gives the rules.
    ruleset: Ruleset
    #: A value for each of the game's settings that are `per_side`.
    settings: Mapping[str, Any]

    @property
    def squads(self) -> tuple[Squad, ...]:
        return self.side.squads

    @property
    def title(self) -> str:
        return self.side.name or title_of(self.role)

    @cached_property
    def outfits(self) -> tuple[Outfit, ...]:
        return tuple(outfit_of(squad, self.ruleset) for squad in self.squads)

    @property
    def prices(self) -> list[float]:
        """What one model of each squad is worth, with its share of the gear that is paid once."""
        counts = (squad.count or 1 for squad in self.squads)
        return [float(Fraction(o.cost(n), n)) for n, o in zip(counts, self.outfits, strict=True)]

    @property
    def models(self) -> int:
        return sum(squad.count for squad in self.squads)

    @property
    def points(self) -> int | Fraction:
        return sum(o.cost(s.count) for s, o in zip(self.squads, self.outfits, strict=True))

    @cached_property
    def _titles(self) -> Sequence[str]:
        return squad_titles(self.squads, self.ruleset)

    def squad_title(self, position: int) -> str:
        return self._titles[position]

    def title_with_party(self, position: int) -> str:
        party = " ".join(self.squads[position].party.split())
        return self._titles[position] + (f" ({party})" if party else "")


@dataclass(frozen=True)
class Engagement(CachesDerived):
    battle: Battle
    ruleset: Ruleset
    game: "BattleRules"
    attacker: BattleForce
    defender: BattleForce
    #: A value for each of the game's settings that are not `per_side`.
    settings: Mapping[str, Any]

    @property
    def forces(self) -> tuple[BattleForce, BattleForce]:
        return self.attacker, self.defender

    def force(self, role: Role) -> BattleForce:
        return self.attacker if role == "attacker" else self.defender

    @cached_property
    def problems(self) -> tuple[Problem[Battle], ...]:
        """The broken rules. While there are any, it has no odds and cannot be fought."""
        shared = [problem for force in self.forces for problem in _problems(force, self.ruleset)]
        if not self.game.has_parties and any(s.party for f in self.forces for s in f.squads):
            message = _("A battle of this game has only two sides. Take “party” out.")
            shared.append(Problem("parties", message))
        return tuple(shared or self.game.problems(self))

    @property
    def remarks(self) -> list[str]:
        """Gear that is left out, with the reason, and stray secrets."""
        strays = [
            describe_stray_secret(force.squad_title(at), squad, written, force.ruleset)
            for force in self.forces
            for at, squad in enumerate(force.squads)
            for written in squad.stray_secrets
        ]
        left_out = [
            _("{squad}: {item} is left out. {reason}").format(
                squad=force.squad_title(at),
                item=gear_name(item, force.ruleset),
                reason=why_not(squad, item, force.ruleset, beside=outfit.carried)
                if item in outfit.refused
                else _("Only one model has it, and a squad fights as a whole."),
            )
            for force in self.forces
            for at, (squad, outfit) in enumerate(zip(force.squads, force.outfits, strict=True))
            for item in (*outfit.refused, *self._on_one_model(outfit, force.ruleset))
            if item in force.ruleset.gear
        ]
        return [*strays, *left_out, *(() if self.problems else self.game.remarks(self))]

    def _on_one_model(self, outfit: Outfit, ruleset: Ruleset) -> list[str]:
        """The `per: squad` items that would help their bearer alone."""
        once = {item: ruleset.gear[item] for item in outfit.carried if item not in outfit.worn}
        shared = self.game.squad_effects
        return [item for item, gear in once.items() if gear.bonus or gear.effects.keys() - shared]

    def with_inferred(self) -> "Engagement":
        """With the settings that the game infers where the battle names none."""
        inferred = self.game.inferred(self)
        return replace(self, settings={**self.settings, **inferred}) if inferred else self

    def pinned(self) -> Battle:
        """The battle with the inferred settings written into it. A fight in progress goes on."""
        inferred = {key: self.settings[key] for key in self.game.inferred(self)}
        return self.battle.but(situation={**inferred, **self.battle.situation})

    def continued(self, battle: Battle) -> "Engagement":
        """For a battle with the same sides and situation, a copy that keeps what was derived."""
        later = replace(self, battle=battle)
        later.__dict__.update(_derived=self._derived, problems=self.problems)
        return later

    def has_odds_of(self, other: "Engagement") -> bool:
        """Whether the two differ only in such things as their notes or the state of the fight."""
        forces = zip(self.forces, other.forces, strict=True)
        return (
            self.ruleset is other.ruleset
            and self.settings == other.settings
            and all(own.ruleset is same.ruleset and own.side == same.side for own, same in forces)
        )

    def describe_situation(self) -> list[str]:
        """Each setting that differs from its default, such as `Terrain: Forest`."""
        lines = []
        for setting in self.game.settings(self.ruleset):
            owners = (
                [(f"{f.title}, ", f.settings) for f in self.forces]
                if setting.per_side
                else [("", self.settings)]
            )
            lines += [
                owner + describe_setting(setting, values[setting.key])
                for owner, values in owners
                if setting.kind != "data"
                and values[setting.key] != setting.default
                and (not setting.applies or setting.applies({**self.settings, **values}))
            ]
        return lines

    def varied(self, battle: Battle) -> "Engagement":
        """The engagement of a changed self-contained battle that names no other ruleset."""
        known = {force.side.ruleset: force.ruleset for force in self.forces}
        return engage(battle, self.game, lambda choice: known.get(choice, self.ruleset))

    def self_contained(self) -> Battle:
        """The battle with copies of its rosters, so that a fight outlives changes to them."""
        return self.battle.but(attacker=self.attacker.side, defender=self.defender.side)


class BattleRules(ABC):
    """A game's battle rules, as pure functions. From `odds` on, engagements have no problems."""

    #: The panel leaves out what a game has no use for.
    has_dice = True
    models_flee = False
    #: Whether squads may fight for a further `party`.
    has_parties = False
    #: The `effects` that serve a whole squad, even from a `per: squad` item.
    squad_effects: frozenset[str] = frozenset()
    words = ARMIES

    def settings(self, ruleset: Ruleset) -> Sequence[Input]:
        return ()

    def inferred(self, engagement: Engagement) -> Mapping[str, Any]:
        """Values for settings that the battle leaves out, and that follow from its sides."""
        return {}

    def facts(self, engagement: Engagement) -> Mapping[str, Any]:
        """What the commands add to their JSON for this battle."""
        return {}

    def remarks(self, engagement: Engagement) -> Iterable[str]:
        """What players should know of a battle without problems, such as gear that is idle."""
        return ()

    def open_state(self, known: Engagement, fight: Fight) -> GameData:
        """What anyone may know of `fight.own`. `known` is the battle without its secrets."""
        return {}

    def tables(self, ruleset: Ruleset) -> Sequence[Table]:
        return ()

    def turn_sequence(self, ruleset: Ruleset) -> Sequence[str]:
        """What happens in a round, in order, for the quick reference."""
        return ()

    def movement(self, outfit: Outfit, ruleset: Ruleset) -> str:
        """How far a squad moves, for its card. Empty if its values say so, or nothing moves."""
        return ""

    def tables_in(self, engagement: Engagement) -> Sequence[Table]:
        """The `tables` for a battle, which may bring some of its own."""
        return self.tables(engagement.ruleset)

    def on_terrain(self, engagement: Engagement, terrain: str, province: int) -> Battle:
        """The battle as a campaign fights it in the province of that id and terrain."""
        return engagement.battle

    def is_yardstick(self, unit: Unit) -> bool:
        """Whether the worth of other units can be measured against this one."""
        return True

    def at_its_best(self, engagement: Engagement) -> Battle:
        """The situation in which the attacker can show its worth, such as archers at range."""
        return engagement.battle

    def problems(self, engagement: Engagement) -> Iterable[Problem[Battle]]:
        """The game's own broken rules. Asked once both sides have models, all of them known."""
        return ()

    @abstractmethod
    def phases(self, engagement: Engagement) -> Mapping[str, str]:
        """The titles of a round's phases by id, in order."""

    def odds(self, engagement: Engagement, progress: Progress) -> "Iterator[Odds]":
        """The battle's chances: one exact result, or the estimates of `simulation.sharpen`."""
        return self.odds_from(engagement, self.begin(engagement), progress)

    @abstractmethod
    def odds_from(
        self, engagement: Engagement, fight: Fight, progress: Progress
    ) -> "Iterator[Odds]":
        """The odds of a fight under way. Losses and rounds count from the battle's beginning."""

    def why(self, engagement: Engagement) -> "Sequence[Reason]":
        return ()

    def begin(self, engagement: Engagement) -> Fight:
        attacker, defender = (
            tuple(SquadState(models=squad.count) for squad in force.squads)
            for force in engagement.forces
        )
        return Fight(
            phase=next(iter(self.phases(engagement))), attacker=attacker, defender=defender
        )

    @abstractmethod
    def step(
        self, engagement: Engagement, fight: Fight, dice: Dice
    ) -> tuple[Fight, Sequence[LogLine]]:
        """Plays `fight.phase`, and moves `phase` and `round` on or sets `outcome`.

        Every fight must come to an outcome. The caller keeps the log.
        """

    def most_wounds(self, engagement: Engagement, force: BattleForce, position: int) -> int:
        """How many wounds a squad can carry without losing a model, for tracking by hand."""
        return 0

    def reminders(self, engagement: Engagement, fight: Fight) -> Sequence[str]:
        """What players at a real table must not forget now."""
        return ()

    def reasons_for_result(self, engagement: Engagement, fight: Fight) -> Sequence[str]:
        """What decides the fight besides the models that are left."""
        return ()

    def turn_to(self, engagement: Engagement, fight: Fight, round: int, phase: str) -> Fight:
        """Sets the round and phase to which players at a real table have moved on."""
        return fight.but(round=round, phase=phase)

    def value_tests(self, ruleset: Ruleset) -> Sequence[str]:
        """The stats that `test_value` can test."""
        return ()

    def test_value(
        self, engagement: Engagement, role: Role, squads: Sequence[int], stat: str, dice: Dice
    ) -> Sequence[LogLine]:
        """One test for a group of squads, which the players called for."""
        return ()


def engage(battle: Battle, game: BattleRules, find_ruleset: FindRuleset) -> Engagement:
    """Reads a battle's sides and settings, or refuses. Broken rules become its `problems`."""
    ruleset = find_ruleset(battle.ruleset)
    shared, by_role = read_situation(battle, game, ruleset)
    forces = []
    for role in ROLES:
        side = _with_squads(battle.side(role), battle.ruleset)
        own_ruleset = find_ruleset(side.ruleset) if side.ruleset else ruleset
        forces.append(BattleForce(role, side, own_ruleset, by_role[role]))
        if battle.fight and not _matches(battle.fight.side(role), side.squads):
            raise Refusal(_("The saved fight does not match the squads. Take “fight” out."))
    return Engagement(battle, ruleset, game, forces[0], forces[1], shared).with_inferred()


def _matches(standings: Sequence[SquadState], squads: Sequence[Squad]) -> bool:
    pairs = zip(standings, squads, strict=False)
    return len(standings) == len(squads) and all(s.models + s.fled <= q.count for s, q in pairs)


def read_situation(
    battle: Battle, game: BattleRules, ruleset: Ruleset
) -> tuple[dict[str, Any], dict[Role, dict[str, Any]]]:
    """The values of the battle's own settings, and those of each side. Raises `BadSetting`."""
    settings = game.settings(ruleset)
    shared = [setting for setting in settings if not setting.per_side]
    per_side = [setting for setting in settings if setting.per_side]
    return read_settings(battle.situation, shared, _keys(Battle)), {
        role: read_settings(battle.side(role).situation, per_side, _keys(Side), role)
        for role in ROLES
    }


def _keys(model: type[Battle | Side]) -> list[str]:
    return [key for key in model.model_fields if key != "situation"]


def _with_squads(side: Side, battle_ruleset: RulesetChoice) -> Side:
    if side.roster is None:
        return side
    path = Path(side.roster)
    if not path.exists():
        raise Refusal(_("The roster file {path} is missing.").format(path=path))
    try:
        roster = load_roster(read_source(path))
    except Refusal as refusal:
        raise Refusal(str(refusal)) from refusal  # keeps the roster's name beside the battle's
    return side.holding(roster.but(name=side.name or roster.name), battle_ruleset)


def _problems(force: BattleForce, ruleset: Ruleset) -> Iterator[Problem[Battle]]:
    side = title_of(force.role)
    if force.ruleset.game != ruleset.game:
        message = _("{side}: this army is from the game {own}, but the battle is fought in {game}.")
        message = message.format(side=side, own=force.ruleset.title, game=ruleset.title)
        yield Problem("different_games", message, (force.role,))
        return
    if not force.models:
        message = _("{side}: this side is empty. Give it at least one model.")
        yield Problem("empty_side", message.format(side=side), (force.role,))
    for at, squad in enumerate(force.squads):
        where = (force.role, at)
        if squad.unit not in force.ruleset.units:
            message = _("There is no unit “{name}” in the catalogue.").format(name=squad.unit)
            message = with_suggestion(message, force.ruleset.nearest_unit(squad.unit))
            yield Problem("unknown_unit", f"{side}: {message}", where)
        for item in squad.gear:
            if item not in force.ruleset.gear:
                message = _("{squad}: there is no gear “{name}” in the catalogue.")
                message = message.format(squad=force.squad_title(at), name=item)
                yield Problem("unknown_gear", message, where)
        for cause in misfits(squad.profile, force.ruleset) if squad.profile else ():
            yield Problem("profile", f"{force.squad_title(at)}: {cause}", where)
