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
    #: Such as `secret`.
    remark: str
    #: What it does.
    text: str
    #: Whether the squad's values show its effect.
    has_bonus: bool

    def __str__(self) -> str:
        return self.name + (f" ({self.remark})" if self.remark else "")


@dataclass(frozen=True)
class SquadEntry:
    title: str
    #: Empty if the title names it.
    unit: str
    count: str
    #: Such as `20 Soldiers`.
    models: str
    points: str
    #: Such as `11 per model`. Empty for a single model.
    each: str
    #: One for each column.
    values: Sequence[StatValue]
    #: The stats that have no column, such as `Attacks: 2 melee`.
    long_values: Sequence[str]
    gear: Sequence[Item]
    notes: str
    #: On a card, the gear that is not in `gear` because it gets a line of its own.
    explained: Sequence[Item] = ()
    #: On a card, how far it moves.
    movement: str = ""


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


def _each(squad: Squad, outfit: Outfit) -> str:
    if outfit.unit is None or squad.count < 2:
        return ""
    message = _("{points} per model + {extra}") if outfit.squad_price else _("{points} per model")
    return message.format(
        points=format_number(outfit.price), extra=format_number(outfit.squad_price)
    )


def entry_of(
    title: str, squad: Squad, outfit: Outfit, ruleset: Ruleset, columns: Sequence[StatColumn]
) -> SquadEntry:
    in_columns = [column.key for column in columns]
    return SquadEntry(
        title=title or squad.unit_name(ruleset),
        unit=squad.unit_name(ruleset) if squad.name.strip() else "",
        count=format_number(squad.count),
        models=f"{format_number(squad.count)} {squad.unit_name(ruleset)}",
        points=format_number(outfit.cost(squad.count)) if outfit.unit else "–",
        each=_each(squad, outfit),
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
        yield Item(gear_name(item, ruleset), ", ".join(remarks), str(gear.text), has_bonus)


def grouped(edition: Edition) -> dict[str, list[int]]:
    """The positions of the squads in each section, in the window's order."""
    review = edition.review
    sections: dict[str, list[int]] = {key: [] for key in section_keys(review)}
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
            [
                entry_of(
                    review.muster.titles[at], squads[at], outfits[at], edition.ruleset, columns
                )
                for at in positions
            ],
        )
        for key, positions in grouped(edition).items()
    ]


def total_of(models: int, points: int | Fraction) -> str:
    return f"{count_models(models)} · {count_points(points)}"
