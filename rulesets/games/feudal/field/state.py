"""A field battle while it is worked on: the squads as blocks, the terrain, and whose turn it is."""

from copy import copy
from typing import NamedTuple

from rulesets.battle.state import ROLES, Outcome, Role, enemy_of
from rulesets.dice.seeded import SeededDice
from rulesets.games.feudal.chances import Values
from rulesets.games.feudal.field.geometry import CONTACT, Piece, Point, gap, rounded
from rulesets.games.feudal.field.plan import Listed, Plan
from rulesets.games.feudal.rolling import Rolls
from rulesets.games.feudal.rules import TerrainRules
from rulesets.games.feudal.troops import Prayer, Spell, Troop, boost_values

#: Shooting, melee and spells make up the combat phase.
PHASES = ("deployment", "movement", "shooting", "melee", "spells", "rally")
#: The `piece` of a squad that is in none.
GROUND = -1


class Boosted(NamedTuple):
    """Something that changes a squad's values for a while."""

    #: `manoeuvre`, `prayer` or `spell`.
    kind: str
    id: str
    values: Values


class Block:
    """A squad on the table."""

    def __init__(self, id: int, listed: Listed, title: str) -> None:
        self.id, self.role, self.at, self.title = id, listed.role, listed.at, title
        self.troop: Troop = listed.troop
        self.count, self.price = listed.count, listed.price
        self.files, self.width, self.depth = listed.files, listed.width, listed.depth
        self.x, self.y = listed.start
        self.models, self.wounds, self.fled = listed.count, 0, 0
        #: The troop's values with the boosts.
        self.values = self.troop.values
        self.boosts: tuple[Boosted, ...] = ()
        #: It holds until the squad's next turn.
        self.pace = "creep"
        self.piece = GROUND
        #: The ids of the enemies that it is in melee with.
        self.foes: tuple[int, ...] = ()
        #: The id of the squad that it has joined, or of the vehicle that it rides in.
        self.inside: int | None = None
        self.spent_mana = 0
        self.reaction = ""
        #: In this turn: moved, charged, shot, attacked, cast, rallied, reacted.
        self.done: frozenset[str] = frozenset()
        #: Whether it was in melee when the turn began.
        self.was_engaged = False
        #: Its models when the round began, and its life after its last rally phase.
        self.models_before, self.life_before = self.models, self.life
        #: In the melee phase, where all strike at once: its models then, and the blows it has left.
        self.fighting = self.blows_left = 0

    def __copy__(self) -> "Block":
        # The computer copies the field often, and this is five times as fast as the usual way.
        other = object.__new__(Block)
        other.__dict__ = self.__dict__.copy()
        return other

    @property
    def life(self) -> int:
        return self.models * self.troop.lp - self.wounds

    @life.setter
    def life(self, life: int) -> None:
        self.models = -(-max(life, 0) // self.troop.lp)
        self.wounds = self.models * self.troop.lp - max(life, 0)

    @property
    def mana(self) -> int:
        return max(self.troop.values.g - self.spent_mana, 0)

    @property
    def place(self) -> Point:
        return self.x, self.y

    def set_boosts(self, *boosts: Boosted) -> None:
        self.boosts, self.values = tuple(dict.fromkeys(boosts)), self.troop.values
        for boost in self.boosts:
            self.values = self.values.plus(boost.values)

    def spell(self, id: str) -> Spell | None:
        return next((spell for spell in self.troop.spells if spell.id == id), None)


class Field:
    """The mutable state of a field battle. `saving` makes it from a `Fight`, and back."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.rules = plan, plan.rules
        self.squads = [
            Block(id, each, plan.forces[each.role].squad_title(each.at))
            for id, each in enumerate(plan.squads)
        ]
        self._sort_sides()
        #: The id of the terrain outside all pieces.
        self.ground = plan.landscape
        #: Later ones lie on top.
        self.pieces: tuple[Piece, ...] = ()
        self.round, self.last_round, self.phase = 1, plan.last_round, PHASES[0]
        self.active: Role = "attacker"
        #: The side that begins each round.
        self.first: Role = "attacker"
        self.outcome: Outcome | None = None
        #: The points that each side has won by holding ground.
        self.held: dict[Role, int] = dict.fromkeys(ROLES, 0)
        #: At a real table, who holds each objective.
        self.holders: dict[int, Role] = {}
        self.has_positions = not plan.real_table
        self.rolls = Rolls(SeededDice(0), None)

    def __copy__(self) -> "Field":
        other = object.__new__(Field)
        other.__dict__ = self.__dict__.copy()
        return other

    def _sort_sides(self) -> None:
        self._sides = {role: [b for b in self.squads if b.role == role] for role in ROLES}

    @property
    def is_last_turn_of_round(self) -> bool:
        return self.phase != "deployment" and self.active != self.first

    def side(self, role: Role) -> list[Block]:
        return self._sides[role]

    def living(self, role: Role) -> list[Block]:
        return [block for block in self._sides[role] if block.models]

    def standing(self, role: Role) -> list[Block]:
        """The squads that take up room: alive, and not inside another."""
        return [block for block in self._sides[role] if block.models and block.inside is None]

    def enemies(self, block: Block) -> list[Block]:
        return self.standing(enemy_of(block.role))

    def body(self, block: Block) -> Block:
        """The block that stands for it on the table: itself, its squad or its vehicle."""
        while block.inside is not None:
            block = self.squads[block.inside]
        return block

    def within(self, host: Block) -> list[Block]:
        """The heroes who have joined it, or the squads that ride in it."""
        return [b for b in self._sides[host.role] if b.inside == host.id and b.models]

    def is_carried(self, block: Block) -> bool:
        return block.inside is not None and self.body(block).troop.vehicle

    def foes_of(self, block: Block) -> list[Block]:
        return [self.squads[id] for id in self.body(block).foes]

    def distance(self, one: Block, other: Block) -> float:
        """From edge to edge. At a real table the players have measured, and all is in range."""
        return gap(self.body(one), self.body(other)) if self.has_positions else 0

    def piece_at(self, x: float, y: float) -> int:
        for at in range(len(self.pieces) - 1, -1, -1):
            if self.pieces[at].holds(x, y):
                return at
        return GROUND

    def terrain_in(self, piece: int) -> TerrainRules:
        return self.rules.terrain[self.ground if piece == GROUND else self.pieces[piece].terrain]

    def terrain_of(self, block: Block) -> TerrainRules:
        at = block.piece  # as in `terrain_in`, whose call the computer would feel
        return self.rules.terrain[self.ground if at == GROUND else self.pieces[at].terrain]

    def prayers_of(self, block: Block) -> list[Prayer]:
        """Its own prayers, and those for all that its G allows."""
        common = [each for needs, each in self.plan.prayers if block.troop.own_g >= needs]
        return [*block.troop.prayers, *common]

    def boost_called(self, block: Block, kind: str, id: str) -> Boosted | None:
        """Looks a boost up. `None` if the squad cannot have it, as far as is known here."""
        found = []
        if kind == "manoeuvre" and id in self.rules.manoeuvres:
            found = [boost_values(self.rules.manoeuvres[id].boost)]
        elif kind == "prayer":
            found = [each.boost for each in self.prayers_of(block) if each.id == id]
        elif kind == "spell":
            found = [s.boost for b in self.side(block.role) for s in b.troop.spells if s.id == id]
        return Boosted(kind, id, found[0]) if found else None

    def put(self, block: Block, to: Point) -> None:
        """Sets a squad down, and finds its terrain and its foes."""
        block.x, block.y = rounded(to)
        block.piece = self.piece_at(block.x, block.y)
        self.engage(block, [e for e in self.enemies(block) if gap(block, e) <= CONTACT])
        self.carry_along(block)

    def carry_along(self, host: Block) -> None:
        for block in self.within(host):
            block.x, block.y, block.piece, block.pace = host.x, host.y, host.piece, host.pace
            self.carry_along(block)

    def engage(self, block: Block, foes: list[Block]) -> None:
        """Puts a squad in melee with just these."""
        for old in block.foes:
            self.squads[old].foes = tuple(id for id in self.squads[old].foes if id != block.id)
        block.foes = tuple(sorted({foe.id for foe in foes}))
        for foe in foes:
            foe.foes = tuple(sorted({*foe.foes, block.id}))

    def copy(self) -> "Field":
        """A field of its own to try things on. It shares the dice and the log."""
        other = copy(self)
        other.squads = [copy(block) for block in self.squads]
        other.held, other.holders = dict(self.held), dict(self.holders)
        other._sort_sides()
        return other

    def known_to(self, role: Role) -> "Field":
        """The field without the enemy's secret gear, to look at. Without any, it is this one.

        It shares the side's own squads with this one, and so shows what happens to them.
        """
        listed, enemy = self.plan.squads, enemy_of(role)
        if enemy not in self.plan.sides_with_secrets:
            return self
        known = copy(self)
        known._sides = {role: self.side(role), enemy: list(map(self._as_shown, self.side(enemy)))}
        known.squads = known.side("attacker") + known.side("defender")
        for block in known.side(enemy):
            # A secret can lie behind a squad's own prayer, or behind a friend's spell.
            if block.boosts and (
                block.troop is not listed[block.id].troop
                or any(each.kind == "spell" for each in block.boosts)
            ):
                boosts = (known.boost_called(block, each.kind, each.id) for each in block.boosts)
                block.set_boosts(*filter(None, boosts))
        return known

    def _as_shown(self, whole: Block) -> Block:
        listed = self.plan.squads[whole.id]
        has_traces = whole.boosts or whole.spent_mana or whole.life_before != whole.life
        if listed.shown is whole.troop and not has_traces:
            return whole
        block = whole.__copy__()
        if listed.shown is not whole.troop:
            block.troop, block.price = listed.shown, listed.shown_price
            block.values = listed.shown.values
            block.wounds = min(block.wounds, block.troop.lp - 1)
            block.blows_left = min(block.blows_left, block.troop.blows(block.fighting))
        block.spent_mana, block.life_before = 0, block.life
        return block
