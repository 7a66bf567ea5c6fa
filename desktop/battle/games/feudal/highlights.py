"""The marks on the field: for the chosen squad, and for what has just happened."""

from collections import Counter
from collections.abc import Iterator

from desktop.battle.games.feudal.aiming import paces_of
from desktop.battle.games.feudal.pointing import handle_of
from desktop.battle.games.feudal.selection import Selection, subject_of
from desktop.battle.games.feudal.words import describe_outlook
from desktop.painter.field.marks import RED, VIOLET, WHITE, YELLOW, Arrow, Mark, Note, Outline, Ring
from desktop.painter.field.scene import Box
from desktop.painter.field.staging import box_of
from rulesets.games.feudal.field.actions import (
    Action,
    AddPiece,
    Attack,
    Cast,
    Move,
    Shoot,
    Teleport,
)
from rulesets.games.feudal.field.movement import reach
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.field.strikes import range_of
from rulesets.language import _, format_number

_FAINT = "#c0ffffff"
#: Less promising targets show their figures when they are pointed at.
_MOST_NOTES = 5


def ground_marks(selection: Selection) -> list[Mark]:
    """The rings of the chosen squad's paces and ranges."""
    field, chosen, offer = selection.field, selection.block, selection.offer
    if field is None or chosen is None or not chosen.models:
        return []
    block, rings = field.body(chosen), list[Mark]()
    upwards = block.role == "attacker"
    paces = paces_of(field, block, offer) if offer else []
    if block.role != field.active and not block.foes:  # how far it can charge
        far, title = reach(field, block, "walk"), _("Charge")
        rings.append(Ring(box_of(block), far, f"{title} {format_number(far)}", upwards=upwards))
    for pace in reversed(paces):
        far, title = reach(field, block, pace), str(field.plan.paces[pace].name)
        rings.append(Ring(box_of(block), far, f"{title} {format_number(far)}", upwards=upwards))
    return [*rings, *_ranges(field, chosen, box_of(block), selection)]


def frame_marks(selection: Selection) -> list[Mark]:
    """The frames around the squads that have orders left, and around the chosen one."""
    field, block = selection.field, selection.block
    if field is None:
        return []
    waiting = selection.ready if field.phase != "deployment" else ()
    bodies = dict.fromkeys(field.body(field.squads[id]) for id in waiting)
    marks: list[Mark] = [Outline(box_of(each), YELLOW, 3) for each in bodies]
    return (
        [*marks, Outline(box_of(field.body(block)), WHITE, 5)] if block and block.models else marks
    )


def _ranges(field: Field, block: Block, box: Box, selection: Selection) -> Iterator[Mark]:
    upwards, action = block.role == "attacker", selection.offer and selection.offer.action
    lean = 1 if box.x < field.plan.width / 2 else -1
    if (weapon := block.troop.weapon) and field.phase not in ("melee", "spells", "rally"):
        title = _("Range {range}").format(range=format_number(weapon.range))
        yield Ring(box, weapon.range, title, RED, True, upwards, lean)
        if weapon.least_range:
            yield Ring(box, weapon.least_range, "", RED, dashed=True)
    for spell in block.troop.spells:
        is_chosen = isinstance(action, Cast) and action.spell == spell.id
        is_chosen |= isinstance(action, Teleport) and spell.kind == "teleport"
        if is_chosen or (spell.kind == "attack" and field.phase in ("deployment", "movement")):
            far = range_of(field, spell)
            title = f"{spell.name} {format_number(far)}"
            yield Ring(box, far, title, VIOLET, True, upwards, lean)


def target_marks(selection: Selection) -> list[Mark]:
    """The chosen squad's targets, with what they can expect to lose."""
    field, block = selection.field, selection.block
    if field is None:
        return []
    marks: list[Mark] = []
    targets = selection.targets
    if selection.offer and isinstance(selection.offer.action, Move) and not targets:
        charges = (o for o in selection.offers if isinstance(o.action, Move) and not o.reason)
        targets = [target for offer in charges for target in offer.targets if not target.reason]
    for rank, target in enumerate(targets):
        if target.reason or block is None or (there := _place_of(field, target.action)) is None:
            continue
        box, is_oval = there
        marks.append(Outline(box, _colour_for(field, block, target.action), 2, is_oval))
        if rank < _MOST_NOTES and (text := describe_outlook(selection.preview(target.action))):
            is_charge = isinstance(target.action, Move)  # or it would pass for a volley
            marks.append(Note(box.middle, f"{_('Charge')} · {text}" if is_charge else text))
    return marks


