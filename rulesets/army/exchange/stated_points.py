"""Choosing between the readings of a list by the points that it states, and checking those."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, product

from rulesets.army.checking.ladder import climb
from rulesets.army.exchange.names import gear_names, unit_names
from rulesets.army.exchange.parsed_list import (
    Doubt,
    ImportedRoster,
    ParsedEntry,
    ParsedList,
    StatedSum,
)
from rulesets.army.model.gear import squad_cost
from rulesets.army.model.muster import count_points, muster
from rulesets.army.model.roster import Roster, Squad, within_limits
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _, format_number

Amount = int | Fraction

#: What becomes of a unit's usual gear: it stands in if none is named, is always added, or never.
_USUAL_GEAR = ("default", "added", "dropped")
#: Up to here, a bare number that equals a model's price is still likelier to be a count.
_USUAL_COUNT = 20


@dataclass(frozen=True)
class _Reading:
    squad: Squad
    #: What each squad costs here. `None` if its unit or an item is unknown.
    points: Amount | None
    stated: Amount | None = None
    agrees: bool = False
    copies: int = 1
    remark: str = ""
    #: Why the reading may well be wrong.
    doubt: str = ""

    @property
    def counted(self) -> Amount | None:
        """Its share of a sum. Where its own price is in doubt, the sum need not be too."""
        if self.stated is not None and not self.agrees:
            return self.stated
        return None if self.points is None else self.points * self.copies


def settle(imported: ImportedRoster, draft: ParsedList, ruleset: Ruleset) -> ImportedRoster:
    """Takes the reading that fits the stated points best, and doubts those that still differ."""
    lines = _Lines(imported.roster, draft, ruleset)
    places = {entry.bare[0] for entry in draft.entries if entry.bare}
    likely = lines.places_of_prices()
    tried: list[tuple[list[_Reading], list[Doubt]]] = []
    for usual, priced in product(_USUAL_GEAR, (likely, set[str](), places)):
        readings = lines.read(priced, usual)
        tried.append((readings, [*_wrong_sums(draft.sums, readings)]))
        if not tried[-1][1]:
            break
    readings, doubts = min(tried, key=lambda each: len(each[1]))
    remarks = []
    # A sum either confirms the counts that it covers, or is in doubt itself.
    spans = _merged(stated.spans[0] for stated in draft.sums)
    is_checked = all(each.counted is not None for each in readings)
    for at, (entry, reading) in enumerate(zip(draft.entries, readings, strict=True)):
        doubts += lines.doubts(entry, reading)
        if reading.doubt and not (is_checked and at in spans):
            doubts.append(Doubt(entry.line, reading.doubt))
        remarks += [str(Doubt(entry.line, reading.remark))] if reading.remark else []
    squads = within_limits([each.squad for each in readings for _copy in range(each.copies)])
    return ImportedRoster(
        imported.roster.but(squads=squads),
        sorted([*imported.doubts, *doubts], key=lambda doubt: doubt.line),
        [*imported.remarks, *remarks],
    )


def _merged(spans: Iterable[tuple[int, int]]) -> set[int]:
    """The positions within any of the spans."""
    positions: set[int] = set()
    reached = 0
    for start, end in sorted(spans):
        positions.update(range(max(start, reached), end))
        reached = max(reached, end)
    return positions


class _Lines:
    def __init__(self, roster: Roster, draft: ParsedList, ruleset: Ruleset) -> None:
        self._has_sums = bool(draft.sums)
        self._roster = roster
        #: The places where a number stands beside a count, and so must be a price.
        self._sure = {entry.price_place for entry in draft.entries}
        self._ruleset = ruleset
        self._lines = [
            (entry, squad if "count" in entry.fields else self._smallest(squad))
            for entry, squad in zip(draft.entries, roster.squads, strict=True)
        ]
        self._units = unit_names(ruleset, roster.people)
        self._gear = gear_names(ruleset, roster.people)

    def _smallest(self, squad: Squad) -> Squad:
        unit = self._ruleset.units.get(squad.unit)
        return squad.but(count=max(unit.size.min, 1)) if unit else squad

    def _points(self, squad: Squad) -> Amount | None:
        ruleset = self._ruleset
        if squad.unit not in ruleset.units or any(item not in ruleset.gear for item in squad.gear):
            return None
        return squad_cost(squad, ruleset)

    def _is_one(self, entry: ParsedEntry) -> bool:
        return self._units.is_singular(entry.fields["unit"])

    def _is_no_price(self, squad: Squad, number: int) -> bool:
        """Whether the number is far below the price of one bare model."""
        return number * 1.5 < (self._points(squad.but(count=1, gear=())) or 0)

    def places_of_prices(self) -> set[str]:
        """Where in its lines this list puts prices without calling them points."""
        votes: Counter[str] = Counter()
        for entry, squad in self._lines:
            if entry.bare:
                place, number = entry.bare
                fits = self._priced(entry, squad, [number], "default").agrees
                votes[place] += fits and self._is_one(entry) and number > _USUAL_COUNT
                votes[place] -= self._is_no_price(squad, number)
        return {place for place, count in votes.items() if count > 0 or place in self._sure}

    def read(self, priced: set[str], usual: str) -> list[_Reading]:
        readings = [self._read(entry, squad, priced, usual) for entry, squad in self._lines]
        # A price may cover the squads of other units that stand below its line.
        below: dict[int, Amount] = {}
        for (entry, _squad), reading in zip(self._lines, readings, strict=True):
            if entry.above is not None:
                below[entry.above] = below.get(entry.above, 0) + (reading.counted or 0)
        for at, more in below.items():
            if (points := readings[at].points) is not None and points + more == readings[at].stated:
                readings[at] = replace(readings[at], agrees=True)
        return readings

    def _read(self, entry: ParsedEntry, squad: Squad, priced: set[str], usual: str) -> _Reading:
        if not entry.bare:
            return self._priced(entry, squad, entry.prices, usual)
        place, number = entry.bare
        if place in priced and not self._is_no_price(squad, number):
            reading = self._priced(entry, squad, [number], usual)
            if place in self._sure or self._has_sums or reading.remark or not reading.agrees:
                return reading
            remark = _("{number} is taken as a price. If it is a count, write “{number}x”.")
            return replace(reading, remark=remark.format(number=number))
        reading = self._priced(entry, squad.but(count=number), [], usual)
        price = self._points(squad.but(count=1)) or 0
        if number <= 1 or not price or self._is_no_price(squad, number):
            return reading
        if self._is_unlikely_count(entry, reading.squad, price):
            doubt = _(
                "{number} is taken as a count, but may be a price. "
                "Write “{number}x” or “{number} pts”."
            )
            return replace(reading, doubt=doubt.format(number=number))
        is_near = self._is_one(entry) and number < price * 1.5
        is_sum_of_prices = place == "dash" and number > _USUAL_COUNT and not number % price
        if (is_near or is_sum_of_prices or number == price) and not self._has_sums:
            remark = _("{number} is taken as a count. If it is a price, write “{number} pts”.")
            return replace(reading, remark=remark.format(number=number))
        return reading

    def _is_unlikely_count(self, entry: ParsedEntry, squad: Squad, price: Amount) -> bool:
        """Whether the squad is a crowd of dear models, or larger than any legal one."""
        if squad.count <= _USUAL_COUNT:
            return self._is_one(entry) and self._ruleset.units[squad.unit].size.max == 1
        if price > _USUAL_COUNT and (self._is_one(entry) or squad.count >= price):
            return True
        is_near = self._is_one(entry) and squad.count < price * 1.5
        limit, size = self._roster.points_limit, self._ruleset.units[squad.unit].size
        return (
            is_near
            or squad.count > (size.max or squad.count)
            or squad.count > self._contingents.get(squad.unit, squad.count)
            or (limit is not None and price * squad.count > limit)
        )

    @cached_property
    def _contingents(self) -> dict[str, int]:
        """The most models that the ladder ever allows, by unit."""
        rungs = climb(muster(self._roster.but(squads=()), self._ruleset))
        return {u: rung.contingent for rung in rungs for b in rung.branches for u in b.units}

    def _priced(
        self,
        entry: ParsedEntry,
        squad: Squad,
        prices: Sequence[Amount],
        usual: str,
    ) -> _Reading:
        """The first reading that costs what the line states, or else the plainest."""
        squads = [self._equipped(entry, squad, each) for each in (usual, *_USUAL_GEAR)]
        if not prices:
            return _Reading(squads[0], self._points(squads[0]))
        stated = max(prices)
        for each, target, remark in self._candidates(entry, squads, prices):
            points = self._points(each)
            if points is not None and target in (points, points * entry.copies):
                return _Reading(each, points, stated, True, entry.copies, remark)
        return _Reading(squads[0], self._points(squads[0]), stated, False, entry.copies)

    def _candidates(
        self, entry: ParsedEntry, squads: list[Squad], prices: Sequence[Amount]
    ) -> Iterator[tuple[Squad, Amount, str]]:
        """Each squad that the line may mean, what it would have to cost, and a remark on it."""
        stated = max(prices)
        # The options' prices may be part of the unit's, or come on top.
        for squad, target in product(squads, (stated, sum(prices), stated + entry.extra)):
            yield squad, target, ""
        if "count" in entry.fields:
            if entry.may_swap and stated.denominator == 1:
                yield from ((s.but(count=int(stated)), s.count, "") for s in squads)
            # The price of one model.
            yield from ((squad, stated * squad.count, "") for squad in squads if squad.count)
        elif self._is_one(entry):
            yield from ((squad.but(count=1), stated, "") for squad in squads)
        elif entry.may_be_many:
            for squad in squads:
                one, two = (self._points(squad.but(count=count)) or 0 for count in (1, 2))
                if two > one and (count := (stated - one) // (two - one) + 1) > 1:
                    remark = _("The price makes it {squad}.")
                    counted = self._ruleset.units[squad.unit].counted(count)
                    yield squad.but(count=count), stated, remark.format(squad=counted)

    def _equipped(self, entry: ParsedEntry, squad: Squad, usual: str) -> Squad:
        unit = self._ruleset.units.get(squad.unit)
        if usual == "default" or entry.is_gear_whole or not (unit and unit.gear) or squad.secret:
            return squad
        named = squad.gear if "gear" in entry.fields else ()
        added = (item for item in unit.gear if usual == "added" and item not in named)
        return squad.but(gear=(*added, *named))

    def doubts(self, entry: ParsedEntry, reading: _Reading) -> Iterator[Doubt]:
        squad = reading.squad
        if reading.agrees or reading.points is None:
            return
        counted = self._ruleset.units[squad.unit].counted(squad.count)
        if reading.stated is not None:
            message = _("The list states {stated}, but the price of {squad} here is {points}.")
            stated, points = count_points(reading.stated), count_points(reading.points)
            yield Doubt(entry.line, message.format(stated=stated, squad=counted, points=points))
        for name, count in entry.items.items():
            item = self._ruleset.gear.get(self._gear.find(name) or "")
            if item and count not in (None, item.copies(squad.count)):
                message = _("The list states {count} × {item}, but {squad} would have {copies}.")
                listed, copies = (format_number(n) for n in (count or 0, item.copies(squad.count)))
                message = message.format(item=name, count=listed, squad=counted, copies=copies)
                yield Doubt(entry.line, message)


def _wrong_sums(sums: Sequence[StatedSum], readings: Sequence[_Reading]) -> Iterator[Doubt]:
    counted = [0, *accumulate(each.counted or 0 for each in readings)]
    ours = [0, *accumulate((each.points or 0) * each.copies for each in readings)]
    unknown = [0, *accumulate(each.counted is None for each in readings)]
    models = [0, *accumulate(each.squad.count * each.copies for each in readings)]
    for stated in sums:
        tallies = (counted, ours, models) if stated.may_be_models else (counted, ours)
        found = {tally[end] - tally[start] for tally in tallies for start, end in stated.spans}
        start, end = stated.spans[0]
        if found.isdisjoint((max(stated.prices), sum(stated.prices))) and (
            unknown[start] == unknown[end]
        ):
            message = _("The list states {stated}, but these squads come to {points} here.")
            points = count_points(ours[end] - ours[start])
            message = message.format(stated=count_points(max(stated.prices)), points=points)
            if stated.may_be_limit and max(stated.prices) > ours[end]:
                advice = _("If that is the limit, give it a line that begins “Points limit:”.")
                message = f"{message} {advice}"
            yield Doubt(stated.line, message)
