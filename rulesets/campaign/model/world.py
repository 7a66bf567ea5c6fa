"""A campaign at one moment: to be read as a `World`, and changed by an order as a `WorldDraft`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from rulesets.army.model.roster import Squad
from rulesets.atlas.model.map import Map, Province
from rulesets.atlas.model.register import Register
from rulesets.campaign.model.chronicle import ChronicleEntry
from rulesets.campaign.model.game import Phase
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import Force, Player, Question, Seat, State, Tally, joined
from rulesets.dice.seeded import SeededDice
from rulesets.language import _, format_list, format_number
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER

S = TypeVar("S", bound=State)


class World(Generic[S]):
    """The truth, or all that one player knows of it. Who owns what is read from the state."""

    def __init__(self, book: Rulebook, map: Map, state: S) -> None:
        self.book = book
        self.ruleset = book.ruleset
        self.map = map
        self.state = state

    @property
    def phase(self) -> Phase:
        return next(phase for phase in self.book.game.phases() if phase.id == self.state.phase)

    @property
    def acting(self) -> tuple[Player, ...]:
        """The players who may give orders now."""
        acts, waiting = self.phase.acts, () if self.state.ending else self.state.waiting
        return waiting if acts == "together" else waiting[:1] if acts == "in_turn" else ()

    def name(self, player: Player | None) -> str:
        owner = None if player is None else self.map.owners.get(player)
        return owner.name if owner else _("Neutral")

    def place(self, province: int | None) -> str:
        heir = self.heir(province)
        return _("a vanished province") if heir is None else self.map.provinces[heir].title

    def heir(self, province: int | None) -> int | None:
        """The province that stands for this one since the map was edited."""
        return None if province is None else self.map.successor(province)

    def seat(self, player: Player | None) -> Seat:
        if player is None or player not in self.state.seats:
            raise Refusal(_("There is no such player in this campaign."))
        return self.state.seats[player]

    def require(self, province: int, *, land: bool = False) -> None:
        if province not in self.map.provinces:
            raise Refusal(_("There is no such province on the map."))
        if land and self.is_sea(province):
            raise Refusal(_("{province} is a sea zone.").format(province=self.place(province)))

    def require_own(self, province: int, player: Player) -> None:
        self.require(province)
        if self.owner(province) != player:
            message = _("{player} does not rule {province}.")
            raise Refusal(message.format(player=self.name(player), province=self.place(province)))

    def is_sea(self, province: int) -> bool:
        return self.map.provinces[province].kind == "sea"

    def owner(self, province: int) -> Player | None:
        return self.state.owners.get(province)

    def lands(self, player: Player) -> list[int]:
        return [province for province, owner in self.state.owners.items() if owner == player]

    def realms(self) -> dict[Player, list[int]]:
        lands: dict[Player, list[int]] = {player: [] for player in self.state.seats}
        for province, owner in self.state.owners.items():
            lands[owner].append(province)
        return lands

    def number(self, province: int, field: str) -> int:
        value = self.map.provinces[province].fields.get(field, 0)
        return max(0, value) if isinstance(value, int) else 0

    def forces(self, province: int) -> tuple[Force, ...]:
        return self.state.forces.get(province, ())

    def all_forces(self) -> Iterator[tuple[int, Force]]:
        for province, forces in self.state.forces.items():
            for force in forces:
                yield province, force

    def loose(self, province: int, owner: Player | None) -> Force:
        """The owner's loose units there, as a force. It has no squads if there are none."""
        own = (f for f in self.forces(province) if f.owner == owner and f.duty == "loose")
        return next(own, None) or Force(owner=owner)

    def find(self, key: str) -> tuple[int, Force]:
        place = key.partition("/")[0]
        province = int(place) if place.isdecimal() and len(place) < 12 else -1
        for force in self.forces(province):
            if force.key(province) == key:
                return province, force
        raise Refusal(_("This force is no longer there."))

    def find_own(self, key: str, player: Player) -> tuple[int, Force]:
        if key.split("/")[1:2] != [str(player)]:
            raise Refusal(
                _("{player} does not command this force.").format(player=self.name(player))
            )
        return self.find(key)

    def amounts(self, stock: Tally) -> str:
        """The stock in words: `12 Gold and 2 Fire mana`."""
        titles = self.book.resources
        named = [f"{format_number(n)} {titles.get(key, key)}" for key, n in stock.items() if n]
        return format_list(named) or _("nothing")


