"""A list that was read but not yet matched with a catalogue; and the roster that it becomes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from pydantic import ValidationError

from rulesets.army.exchange.fields import LIST_SIGNS, NUMBERS
from rulesets.army.exchange.names import Names, gear_names, unit_names
from rulesets.army.exchange.words import NOTHING, any_of, is_word, unescaped
from rulesets.army.model.roster import Roster, Squad, WholeArmy, within_limits
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.files.errors import FileError
from rulesets.files.limits import SQUADS, InputLimit
from rulesets.files.validation import explain
from rulesets.files.yaml_text import parse_yaml
from rulesets.language import N_, _
from rulesets.problems import with_suggestion
from rulesets.values import Handwritten

#: Looking for a similar name is slow, and nobody reads more suggestions than these.
MOST_SUGGESTIONS = 200
LISTED_ITEMS = InputLimit(200_000, N_("The list holds more gear than the limit of {limit} items."))


@dataclass(frozen=True)
class Doubt:
    """Something in the text that was not understood."""

    line: int
    message: str
    #: The words at fault, and the name that they probably mean.
    written: str = ""
    meant: str = ""

    def __str__(self) -> str:
        line = _("Line {line}: {message}").format(line=self.line, message=self.message)
        return with_suggestion(line, self.meant)


@dataclass
class ParsedEntry:
    """One squad, by the keys of `SQUAD_FIELDS`. Without `gear`, it gets the unit's usual gear."""

    line: int
    fields: dict[str, str]
    #: The points that its line states, and those that the lines of its options do.
    prices: list[Fraction] = field(default_factory=list)
    extra: Fraction = Fraction(0)
    #: Where a price stands that the line does not call points.
    price_place: str = ""
    #: A number that may be its count or its price, after the place where it stands.
    bare: tuple[str, int] | None = None
    #: Whether the count and the price may be the other way round.
    may_swap: bool = False
    #: Whether a count that is not given may follow from the price.
    may_be_many: bool = False
    #: Whether its gear stood after a label, so that nothing may be added.
    is_gear_whole: bool = False
    #: How many such squads it stands for.
    copies: int = 1
    #: The position of the squad below whose line it stands.
    above: int | None = None
    #: What its options name: models, and each item with the number of its bearers, if given.
    models: int = 0
    items: dict[str, int | None] = field(default_factory=dict)
    #: The line of each item that stands on another than the squad's.
    item_lines: dict[str, int] = field(default_factory=dict)

    def add_item(self, name: str, count: int | None, line: int = 0) -> None:
        if line:
            self.item_lines.setdefault(name, line)
        earlier = self.items.get(name, 0)
        self.items[name] = None if count is None or earlier is None else earlier + count

    def gather(self) -> None:
        """Moves what its options name into its fields."""
        if self.models:
            self.fields.setdefault("count", str(self.models))
        if self.bare and "count" in self.fields:
            if str(self.bare[1]) != self.fields["count"]:
                self.price_place, self.prices = self.bare[0], [Fraction(self.bare[1])]
            self.bare = None
        if self.items:
            self.fields["gear"] = ", ".join([self.fields.get("gear", ""), *self.items])


@dataclass
class StatedSum:
    """The points that a heading or a total gives for several squads."""

    line: int
    prices: list[Fraction]
    #: From which entry to which it may reach. The first is the likeliest.
    spans: list[tuple[int, int]]
    may_be_models: bool = False
    may_be_limit: bool = False


@dataclass
class ParsedList:
    #: By the keys of `ROSTER_FIELDS`: the line and the text.
    settings: dict[str, tuple[int, str]] = field(default_factory=dict)
    entries: list[ParsedEntry] = field(default_factory=list)
    sums: list[StatedSum] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    #: What was passed over on purpose.
    remarks: list[str] = field(default_factory=list)

    def setting(self, key: str) -> str:
        return self.settings[key][1] if key in self.settings else ""

    def add(self, line: int, fields: dict[str, str]) -> None:
        self.append(ParsedEntry(line, fields))

    def append(self, entry: ParsedEntry) -> None:
        self.entries.append(entry)
        SQUADS.enforce(len(self.entries))

    def leave_out(self, line: int, text: str, written: str = "", meant: str = "") -> None:
        message = _("“{text}” was not understood, and is left out.").format(text=text[:200])
        self.doubts.append(Doubt(line, message, written, meant))


@dataclass(frozen=True)
class ImportedRoster:
    """A roster from elsewhere."""

    roster: Roster
    doubts: Sequence[Doubt] = ()
    remarks: Sequence[str] = ()


def resolve(draft: ParsedList, choice: RulesetChoice, ruleset: Ruleset) -> ImportedRoster:
    """Makes a roster of a parsed list. Unknown units and items stay, as problems with a fix."""
    lists = (entry.fields.get(key, "") for entry in draft.entries for key in ("gear", "secret"))
    LISTED_ITEMS.enforce(sum(len(_items(text)) for text in lists))
    people = _people(draft, ruleset)
    matcher = _Matcher(ruleset, people)
    squads = within_limits([matcher.squad(entry) for entry in draft.entries])
    roster = Roster(ruleset=choice, name=draft.setting("army"), notes=draft.setting("army_notes"))
    for key in draft.settings.keys() & NUMBERS:
        line, text = draft.settings[key]
        number = re.sub(rf"(?i){any_of('pts')}\.?$", "", text)
        checked = _validated(Roster, line, {"ruleset": "any", key: number})
        roster = roster.but(**{key: getattr(checked, key)})
    branches = dict(_branches(draft.setting("branches"), ruleset, people))
    roster = roster.but(whole_army=_whole_army(draft))
    doubts = sorted([*draft.doubts, *matcher.doubts], key=lambda doubt: doubt.line)
    return ImportedRoster(
        roster.but(people=people, branches=branches, squads=squads), doubts, draft.remarks
    )


