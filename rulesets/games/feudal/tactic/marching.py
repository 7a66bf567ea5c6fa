"""The movement phase: who shoots, who charges, and who takes the ground."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rulesets.games.feudal.field.actions import Action, Manoeuvre, Move
from rulesets.games.feudal.field.checking import allowed
from rulesets.games.feudal.field.geometry import CONTACT, Point, gap, heading_to
from rulesets.games.feudal.field.movement import approach, is_pinned, reach
from rulesets.games.feudal.field.state import Block, Boosted, Field
from rulesets.games.feudal.field.victory import is_lone_hero
from rulesets.games.feudal.tactic.aims import (
    SUPPORT,
    Aim,
    abreast,
    behind_the_line,
    best_ground,
    on_the_way,
)
from rulesets.games.feudal.tactic.appraisal import Appraisal, points_of, shoots_flame
from rulesets.games.feudal.tactic.danger import Danger
from rulesets.games.feudal.tactic.survey import Survey, firing_range, nearest_enemies
from rulesets.games.feudal.tactic.ways import (
    away_from,
    into_cover,
    is_burning,
    pace_for,
    place_against,
    step_toward,
    turns_to,
)
from rulesets.games.feudal.troops import boost_values

#: Fire that destroys less than this share of the squad's own points in a turn is not worth waiting.
_FEEBLE = 0.015
#: The share of the friends nearby that a squad counts on to join its melee.
_HELPING = 0.5


class Prospect(NamedTuple):
    """What a round of melee with an enemy would gain, in points."""

    gain: float
    enemy: Block


class March:
    """One squad's choice of a move."""

    def __init__(self, field: Field, block: Block, survey: Survey) -> None:
        self.field, self.block, self.survey = field, block, survey
        self.appraisal, self.enemies = Appraisal(field), nearest_enemies(field, block)

    @cached_property
    def danger(self) -> Danger:
        return Danger(self.appraisal, self.block, self.enemies, self.survey)

    @cached_property
    def _heroes(self) -> list[Block]:
        return [] if self.block.troop.vehicle else self.field.within(self.block)

    @cached_property
    def _free_friends(self) -> list[Block]:
        """The other fighters that are not in melee."""
        others = (each for each in self.field.standing(self.block.role) if each is not self.block)
        return [each for each in others if not (each.foes or each.id in self.survey.fire)]

    def orders(self) -> Iterator[Action]:
        field, block = self.field, self.block
        if not self.enemies:
            return
        if block.foes:
            yield from self._break_off()
            return
        prospects = sorted(map(self._prospect, self.enemies), key=lambda each: -each.gain)
        fires = self._prefers_fire(prospects[0])
        if not fires and (charge := self._charge(prospects)):
            yield from charge
            return
        move = self._take_aim() if fires else self._advance(prospects)
        ends_in = field.piece_at(*move.to) if move and move.to else block.piece
        if ends_in == block.piece and is_burning(field, block, ends_in):
            move = self._leave_fire()
        if move:
            yield move

    def _prospect(self, enemy: Block) -> Prospect:
        field, block, survey = self.field, self.block, self.survey
        friends = sum(foe.models for foe in field.foes_of(enemy)) if enemy.foes else 0
        for friend in self._free_friends:
            if gap(friend, enemy) <= SUPPORT:
                friends += friend.models
        share = block.models / (block.models + _HELPING * friends)
        dealt, taken = self.appraisal.exchange(block, enemy, share=share)
        for hero in self._heroes:
            dealt += self.appraisal.exchange(hero, enemy).dealt
        if not dealt:
            return Prospect(-taken, enemy)
        if enemy.foes:  # its blows fall on somebody anyway
            taken /= 2
        silenced = 0 if enemy.foes else survey.fire.get(enemy.id, 0)
        return Prospect(dealt + silenced - taken * survey.caution, enemy)

    # In melee

    def _break_off(self) -> Iterator[Action]:
        """Leaves a melee with those whom it cannot hurt, or one that costs shooters dearly."""
        field, block = self.field, self.block
        foes = field.foes_of(block)
        exchanges = [self.appraisal.exchange(block, foe) for foe in foes]
        dealt, taken = max(each.dealt for each in exchanges), sum(each.taken for each in exchanges)
        if not is_pinned(field, block):
            others = [each for each in self.enemies if each.id not in block.foes]
            prospects = sorted(map(self._prospect, others), key=lambda each: -each.gain)
            if dealt < min(sum(map(points_of, foes)) / 8, points_of(block) * _FEEBLE):
                charge = self._charge(prospects)
                yield from charge or filter(None, [self._advance(prospects)])
            return
        # Whoever is left alone by the withdrawal must be in the sights of other shooters.
        is_covered = any(field.squads[id].role == block.role for id in self.survey.fire)
        if not (is_covered and firing_range(field, block) and taken > 2 * dealt):
            return
        for key, manoeuvre in field.rules.manoeuvres.items():
            if manoeuvre.leaves_melee and allowed(field, order := Manoeuvre(block.id, key)):
                goal = away_from(block, foes[0], reach(field, block, "walk"))
                if move := step_toward(field, block, "walk", goal):
                    yield from (order, move)
                return

    # Shooters and casters

    def _prefers_fire(self, best: Prospect) -> bool:
        block, survey = self.block, self.survey
        if block.id not in survey.fire or not firing_range(self.field, block):
            return False
        if block.troop.speed:
            return True
        fire = max(self.appraisal.volley(block, enemy) for enemy in self.enemies)
        if not survey.must_attack:
            fire = max(fire, survey.fire[block.id])
        dealt, taken = self.appraisal.exchange(block, best.enemy)
        return fire > max((dealt - taken) / 2, points_of(block) * _FEEBLE)

    def _take_aim(self) -> Move | None:
        """Gets into range, and then creeps: back from a charge, into cover, or onto the ground."""
        field, block = self.field, self.block
        most, nearest = firing_range(field, block), self.enemies[0]
        marks = [e for e in self.enemies if self.appraisal.volley(block, e, "walk")] or [nearest]
        far, creep = gap(block, marks[0]), reach(field, block, "creep")
        if far > most:
            goal, _far = place_against(field, block, marks[0])
            # Enemies who are coming anyway are awaited, so that the first volley is not lost.
            is_coming = marks[0].pace != "creep" and not marks[0].foes
            # The last stretch is crept in the turn of that volley.
            pace = "creep" if is_coming else pace_for(field, block, far - most - creep)
            return step_toward(field, block, pace, on_the_way(block, goal, far - most + 0.5))
        weapon = block.troop.weapon
        if weapon and weapon.steady and far >= weapon.least_range:
            return None
        is_wading = bool(field.terrain_of(block).wading)
        danger = reach(field, nearest, "run") + reach(field, nearest, "walk") + creep
        fears = not nearest.foes and nearest.id not in self.survey.fire
        is_pressed = fears and nearest.pace != "creep" and gap(block, nearest) <= danger
        if (is_wading or is_pressed) and far + creep <= most:
            is_covered = field.terrain_of(block).save and not is_burning(field, block, block.piece)
            back = away_from(block, nearest, creep)
            return None if is_covered else step_toward(field, block, "creep", back)
        if not is_pressed and (
            aim := best_ground(field, block, self.survey, self.enemies[0], "creep")
        ):
            return self._go(aim, "creep")
        cover = None if shoots_flame(block) else into_cover(field, block, creep)
        if cover and gap(block, marks[0], cover) <= most:
            return step_toward(field, block, "creep", cover)
        return None

    # Fighters

    def _charge(self, prospects: list[Prospect]) -> list[Action]:
        """The best charge that gains anything, with the manoeuvre that it needs or gains by."""
        field, block = self.field, self.block
        for gain, enemy in prospects:
            if gain <= 0:
                break
            far = gap(block, enemy) - CONTACT
            for pace in ("creep", "walk"):
                to = far <= reach(field, block, pace) and approach(field, block, pace, enemy)
                if to and gain > self._cost_of_charging(enemy, to):
                    return [*self._for_the_charge(enemy), Move(block.id, pace, to)]
            for key, manoeuvre in field.rules.manoeuvres.items():
                if manoeuvre.further <= 0 or far > reach(field, block, "walk") + manoeuvre.further:
                    continue
                boost, order = boost_values(manoeuvre.boost), Manoeuvre(block.id, key)
                is_urgent = (
                    enemy.foes or enemy.id in self.survey.fire or self.survey.rounds_left < 3
                )
                is_worth = is_urgent and gain + 2 * self.appraisal.boost(block, boost, enemy) > 0
                if is_worth and allowed(field, order):
                    tried = field.copy()
                    hurried = tried.squads[block.id]
                    hurried.set_boosts(*block.boosts, Boosted("manoeuvre", key, boost))
                    to = approach(tried, hurried, "walk", tried.squads[enemy.id])
                    if to and gain > self._cost_of_charging(enemy, to):
                        return [order, Move(block.id, "walk", to)]
        return []

    def _cost_of_charging(self, enemy: Block, to: Point) -> float:
        """What other enemies do to a squad that charges, more than to one that stays."""
        block, danger = self.block, self.danger
        touched = [e for e in self.enemies if e is not enemy and gap(block, e, to) <= CONTACT]
        struck = sum(self.appraisal.exchange(block, e).taken / (1 + len(e.foes)) for e in touched)
        exposed = danger.of_charges(to, "run", [enemy, *touched])
        return struck + exposed - danger.of_charges(block.place, "creep")

    def _for_the_charge(self, enemy: Block) -> list[Action]:
        """A manoeuvre that makes the squad stronger in this melee, if it masters one."""
        field, block = self.field, self.block
        for key, manoeuvre in field.rules.manoeuvres.items():
            boost = boost_values(manoeuvre.boost)
            is_plain = manoeuvre.further >= 0 and not manoeuvre.leaves_melee
            helps = is_plain and self.appraisal.boost(block, boost, enemy) > 0
            if helps and allowed(field, order := Manoeuvre(block.id, key)):
                return [order]
        return []

    def _advance(self, prospects: list[Prospect]) -> Move | None:
        field, block = self.field, self.block
        serves = any(spell.kind != "attack" for spell in block.troop.spells)
        if (serves or is_lone_hero(block)) and (aim := behind_the_line(field, block)):
            return self._go(aim)
        ground = best_ground(field, block, self.survey, self.enemies[0], "run")
        aim = None if self.survey.must_fight else ground
        for prospect in prospects:
            aim = self._attack(prospect, aim.gain if aim else 0) or aim
        aim = aim or ground
        if aim is None:
            aim = abreast(field, block)
            cover = into_cover(field, block, reach(field, block, "creep"))
            return self._go(aim) if aim else cover and step_toward(field, block, "creep", cover)
        # Riders wait for the foot, unless they are after shooters or ground.
        waits = block.troop.mounted and aim.objective is None and field.round == 1
        waits = waits and not any(each.id in self.survey.fire for each in self.enemies)
        return self._go(aim, "walk" if waits else "run")

    def _attack(self, prospect: Prospect, to_beat: float) -> Aim | None:
        field, block, (gain, enemy) = self.field, self.block, prospect
        # Shooters may creep back, and the charge must still reach them.
        slip = reach(field, enemy, "creep") if enemy.id in self.survey.fire else 0

        def aim(goal: Point, way: float) -> Aim:
            far = max(way + slip - reach(field, block, "walk"), 1)
            turns = turns_to(field, block, far)
            rounds = min(self.survey.rounds_left - turns, 3) / (1 + turns + far / 24)
            return Aim(max(gain, 0) * rounds, goal, far)

        if aim(enemy.place, gap(block, enemy)).gain <= to_beat:
            return None
        found = aim(*place_against(field, block, enemy))
        return found if found.gain > to_beat else None

    def _go(self, aim: Aim, fastest: str = "run") -> Move | None:
        field, block = self.field, self.block
        if aim.objective is not None:
            self.survey.sent[aim.objective] += block.life
        if aim.far <= 0:
            return None
        pace, goal = self.danger.wisest_step(aim, pace_for(field, block, aim.far, fastest))
        return step_toward(field, block, pace, goal)

    def _leave_fire(self) -> Move | None:
        field, block = self.field, self.block
        piece = field.pieces[block.piece]
        heading, _far = heading_to((piece.x, piece.y), block.place)
        far = (piece.crossing(block.place, heading) or (0, 0))[1] + 0.5
        goal = block.x + heading[0] * far, block.y + heading[1] * far
        return step_toward(field, block, pace_for(field, block, far), goal)
