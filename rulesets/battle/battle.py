"""The battle file: two sides, their situation, and perhaps a fight in progress."""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from rulesets.army.model.catalogue import GameData
from rulesets.army.model.roster import Roster, Squads
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.battle.state import ROLES, Fight, Role
from rulesets.files.references import FileReference
from rulesets.files.source import Format, Source, tree_of, yaml_bytes
from rulesets.language import _
from rulesets.values import BadValue, Count, Handwritten, Id, fold_key

BATTLE_FORMAT = Format("heerbann-battle", 1)


def _with_the_games_keys(schema: dict[str, Any]) -> None:
    del schema["properties"]["situation"]
    schema["additionalProperties"] = True


class _Situated(Handwritten):
    model_config = ConfigDict(json_schema_extra=_with_the_games_keys)

    #: The game's own keys, such as `terrain` or `pace`. In a file they stand among the others.
    situation: GameData = Field(default_factory=dict)

    @classmethod
    def expand_shorthand(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        shared, situation = {}, {}
        for key, value in data.items():
            if fold_key(key) in cls.model_fields:
                shared[key] = value
            elif value is not None:
                situation[fold_key(key)] = value
        given = shared.pop("situation", None) or {}
        return {
            **shared,
            "situation": {**given, **situation} if isinstance(given, Mapping) else given,
        }

    @model_serializer(mode="wrap")
    def _flatten(self, handler: SerializerFunctionWrapHandler) -> dict[str, Any]:
        tree = handler(self)
        situation = tree.pop("situation", {})
        heading = {key: tree.pop(key) for key in ("name", "ruleset") if key in tree}
        return {**heading, **situation, **tree}


class Side(_Situated):
    """Squads, or a roster file. It need not be a legal army."""

    name: str = ""
    roster: FileReference | None = None
    #: Where its squads come from another ruleset of the same game.
    ruleset: RulesetChoice | None = None
    people: Id | None = None
    #: Its dice are thrown at the table and typed in.
    own_dice: bool = False
    #: In a field battle, the computer commands it.
    computer: bool = False
    squads: Squads = ()

    @model_validator(mode="after")
    def _has_one_source(self) -> "Side":
        if self.roster and self.squads:
            raise BadValue(_("A side has either a roster or squads, not both."), "roster")
        return self

    def holding(self, roster: Roster, battle_ruleset: RulesetChoice) -> "Side":
        """This side with a copy of the roster's squads, in the same situation."""
        return self.but(
            name=roster.name,
            roster=None,
            ruleset=None if roster.ruleset == battle_ruleset else roster.ruleset,
            people=roster.people,
            squads=roster.squads,
        )


class KeptDice(Handwritten):
    """What was typed for one roll of a step that still needs more dice."""

    #: The roll's round and phase, its place in the step, and its dice.
    roll: str
    text: str = ""
    modifier: Annotated[int, Field(ge=-999, le=999)] = 0


class Battle(_Situated):
    name: str = ""
    ruleset: RulesetChoice
    notes: str = ""
    attacker: Side = Side()
    defender: Side = Side()
    seed: Count | None = None
    fight: Fight | None = None
    kept_dice: tuple[KeptDice, ...] = ()
    #: Set by the campaign that opened this battle, which knows it again by this.
    occasion: str = ""

    def side(self, role: Role) -> Side:
        return self.attacker if role == "attacker" else self.defender

    def with_side(self, role: Role, side: Side) -> "Battle":
        """The battle with this side replaced, which drops a fight in progress."""
        return self.but(**{role: side}, fight=None)

    def with_setting(self, key: str, value: object, role: Role | None = None) -> "Battle":
        """Sets a key of one side, or of the whole battle. `None` takes the key out."""
        owner = self.side(role) if role else self
        situation = {k: v for k, v in {**owner.situation, key: value}.items() if v is not None}
        if role:
            return self.with_side(role, self.side(role).but(situation=situation))
        return self.but(situation=situation, fight=None)

    @property
    def typed_sides(self) -> tuple[Role, ...]:
        return tuple(role for role in ROLES if self.side(role).own_dice)

    def with_typed_sides(self, roles: Collection[Role]) -> "Battle":
        """Sets whose dice are typed in. A fight in progress goes on."""
        return self.but(**{role: self.side(role).but(own_dice=role in roles) for role in ROLES})

    @property
    def computer_sides(self) -> tuple[Role, ...]:
        return tuple(role for role in ROLES if self.side(role).computer)

    def with_computer_sides(self, roles: Collection[Role]) -> "Battle":
        """Sets whom the computer commands. A fight in progress goes on."""
        return self.but(**{role: self.side(role).but(computer=role in roles) for role in ROLES})

    def emptied(self, role: Role) -> Side:
        """That side without its army. Its situation, its dice and its commander stay."""
        side = self.side(role)
        return Side(situation=side.situation, own_dice=side.own_dice, computer=side.computer)

    def relinked(self, find: Callable[[Path], Path]) -> "Battle":
        """The same battle with `find(file)` in place of each roster and ruleset file."""

        def found(choice: RulesetChoice | None) -> RulesetChoice | None:
            return find(choice) if isinstance(choice, Path) else choice

        attacker, defender = (
            side.but(
                roster=side.roster and str(find(Path(side.roster))), ruleset=found(side.ruleset)
            )
            for side in (self.attacker, self.defender)
        )
        return self.but(ruleset=found(self.ruleset), attacker=attacker, defender=defender)

    def swapped(self) -> "Battle":
        return self.but(attacker=self.defender, defender=self.attacker, fight=None)


def load_battle(source: Source) -> Battle:
    return source.read_as(BATTLE_FORMAT, Battle)


def dump_battle(battle: Battle, path: Path | None = None) -> bytes:
    sides = {
        role: battle.side(role).but(situation=_unquoted(battle.side(role).situation))
        for role in ROLES
    }
    fight = battle.fight and battle.fight.but(own=_unquoted(battle.fight.own))
    tidy = battle.but(situation=_unquoted(battle.situation), fight=fight, **sides)
    return yaml_bytes(tree_of(BATTLE_FORMAT, tidy, path))


def _unquoted(data: Any) -> Any:
    """Turns a game's numbers and switches back from text, which YAML would put in quotes."""
    match data:
        case Mapping():
            return {key: _unquoted(value) for key, value in data.items()}
        case list() | tuple():
            return [_unquoted(value) for value in data]
        case "true" | "false":
            return data == "true"
        case str() if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", data):
            return int(data)
    return data
