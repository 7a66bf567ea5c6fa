"""The rules beside a roster: the appendix of what it uses, and the game's quick reference."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from desktop.sheets.roster.overview import limits_of
from rulesets.army.checking.ladder_words import ladder_table
from rulesets.army.exchange.edition import Edition
from rulesets.army.model.gear import gear_summary
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle_games import reference_tables
from rulesets.forms import Table
from rulesets.language import _, format_list, format_number


@dataclass(frozen=True)
class Term:
    name: str
    text: str
    #: Its price and what it does to the profile.
    figures: str = ""


@dataclass(frozen=True)
class Glossary:
    title: str
    terms: Sequence[Term]


def appendix_of(edition: Edition) -> list[Glossary]:
    ruleset, muster = edition.ruleset, edition.review.muster
    units = [
        Term(str(unit.name), str(unit.text), _price(unit.points))
        for key, unit in ruleset.units.items()
        if key in muster.tallies
    ]
    held = {category for outfit in muster.outfits for category in outfit.categories}
    rules = [
        Term(str(category.name), str(category.text))
        for key, category in ruleset.categories.items()
        if key in held and category.text
    ]
    rules += [Term(limit.subject, f"{limit.rule}.") for limit in limits_of(edition)]
    stats = {key for outfit in muster.outfits for key in outfit.profile}
    glossaries = (
        Glossary(_("Units"), units),
        *_gear(ruleset, edition.roster.squads),
        Glossary(_("Rules"), rules),
        stat_glossary(ruleset, (key for key in ruleset.stats if key in stats)),
    )
    return [glossary for glossary in glossaries if glossary.terms]


def _price(points: int | Fraction) -> str:
    return _("{points} pts").format(points=format_number(points))


def _gear(ruleset: Ruleset, squads: Iterable[Squad]) -> Iterator[Glossary]:
    #: The units that have each item.
    used: dict[str, dict[str, None]] = {}
    for squad in squads:
        for item in squad.gear:
            used.setdefault(item, {})[squad.unit] = None
    groups: dict[str | None, list[Term]] = {key: [] for key in ruleset.gear_groups}
    # Of this army's gear alone, so that no bonus for a pair names an item that it does not show.
    own = ruleset.but(
        gear={
            key: gear if gear.pair in used else gear.but(pair=None)
            for key, gear in ruleset.gear.items()
            if key in used
        }
    )
    for key, gear in own.gear.items():
        paid = {unit: ruleset.gear_price(unit, key) for unit in used[key]}
        prices = (
            _price(points) + f" ({ruleset.name_of(unit)})" * (points != gear.points)
            for unit, points in paid.items()
        )
        price = ", ".join(dict.fromkeys(prices))
        price = _("{points} per squad").format(points=price) if gear.per == "squad" else price
        figures = "; ".join(filter(None, (price, gear_summary(key, own))))
        group = gear.group if gear.group in ruleset.gear_groups else None
        groups.setdefault(group, []).append(Term(str(gear.name), str(gear.text), figures))
    for group, terms in groups.items():
        yield Glossary(str(ruleset.gear_groups[group].name) if group else _("Gear"), terms)


def stat_glossary(ruleset: Ruleset, keys: Iterable[str]) -> Glossary:
    stats = ((ruleset.stat_heading(key), ruleset.stats[key]) for key in keys)
    return Glossary(
        _("Values"),
        [
            Term(heading, str(stat.text), "" if str(stat.name) == heading else str(stat.name))
            for heading, stat in stats
            if stat.name or stat.text
        ],
    )


def tables_of(edition: Edition) -> list[Table]:
    """The tables to print. A game without battle rules still has its ladder."""
    rungs = edition.review.rungs
    return [*each_once(reference_tables(edition.ruleset)), *([ladder_table(rungs)] * bool(rungs))]


def each_once(tables: Iterable[Table]) -> Iterator[Table]:
    """Joins the tables that differ only in their title and their first heading."""
    alike: dict[object, list[Table]] = {}
    for table in tables:
        key = (*table.columns[1:], *map(tuple, table.texts), table.text, table.house)
        alike.setdefault(key, []).append(table)
    for first, *others in alike.values():
        if not others:
            yield first
            continue
        uses = "; ".join(f"{each.title}: {each.columns[0]}" for each in (first, *others))
        legend = _("The first value gives the row, and the second the column. {uses}.")
        yield replace(
            first,
            title=format_list(each.title for each in (first, *others)),
            columns=["", *first.columns[1:]],
            text=f"{legend.format(uses=uses)} {first.text}".strip(),
        )
