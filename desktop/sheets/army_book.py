"""A whole ruleset as a book: its units, gear, ladders, limits and tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from desktop.file_handler import Options, read_options, split_audience
from desktop.sheets.booklet import Booklet, Section, sheet_of
from desktop.sheets.roster.overview import house_note
from desktop.sheets.roster.rules import each_once
from desktop.sheets.roster.squads import marked
from desktop.sheets.typesetting import PageStyle, Sheet
from rulesets.army.checking.ladder import Rung
from rulesets.army.checking.ladder_words import ladder_table
from rulesets.army.checking.limit_words import sentence_of
from rulesets.army.checking.review import review
from rulesets.army.model.catalogue import Gear, Size
from rulesets.army.model.gear import fitting, gear_name, gear_summary, outfit_of
from rulesets.army.model.roster import Roster, Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.terms import (
    gear_price_in_words,
    gear_terms,
    group_terms,
    price_in_words,
    unit_terms,
)
from rulesets.audience import PUBLIC, Audience
from rulesets.battle_games import reference_tables
from rulesets.homebrew.comparison import differences_of
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids.catalogue_grids import gear_grid, units_grid
from rulesets.homebrew.grids.grid import Grid, GridField, GridRow
from rulesets.homebrew.grids.rule_grids import rule_parts
from rulesets.homebrew.grids.shapes import WordsShape
from rulesets.language import _, format_list, format_number
from rulesets.secrecy import known_build

#: In words, by the id of a unit or an item.
Effects = Mapping[str, str]


def army_book(whole: BuiltRuleset, audience: Audience = PUBLIC) -> Booklet:
    built = known_build(whole, audience)
    ruleset, effects = built.ruleset, _own_effects(units_grid(built))
    sections = [
        *filter(_is_filled, (_differences(built), _stats(ruleset))),
        *_common_chapter(ruleset, effects),
        *(
            section
            for people in ruleset.peoples
            for section in _people_chapter(ruleset, people, effects)
        ),
        *_chapter(_("Gear"), _gear_sections(ruleset, _own_effects(gear_grid(built)))),
        *_chapter(_("Tables"), _tables(built)),
    ]
    entries = (*ruleset.units.values(), *ruleset.gear.values())
    footnote = house_note() if any(getattr(entry, "house", False) for entry in entries) else ""
    subtitle = str(ruleset.text) or _("Army book")
    return Booklet(ruleset.title, subtitle, sections, footnote, audience.mark(game_master=True))


def book_sheet(built: BuiltRuleset, options: Options) -> Sheet:
    audience, style = split_audience(options)
    return sheet_of(army_book(built, audience), read_options(PageStyle, style))


def _is_filled(section: Section) -> bool:
    return bool(section.rows or section.points)


def _chapter(title: str, sections: Iterable[Section], text: str = "") -> list[Section]:
    parts = [replace(section, level=2) for section in sections if _is_filled(section)]
    return [Section(title, text=text), *parts] if parts or text else []


def _differences(built: BuiltRuleset) -> Section:
    rows = [[each.part, each.what, each.change] for each in differences_of(built)]
    return Section(_("What Differs"), [_("Part"), _("What"), _("Change")], rows)


def _stats(ruleset: Ruleset) -> Section:
    rows = [
        [ruleset.stat_heading(key), str(stat.name), str(stat.text)]
        for key, stat in ruleset.stats.items()
    ]
    return Section(_("Values"), [_("Value"), _("Name"), _("Meaning")], rows)


def _own_effects(grid: Grid) -> Effects:
    """The effects that differ from the base's. The other entries' descriptions tell theirs."""
    columns = [field for field in grid.fields if field.path[0] == "effects"]
    rows = (row for row in grid.rows if grid.built.mark((*row.place, "effects")))
    return {str(row.place[-1]): _in_words(grid, row, columns) for row in rows}


def _in_words(grid: Grid, row: GridRow, columns: Iterable[GridField]) -> str:
    cells = ((field, grid.cell(row, field)) for field in columns)
    said = (
        field.title if cell.shown == "✓" else f"{field.title}: {cell.shown or _('no')}"
        for field, cell in cells
        if cell.value is not None
    )
    return "; ".join(said)


def _limits(ruleset: Ruleset, people: str | None) -> Section:
    sentences = [sentence_of(x, ruleset) for x in ruleset.limits if x.people == people]
    return Section(_("Limits"), points=sentences)


def _common_chapter(ruleset: Ruleset, effects: Effects) -> list[Section]:
    ranked = {rank for people in ruleset.peoples.values() for rank in people.ranks}
    units = [key for key, u in ruleset.units.items() if u.people is None and u.rank not in ranked]
    title = _("Every People") if ruleset.peoples else _("The Army")
    return _chapter(title, [_limits(ruleset, None), *_by_category(units, ruleset, effects)])


def _by_category(units: Sequence[str], ruleset: Ruleset, effects: Effects) -> Iterator[Section]:
    groups: dict[str, list[str]] = {key: [] for key in ruleset.categories}
    for unit in units:
        groups.setdefault(next(iter(ruleset.units[unit].categories), ""), []).append(unit)
    for category, members in groups.items():
        yield _units(ruleset.category_name(category) or _("Units"), members, ruleset, effects)


def _people_chapter(ruleset: Ruleset, key: str, effects: Effects) -> list[Section]:
    people = ruleset.peoples[key]
    rungs = review(Roster(ruleset="any", people=key), ruleset).rungs
    ranked = (
        _units(rung.place(branch), branch.units, ruleset, effects)
        for rung in rungs
        for branch in rung.branches
    )
    others = [k for k, u in ruleset.units.items() if u.people == key and u.rank not in people.ranks]
    sections = [
        _ladder(rungs),
        _limits(ruleset, key),
        *ranked,
        *_by_category(others, ruleset, effects),
    ]
    return _chapter(marked(str(people.name), people.house), sections, str(people.text))


def _ladder(rungs: Sequence[Rung]) -> Section:
    table = ladder_table(rungs)
    title = marked(table.title, table.house)
    return Section(title, table.columns, table.texts, "lc", text=table.text)


def _units(title: str, units: Sequence[str], ruleset: Ruleset, effects: Effects) -> Section:
    rows, notes = [], []
    has_sizes = any(ruleset.units[id].size != Size() for id in units)
    for id in units:
        unit = ruleset.units[id]
        profile = fitting(unit.profile, ruleset)
        categories = [n for n in map(ruleset.category_name, unit.categories) if n != title]
        remarks = (
            str(unit.text),
            effects.get(id, ""),
            f"({format_list(categories)})" if categories else "",
            _starting_gear(id, ruleset),
            *unit_terms(id, ruleset),
        )
        cells = [
            marked(str(unit.name), "profile" in unit.house),
            *(ruleset.stat_text(key, profile.get(key)) for key in ruleset.stats),
            *[str(unit.size)] * has_sizes,
            marked(format_number(unit.points), "points" in unit.house),
        ]
        rows.append(cells)
        notes.append(" ".join(filter(None, remarks)))
    middle = [*map(ruleset.stat_heading, ruleset.stats), *[_("Models")] * has_sizes]
    header = [_("Unit"), *middle, _("Points")]
    return Section(title, header, rows, "l" + "c" * len(middle) + "r", notes=notes)


def _starting_gear(unit: str, ruleset: Ruleset) -> str:
    if not (items := ruleset.units[unit].gear):
        return ""
    outfit = outfit_of(Squad(unit=unit, gear=items), ruleset)
    return _("Starts with {gear}, which brings its points to {points}.").format(
        gear=format_list(gear_name(item, ruleset) for item in items),
        points=price_in_words(outfit) if outfit.squad_price else format_number(outfit.price),
    )


def _gear_sections(ruleset: Ruleset, effects: Effects) -> Iterator[Section]:
    groups: dict[str | None, dict[str, Gear]] = {key: {} for key in ruleset.gear_groups}
    for key, gear in ruleset.gear.items():
        groups.setdefault(gear.group if gear.group in groups else None, {})[key] = gear
    for name, items in groups.items():
        group = ruleset.gear_groups.get(name or "")
        header = [_("Item"), _("Requires"), _("Gives"), _("Points")]
        rows = [_gear_row(key, ruleset) for key in items]
        used = [at for at in range(len(header)) if any(row[at] for row in rows)]
        yield Section(
            str(group.name) if group else _("Other gear"),
            [header[at] for at in used],
            [[row[at] for at in used] for row in rows],
            "".join("lllr"[at] for at in used),
            text=group_terms(group) if group else "",
            notes=[f"{gear.text} {effects.get(id, '')}".strip() for id, gear in items.items()],
        )


def _gear_row(key: str, ruleset: Ruleset) -> list[str]:
    gear = ruleset.gear[key]
    needs = [f"{ruleset.stat_heading(stat)} {least}" for stat, least in gear.requires.items()]
    needs.append(format_list(map(ruleset.name_of, gear.only_for), either=True))
    needs.append(str(ruleset.people(gear.people).name) if gear.people else "")
    needs += gear_terms(gear, ruleset)
    return [
        marked(str(gear.name), gear.house),
        ", ".join(filter(None, needs)),
        gear_summary(key, ruleset),
        gear_price_in_words(gear, gear.points),
    ]


def _tables(built: BuiltRuleset) -> Iterator[Section]:
    """The tables of the game's battles, then whatever else its rules list by name."""
    tables = reference_tables(built.ruleset)
    titles = {table.title for table in tables}
    for table in each_once(tables):
        title = marked(table.title, table.house)
        yield Section(title, table.columns, table.texts, _alignment(table.texts), text=table.text)
    for part in rule_parts(built).walk():
        for grid in part.grids:
            if grid.names_its_rows and part.title not in titles:
                yield _named_rows(part.title, grid)


def _alignment(rows: Sequence[Sequence[str]]) -> str:
    columns = zip(*rows, strict=False)
    return "".join(
        "c" if at and max(map(len, cells)) < 12 else "l" for at, cells in enumerate(columns)
    )


def _named_rows(title: str, grid: Grid) -> Section:
    columns = [field for field in grid.fields if field.path not in (("name",), ("text",))]
    rows, notes = [], []
    for row in (row for row in grid.rows if not grid.is_removed(row)):
        entry = grid.entry(row)
        name = marked(grid.name_of(row), entry.get("house") == "true")
        rows.append([name, _in_words(grid, row, columns)])
        notes.append(WordsShape().shown(entry.get("text", "")))
    return Section(title, [_("Name"), _("Values")], rows, notes=notes)