def _colour_for(field: Field, block: Block, action: Action) -> str:
    id = subject_of(action)
    return VIOLET if id is not None and field.squads[id].role == block.role else RED


def _place_of(field: Field, action: Action) -> tuple[Box, bool] | None:
    """The squad or the piece of terrain that an action is aimed at, and whether it is terrain."""
    if (id := subject_of(action)) is not None:
        return box_of(field.body(field.squads[id])), False
    piece = vars(action).get("piece")
    return (box_of(field.pieces[piece]), True) if isinstance(piece, int) else None


def aim_marks(selection: Selection) -> list[Mark]:
    """What the order would do that the mouse or the keys point at."""
    field, block, aim, action = selection.field, selection.block, selection.aim, selection.action
    if field and selection.piece is not None:
        piece = action.piece if isinstance(action, AddPiece) else field.pieces[selection.piece]
        return [
            Outline(box_of(piece), oval=True),
            Outline(Box(*handle_of(piece), 0.3, 0.3), width=5),
        ]
    if field is None or block is None:
        return []
    start = box_of(field.body(block))
    outlook = describe_outlook(selection.preview(action), with_losses=True)
    if aim and aim.to:
        mover = field.squads[aim.action.passenger] if isinstance(aim.action, Teleport) else block
        box, colour = box_of(mover).at(aim.to), WHITE if aim.is_possible else RED
        marks: list[Mark] = [
            Arrow(mover.place, box.edge_toward(mover.place), colour),
            Outline(box, colour),
        ]
        if (weapon := mover.troop.weapon) and vars(aim.action).get("pace", "creep") == "creep":
            marks.append(Ring(box, weapon.range, "", RED, dashed=True))
        if text := " · ".join(filter(None, (aim.text, outlook))):
            marks.append(Note((box.x, box.y - box.depth / 2), text, colour, rise=22))
        return marks
    if action and (there := _place_of(field, action)):
        box, is_oval = there
        colour = _colour_for(field, block, action)
        marks = [Arrow.between(start, box, colour, dashed=True), Outline(box, colour, 4, is_oval)]
        text = outlook or (selection.title_of(action) if colour == VIOLET else "")
        return [*marks, Note(box.middle, text, colour)] if text else marks
    return []


class Trail:
    """The moves, attacks and losses since the player's last order."""

    def __init__(self) -> None:
        self.arrows: list[Mark] = []
        #: Without those who fled.
        self._losses: Counter[int] = Counter()
        self._fled: Counter[int] = Counter()
        self._wounded: set[int] = set()
        self._attacked: set[int] = set()

    def clear(self) -> None:
        self.arrows, self._losses, self._wounded = [], Counter(), set()
        self._attacked, self._fled = set(), Counter()

    def add(self, before: Field, after: Field, action: Action | None) -> None:
        for old, new in zip(before.squads, after.squads, strict=True):
            if old.place != new.place and new.inside is None and before.phase != "deployment":
                self.arrows.append(Arrow(old.place, box_of(new).edge_toward(old.place), _FAINT))
            self._fled[new.id] += new.fled - old.fled
            self._losses[new.id] += old.models + old.fled - new.models - new.fled
            self._wounded |= {new.id} if new.life < old.life else set()
        is_attack = isinstance(action, Shoot | Attack | Cast) and before.phase != "rally"
        if action and is_attack and (target := subject_of(action)) is not None:
            self._attacked.add(target)
        if isinstance(action, Shoot | Cast) and (there := _place_of(before, action)):
            start = box_of(before.body(before.squads[action.squad]))
            colour = VIOLET if isinstance(action, Cast) else RED
            self.arrows.append(Arrow.between(start, there[0], colour, dashed=True))

    def notes(self, field: Field) -> Iterator[Mark]:
        for id, lost in self._losses.items():
            block = field.squads[id]
            corner = block.x + block.width / 2, block.y - block.depth / 2
            sign, fled = "\N{MINUS SIGN}" if lost > 0 else "+", self._fled[id]
            counts = [sign + format_number(abs(lost))] if lost else []
            counts += [_("{count} fled").format(count=format_number(fled))] if fled else []
            if counts and not block.models:
                name = block.title[:20]
                text = f"{name}: {', '.join(counts)}" if fled else f"† {name}"
                yield Note(block.place, text, RED)
            elif counts:
                yield Note(corner, ", ".join(counts), RED if lost > 0 or fled else WHITE)
            elif id in self._wounded:
                yield Note((block.x, corner[1]), _("wounded"), RED)
            elif id in self._attacked:
                yield Note((block.x, corner[1]), _("unharmed"))
