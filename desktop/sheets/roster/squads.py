"""Squads in words and figures, the same for every printout and page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulesets.army.exchange.edition import Edition
from rulesets.army.grouping import section_keys, section_of, section_title
from rulesets.army.model.catalogue import Gear
from rulesets.army.model.gear import Outfit, gear_name, secret_gear_of
from rulesets.army.model.muster import count_models, count_points
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _, format_number

HOUSE_MARK = "†"
#: A stat with longer values is written out below the others, not in a column.
WIDEST_COLUMN = 9
_UNKNOWN_GEAR = Gear()


@dataclass(frozen=True)
class StatColumn:
    key: str
    heading: str
    name: str
    #: Of its widest value, in letters.
    width: int


@dataclass(frozen=True)
class StatValue:
    text: str
    #: By gear, or by the squad's own values.
    changed: bool


@dataclass(frozen=True)
class Item:
    name: str
    house: bool
    #: Such as `secret`.
    remark: str
    #: What it does.
    text: str
    #: Whether the squad's values show its effect.
    has_bonus: bool

    def __str__(self) -> str:
        return marked(self.name, self.house) + (f" ({self.remark})" if self.remark else "")


@dataclass(frozen=True)
class SquadEntry:
    title: str
    #: Empty if it is the title.
    unit: str
    count: str
    points: str
    house_profile: bool
    house_points: bool
    #: One for each column.
    values: Sequence[StatValue]
    #: The stats that have no column, such as `Attacks: 2 melee`.
    long_values: Sequence[str]
    gear: Sequence[Item]
    notes: str
    #: On a card, the gear that is not in `gear` because it gets a line of its own.
    explained: Sequence[Item] = ()


@dataclass(frozen=True)
class SquadGroup:
    """The squads of a rank, or of a category in a game without ranks."""

    name: str
    total: str
    squads: Sequence[SquadEntry]


def marked(text: str, house: bool) -> str:
    return text + HOUSE_MARK * house


def columns_of(edition: Edition) -> list[StatColumn]:
    ruleset = edition.ruleset
    profiles = {id(outfit): outfit.profile for outfit in edition.review.muster.outfits}.values()
    columns = []
    for key, stat in ruleset.stats.items():
        widths = [len(stat.format(profile[key])) for profile in profiles if key in profile]
        if widths and stat.kind != "list" and max(widths) <= WIDEST_COLUMN:
            heading = ruleset.stat_heading(key)
            columns.append(StatColumn(key, heading, str(stat.name) or heading, max(widths)))
    return columns


def entry_of(
    squad: Squad, outfit: Outfit, ruleset: Ruleset, columns: Sequence[StatColumn]
) -> SquadEntry:
    house = outfit.unit.house if outfit.unit else ()
    name = " ".join(squad.name.split())
    in_columns = [column.key for column in columns]
    return SquadEntry(
        title=name or squad.unit_name(ruleset),
        unit=squad.unit_name(ruleset) if name else "",
        count=format_number(squad.count),
        points=format_number(outfit.cost(squad.count)) if outfit.unit else "–",
        house_profile="profile" in house,
        house_points="points" in house,
        values=[
            StatValue(ruleset.stat_text(key, outfit.profile.get(key)), key in outfit.changes)
            for key in in_columns
        ],
        long_values=[
            f"{ruleset.stat_name(key)}: {stat.format(outfit.profile[key])}"
            for key, stat in ruleset.stats.items()
            if key not in in_columns and outfit.profile.get(key) not in (None, (), "")
        ],
        gear=list(_items(squad, outfit, ruleset)),
        notes=squad.notes.strip(),
    )


def _items(squad: Squad, outfit: Outfit, ruleset: Ruleset) -> Iterator[Item]:
    changes = [change for of_stat in outfit.changes.values() for change in of_stat]
    for item in squad.gear:
        remarks = [_("secret")] * (item in secret_gear_of(squad, ruleset))
        remarks += [_("not allowed")] * (item in outfit.refused)
        gear = ruleset.gear.get(item, _UNKNOWN_GEAR)
        remarks += [_("one model")] * bool(gear.per == "squad" and gear.bonus and squad.count > 1)
        has_bonus = any(item in change.items for change in changes)
        yield Item(
            gear_name(item, ruleset), gear.house, ", ".join(remarks), str(gear.text), has_bonus
        )


def grouped(edition: Edition) -> dict[str, list[int]]:
    """The positions of the squads in each section, with the highest rank first."""
    review = edition.review
    keys, ranks = section_keys(review), len(review.rungs)
    sections: dict[str, list[int]] = {key: [] for key in (*reversed(keys[:ranks]), *keys[ranks:])}
    for at, squad in enumerate(edition.roster.squads):
        sections[section_of(squad.unit, review)].append(at)
    return {key: positions for key, positions in sections.items() if positions}


def groups_of(edition: Edition, columns: Sequence[StatColumn]) -> list[SquadGroup]:
    squads, outfits = edition.roster.squads, edition.review.muster.outfits
    review = edition.review
    has_sections = bool(review.rungs or edition.ruleset.categories)
    return [
        SquadGroup(
            section_title(key, review) if has_sections else _("Squads"),
            total_of(
                sum(squads[at].count for at in positions),
                sum(outfits[at].cost(squads[at].count) for at in positions),
            ),
            [entry_of(squads[at], outfits[at], edition.ruleset, columns) for at in positions],
        )
        for key, positions in grouped(edition).items()
    ]


def total_of(models: int, points: int | Fraction) -> str:
    return f"{count_models(models)} · {count_points(points)}"