class WorldDraft(World[S]):
    """A world that an order changes. It is thrown away if the order is refused."""

    def __init__(self, book: Rulebook, map: Map, state: S, seed: int) -> None:
        super().__init__(book, map, state)
        self._seed = seed
        self.entries: list[ChronicleEntry] = []
        #: How many of the entries belong to the round that this order ended.
        self.closed_at: int | None = None
        #: The game master is overriding the rules.
        self.overriding = False

    def change(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def enter(self, table: str, key: Any, value: Any) -> None:
        """Sets a key in one of the state's mappings. `None` takes the key out."""
        entries: Mapping[Any, Any] = getattr(self.state, table)
        if isinstance(entries, Register):
            entries = entries.changed({}, [key]) if value is None else entries.changed({key: value})
        else:
            entries = {**entries, key: value}
            if value is None:
                del entries[key]
        self.change(**{table: entries})

    def dice(self, *labels: str | int) -> SeededDice:
        """Dice for one purpose. They fall the same whatever else is ordered in this round."""
        return SeededDice(self._seed, self.state.round, *labels)

    def record(self, kind: str, seen_by: Iterable[Player | None] | None, **facts: Any) -> None:
        """Adds an entry to the chronicle, for the players in `seen_by`, or for all if `None`."""
        readers = None if seen_by is None else tuple(sorted({p for p in seen_by if p is not None}))
        phase, override = self.state.phase, self.overriding
        self.entries.append(
            ChronicleEntry(kind=kind, phase=phase, seen_by=readers, override=override, **facts)
        )

    def tell(self, player: Player | None, kind: str, **facts: Any) -> None:
        """Records what concerns one player alone."""
        self.record(kind, [player], player=player, **facts)

    def ask(self, question: Question) -> None:
        self.change(questions=(*self.state.questions, question))

    def next_round(self) -> None:
        self.closed_at = len(self.entries)
        self.change(round=self.state.round + 1)

    def put_province(self, province: Province) -> None:
        self.map = self.map.but(provinces=self.map.provinces.changed({province.id: province}))

    def change_seat(self, player: Player, **changes: Any) -> None:
        self.enter("seats", player, self.seat(player).but(**changes))

    def earn(self, player: Player, amounts: Tally) -> Tally:
        """Adds to a stock, and returns what really changed: a loss takes no more than there is."""
        before = self.seat(player).stock
        after = {
            key: min(LARGEST_NUMBER, max(0, before.get(key, 0) + amount))
            for key, amount in amounts.items()
        }
        self.change_seat(player, stock={**before, **after})
        return {k: n - before.get(k, 0) for k, n in after.items() if n != before.get(k, 0)}

    def pay(self, player: Player, cost: Tally) -> None:
        stock = self.seat(player).stock
        if any(amount > stock.get(key, 0) for key, amount in cost.items()):
            held = self.amounts({key: stock.get(key, 0) for key in cost})
            message = _("This costs {cost}, but {player} has {stock}.")
            raise Refusal(
                message.format(cost=self.amounts(cost), player=self.name(player), stock=held)
            )
        self.earn(player, {key: -amount for key, amount in cost.items()})

    def new_force_id(self, player: Player | None) -> int:
        if player is None:
            return 1
        self.change_seat(player, forces_raised=self.seat(player).forces_raised + 1)
        return self.seat(player).forces_raised

    def station(self, province: int, forces: Iterable[Force]) -> None:
        self.enter("forces", province, tuple(force for force in forces if force.squads) or None)
        if (clash := self.state.clashes.get(province)) and clash.fight:
            self.enter("clashes", province, clash.without_fight())

    def update(self, province: int, force: Force) -> None:
        """Replaces the force that has the same owner and id. Without squads, it goes."""
        same = (force.owner, force.id)
        others = self.forces(province)
        self.station(province, (force if (f.owner, f.id) == same else f for f in others))

    def remove(self, province: int, force: Force) -> None:
        self.update(province, force.but(squads=()))

    def place_force(self, province: int, force: Force) -> None:
        """Puts a force into a province. Loose units join those that are there."""
        present = self.forces(province)
        if force.duty == "loose" and (loose := self.loose(province, force.owner)).squads:
            self.update(province, loose.but(squads=joined(loose.squads, force.squads)))
            return
        if force.owner is None and force.id:  # neutrals have no seat that numbers their armies
            force = force.but(id=1 + max((f.id for f in present if f.owner is None), default=0))
        self.station(province, (*present, force))

    def add_loose(self, province: int, owner: Player | None, squads: Iterable[Squad]) -> None:
        self.place_force(province, Force(owner=owner).but(squads=joined(squads)))

    def lose(self, province: int, force: Force, cause: str) -> None:
        """The whole force goes, with an entry of the kind `cause`."""
        self.remove(province, force)
        self.tell(force.owner, cause, province=province, units=force.tally, balance=-1)