def _people(draft: ParsedList, ruleset: Ruleset) -> str | None:
    """The people that is named, else the one of most squads. `None` is the first."""
    people: str | None
    if written := draft.setting("people").strip():
        people = Names.of(ruleset.peoples).find(written) or written.lower()
    else:
        names = unit_names(ruleset, None)
        units = (names.find(entry.fields["unit"]) for entry in draft.entries)
        votes = Counter(ruleset.units[unit].people for unit in units if unit)
        people = max(ruleset.peoples, key=votes.__getitem__, default=None)
    return None if people == ruleset.people_id(None) else people


def _whole_army(draft: ParsedList) -> WholeArmy | None:
    line, text = draft.settings.get("whole_army", (0, ""))
    if parts := re.fullmatch(r"([^(]*)\((\w+)\)", text.strip()):
        return WholeArmy(legal=is_word(parts[1], "legal"), checksum=parts[2].lower())
    if text:
        draft.leave_out(line, text)
    return None


def _items(text: str) -> list[str]:
    parts = (part.strip() for part in re.split(rf"[{LIST_SIGNS}\n]", text))
    return [part for part in parts if part not in ("", NOTHING, "-")]


def _branches(text: str, ruleset: Ruleset, people: str | None) -> Iterator[tuple[str, str]]:
    folk = ruleset.people(people)
    ranks, branches = Names.of(folk.ranks), Names.of(folk.branches)
    for pin in _items(text):
        rank, _sign, branch = (unescaped(part.strip()) for part in pin.partition("="))
        yield (
            ranks.find(rank) or rank.strip().lower() or NOTHING,
            branches.find(branch) or branch.strip().lower() or NOTHING,
        )


def _validated(model: type[Handwritten], line: int, data: Mapping[str, Any]) -> Any:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise FileError(explain(error)[0], line=line) from error


class _Matcher:
    def __init__(self, ruleset: Ruleset, people: str | None) -> None:
        self.ruleset = ruleset
        self.units, self.gear = unit_names(ruleset, people), gear_names(ruleset, people)
        self.doubts: list[Doubt] = []

    def squad(self, entry: ParsedEntry) -> Squad:
        fields, line = entry.fields, entry.line
        unknown = _("There is no unit “{name}” in the catalogue.")
        unit = self._key(fields["unit"], self.units, line, unknown)
        usual = self.ruleset.units[unit].gear if unit in self.ruleset.units else ()
        gear = self._gear(entry) if "gear" in fields else usual
        secret = self._secret(fields.get("secret", ""), gear, line)
        squad: Squad = _validated(
            Squad,
            line,
            {
                **fields,
                "unit": unit,
                "gear": gear,
                "secret": secret,
                "profile": _profile(fields.get("profile", ""), line),
            },
        )
        # An item that is listed only as secret is carried too.
        more = (item for item in squad.stray_secrets if item in self.ruleset.gear)
        return squad.but(gear=(*squad.gear, *more))

    def _names(self, text: str) -> list[str]:
        names: list[str] = []
        for item in _items(text):
            is_one = self.gear.find(unescaped(item))
            names += [item] if is_one else re.split(rf"(?i) (?:{any_of('and')}|[&+/]) ", item)
        return [unescaped(name.strip()) for name in names]

    def _item(self, name: str, line: int) -> str:
        return self._key(name, self.gear, line, _("There is no gear “{name}” in the catalogue."))

    def _gear(self, entry: ParsedEntry) -> list[str]:
        names = self._names(entry.fields["gear"])
        return [self._item(name, entry.item_lines.get(name, entry.line)) for name in names]

    def _secret(self, text: str, gear: Sequence[str], line: int) -> Sequence[str]:
        """The items that are named, or all or none of the gear for a yes or a no."""
        if text and not self.gear.find(text):
            if is_word(text, "all_gear"):
                return gear
            if is_word(text, "no_gear"):
                return ()
        return [name if name in gear else self._item(name, line) for name in self._names(text)]

    def _key(self, written: str, names: Names, line: int, message: str) -> str:
        if key := names.find(written):
            return key
        meant = names.suggest(written) if len(self.doubts) < MOST_SUGGESTIONS else ""
        message = message.format(name=written[:200])
        self.doubts.append(Doubt(line, message, written, meant))
        return written


def _profile(text: str, line: int) -> Any:
    try:
        return parse_yaml(f"{{{text}}}") if text else None
    except FileError as error:
        message = _("Write own values like “LP: 14, V: 3/5”, not “{text}”.")
        raise FileError(message.format(text=text[:60]), line=line) from error
