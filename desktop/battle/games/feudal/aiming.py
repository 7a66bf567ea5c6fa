"""From a place on the table to the order that it means for the chosen squad."""

from dataclasses import replace
from math import dist

from desktop.battle.games.feudal.field_view import Spot
from desktop.battle.games.feudal.selection import ANY_PACE, Aim, Selection, subject_of
from rulesets.games.feudal.field.actions import Action, Deploy, Move, Teleport
from rulesets.games.feudal.field.checking import allowed, why_not
from rulesets.games.feudal.field.geometry import CONTACT, SLACK, Point, gap, rounded
from rulesets.games.feudal.field.marching import BARRED, destination, why_not_set_off
from rulesets.games.feudal.field.movement import free_place, furthest, reach
from rulesets.games.feudal.field.offers import Offer, Target
from rulesets.games.feudal.field.state import Block, Field
from rulesets.language import _, format_number

#: In units. A drag that ends so little beyond a ring stays at that ring's pace.
_SNAP = 1


def paces_of(field: Field, block: Block, offer: Offer) -> list[str]:
    """The paces that the offer leaves to choose from, slowest first."""
    if not isinstance(offer.action, Move) or not offer.needs_point:
        return []
    if offer.action.pace != ANY_PACE:
        return [offer.action.pace]
    return [pace for pace in field.plan.paces if not why_not_set_off(field, block, pace)]


def target_at(selection: Selection, spot: Spot, *, of_any_offer: bool) -> Target | None:
    """The possible target that is there. Other offers than the chosen one may supply it."""
    field, offer, block = selection.field, selection.offer, selection.block
    if field is None or offer is None or block is None or spot.squad == block.id:
        return None
    is_enemy = spot.squad is not None and field.squads[spot.squad].role != block.role
    others = selection.offers if of_any_offer or is_enemy else ()
    piece = field.piece_at(*spot.point) if spot.squad is None else None
    for each in (offer, *others):
        for target in () if each.needs_point or each.reason else each.targets:
            there = subject_of(target.action), vars(target.action).get("piece")
            if there == (spot.squad, piece) and not target.reason:
                return target
    return None


def aim_at_target(field: Field, target: Target) -> Aim:
    if isinstance(action := target.action, Move):
        return Aim(action, destination(field, action), _("Charge"))
    return Aim(action, None, "")


def aim_at_point(selection: Selection, point: Point) -> Aim | None:
    """Where the chosen order takes the squad if its middle is to be at the point."""
    field, offer, block = selection.field, selection.offer, selection.block
    if field is None or block is None or offer is None or offer.reason or not offer.needs_point:
        return None
    action: Action = selection.target.action if selection.target else offer.action
    if isinstance(action, Move):
        return _march(field, block, paces_of(field, block, offer), point)
    if isinstance(action, Deploy):
        first, last = field.plan.zones[block.role]
        x = min(max(point[0], block.width / 2), field.plan.width - block.width / 2)
        point = x, min(max(point[1], first + block.depth / 2), last - block.depth / 2)
        free = free_place(field, block, point, 4 * _SNAP)
        point = free if free and allowed(field, Deploy(block.id, free)) else point
    if isinstance(action, Deploy | Teleport):
        action = replace(action, to=rounded(point))
    cause = why_not(field, action)
    return Aim(action, point, cause or "", cause is None)


def aim_at_drag(selection: Selection, spot: Spot, middle: Point) -> Aim | None:
    """What dropping the chosen squad there would order. On an enemy it charges, or stays."""
    field, block = selection.field, selection.block
    if field is None or block is None:
        return None
    if target := target_at(selection, spot, of_any_offer=True):
        return aim_at_target(field, target)
    aim = aim_at_point(selection, middle)
    other = block if spot.squad is None else field.squads[spot.squad]
    is_on_enemy = other.role != block.role
    if aim and is_on_enemy and isinstance(aim.action, Move) and aim.action.target is None:
        text = _("A charge cannot reach them. To go nearer, drop the squad on free ground.")
        if (cause := why_not(field, Move(block.id, "walk", target=other.id))) == _(BARRED):
            text = cause
        return replace(aim, text=text, is_possible=False)
    return aim


def _march(field: Field, block: Block, paces: list[str], point: Point) -> Aim:
    def slowest(far: float) -> str:
        return next((pace for pace in paces if far <= reach(field, block, pace)), paces[-1])

    pace = slowest(dist(block.place, point) - _SNAP)
    to = furthest(field, block, pace, point)
    if to and (slower := slowest(dist(block.place, to) - SLACK)) != pace:  # something is in the way
        pace, to = slower, furthest(field, block, slower, point)
    if to is None:
        action = Move(block.id, pace, rounded(point))
        return Aim(action, point, why_not(field, action) or _("It cannot go that way."), False)
    far = format_number(dist(block.place, to), 1)
    foe = next((each.id for each in field.enemies(block) if gap(block, each, to) <= CONTACT), None)
    if foe is None and dist(block.place, to) < _SNAP / 2 <= dist(to, point):
        # A squad that is hemmed in would give up its move for nothing.
        return Aim(Move(block.id, pace, to), to, _("It cannot go that way."), False)
    text = f"{field.plan.paces[pace].name} · {far}" if foe is None else _("Charge")
    return Aim(Move(block.id, pace, to, foe), to, text)
