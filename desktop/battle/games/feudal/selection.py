"""The chosen squad, order, target and place, which the field and the panes share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import inf

from PySide6.QtCore import QObject, Signal

from rulesets.battle.state import Role
from rulesets.games.feudal.field.actions import Action, Attack, Cast, Move, React, Shoot
from rulesets.games.feudal.field.checking import allowed
from rulesets.games.feudal.field.geometry import Point, gap
from rulesets.games.feudal.field.offers import Offer, Target, can_act, offers
from rulesets.games.feudal.field.previews import Preview, preview
from rulesets.games.feudal.field.state import Block, Field
from rulesets.language import _, pgettext

#: The pace of a move that takes the slowest one that gets there.
ANY_PACE = ""


@dataclass(frozen=True)
class Aim:
    """Where the mouse or the arrow keys would send the squad."""

    action: Action
    #: Where the squad would stand. `None` if it stays.
    to: Point | None
    text: str
    is_possible: bool = True


def subject_of(action: Action) -> int | None:
    """The id of the other squad that an action names."""
    named = (vars(action).get(key) for key in ("target", "host", "vehicle", "passenger"))
    return next((id for id in named if id is not None), None)


def _awaits_orders(field: Field, block: Block) -> bool:
    """Whether the phase waits for the squad. It does not for a hero who marches along."""
    marches_along = field.phase == "movement" and block.inside is not None
    return can_act(field, block) and (not marches_along or field.is_carried(block))


def _after(id: int | None, ids: Sequence[int], step: int = 1) -> int | None:
    """The next of the ids, or with -1 the previous one. After the last comes the first."""
    ids = ids[::step]
    later = (each for each in ids if id is None or (each - id) * step > 0)
    return next(later, ids[0] if ids else None)


class Selection(QObject):
    changed = Signal()
    #: Only the target or the aim differs.
    aimed = Signal()
    #: The title of an undo step, and its actions.
    ordered = Signal(str, object)
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.field: Field | None = None
        #: Whether a person gives the orders now.
        self.may_command = False
        #: The ids of the squads that have something left to do.
        self.ready: Sequence[int] = ()
        self.block: Block | None = None
        self.offers: Sequence[Offer] = ()
        self.offer: Offer | None = None
        #: The offer's, the most promising first. The impossible ones follow, the nearest first.
        self.targets: Sequence[Target] = ()
        self.target: Target | None = None
        self.aim: Aim | None = None
        #: The index of a piece of terrain, which is chosen in place of a squad.
        self.piece: int | None = None
        self._previews: dict[Action, Preview] = {}
        #: The phase that was last followed, and whose it is.
        self._phase: tuple[str, Role] | None = None

    def follow(self, field: Field | None, *, may_command: bool) -> None:
        """Shows another state. The chosen squad stays while it has orders to give."""
        kept = self.block.id if self.block else None
        self.field, self.may_command, self._previews = field, may_command, {}
        squads = field.living(field.active) if field and may_command else ()
        self.ready = [block.id for block in squads if field and _awaits_orders(field, block)]
        phase = (field.phase, field.active) if field else None
        is_same_phase, self._phase = phase == self._phase, phase
        if field and is_same_phase and self.piece is not None and self.piece < len(field.pieces):
            self.choose_piece(self.piece)
        elif is_same_phase and kept in self.ready and not self._has_moved(kept):
            self.choose(kept)
        else:
            # A squad in melee could only withdraw, which a hasty Return must not order.
            free = [id for id in self._waiting if not self._is_held(id)]
            self.choose(_after(kept if is_same_phase else None, free or self._waiting))

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Chooses the same squad, order and target again after a change to the field."""
        block, offer, target = self.block, self.offer, self.target
        yield
        self.choose(block.id if block else None)
        if same := next((o for o in self.offers if offer and o.title == offer.title), None):
            self.choose_offer(same)
        aimed = (each for each in self.targets if target and each.action == target.action)
        self.choose_target(next(aimed, self.target))

    def _has_moved(self, id: int | None) -> bool:
        field = self.field
        if field is None or id is None or field.phase != "movement":
            return False
        return "moved" in field.squads[id].done or field.squads[id].inside is not None

    def _is_held(self, id: int) -> bool:
        return bool(self.field and self.field.phase == "movement" and self.field.squads[id].foes)

    @property
    def _waiting(self) -> Sequence[int]:
        return [id for id in self.ready if not self._has_moved(id)] or self.ready

    def choose_next(self, step: int = 1) -> None:
        self.choose(_after(self.block.id if self.block else None, self._waiting, step))

    def choose(self, id: int | None) -> None:
        field = self.field
        self.block, self.piece = field.squads[id] if field and id is not None else None, None
        self.offers = self._offers_for(field, self.block) if field and self.block else ()
        possible = (o for o in self.offers if not (o.reason or isinstance(o.action, React)))
        self.choose_offer(next(possible, None))

    def _offers_for(self, field: Field, block: Block) -> list[Offer]:
        is_computers = field.plan.forces[block.role].side.computer and field.has_positions
        if is_computers or not self.may_command or not block.models:
            return []
        found = offers(field, block)
        moves = [o for o in found if isinstance(o.action, Move) and o.needs_point and not o.reason]
        if len(moves) > 1:
            hint = _("At the slowest pace that gets there. Slow squads are harder to hit.")
            anyhow = Move(block.id, ANY_PACE)
            found.insert(
                0, replace(moves[0], title=pgettext("a squad", "Move"), action=anyhow, hint=hint)
            )
        return sorted(found, key=lambda offer: offer.reason is not None)

    def choose_piece(self, piece: int) -> None:
        self.block, self.piece, self.offers = None, piece, ()
        self.choose_offer(None)

    def choose_offer(self, offer: Offer | None) -> None:
        self.offer, self.aim = offer, None
        self.targets = sorted(offer.targets, key=self._rank) if offer else ()
        self.target = next(filter(self._suggests_itself, self.targets), None)
        self.changed.emit()

    def _suggests_itself(self, target: Target) -> bool:
        """A hasty Return must not set fire to a wood in which no enemy stands."""
        field, block, piece = self.field, self.block, vars(target.action).get("piece")
        if target.reason or field is None or block is None:
            return False
        return piece is None or any(each.piece == piece for each in field.enemies(block))

    def _rank(self, target: Target) -> tuple[bool, float]:
        if target.reason:
            field, block, id = self.field, self.block, subject_of(target.action)
            return True, gap(block, field.squads[id]) if field and block and id is not None else inf
        shown = self.preview(target.action)
        points = shown.kills * shown.blows[0].target.price if shown and shown.blows else 0
        field, action = self.field, target.action
        if (
            field
            and field.phase == "rally"
            and isinstance(action, Cast)
            and action.target is not None
        ):
            helped, spell = (
                field.squads[action.target],
                field.squads[action.squad].spell(action.spell),
            )
            # Healing saves one model, and support strengthens them all.
            points = helped.price * (helped.models if spell and spell.kind == "support" else 1)
        return False, -points

    def choose_target(self, target: Target | None) -> None:
        if target is not self.target:
            self.target = target
            self.aimed.emit()

    def take_aim(self, aim: Aim | None) -> None:
        if aim != self.aim:
            self.aim = aim
            self.aimed.emit()

    @property
    def action(self) -> Action | None:
        """What would be ordered now."""
        if self.aim:
            return self.aim.action if self.aim.is_possible else None
        if self.offer is None or self.offer.reason or self.offer.needs_point:
            return None
        if self.offer.targets:
            return self.target.action if self.target and not self.target.reason else None
        return self.offer.action

    def preview(self, action: Action | None) -> Preview | None:
        """What an attack or a charge is likely to do."""
        if self.field is None or not isinstance(action, Shoot | Attack | Cast | Move):
            return None
        if isinstance(action, Move) and action.target is None:
            return None
        if action not in self._previews and allowed(self.field, action):
            self._previews[action] = preview(self.field, action)
        return self._previews.get(action)

    def title_of(self, action: Action) -> str:
        """The title of the offer that has this among its targets, or else of the chosen one."""
        offers = (o for o in self.offers if any(each.action == action for each in o.targets))
        offer = next(offers, self.offer)
        return offer.title if offer else ""

    def give(self, action: Action | None = None) -> None:
        """Gives that order, or the chosen one."""
        if (action := action or self.action) and self.block:
            self.ordered.emit(f"{self.block.title}: {self.title_of(action)}", (action,))
        elif self.aim:
            self.refused.emit(self.aim.text)
