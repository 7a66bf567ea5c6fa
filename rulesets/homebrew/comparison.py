"""What differs from the base, in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulesets.army.checking.limit_words import clauses_of, sentence_of
from rulesets.army.model.limits import Limit
from rulesets.army.model.overlay import limit_key
from rulesets.army.model.ruleset_tree import ORDERED, REMOVED, Place, Tree, respelt, value_at
from rulesets.homebrew import revisions
from rulesets.homebrew.draft import BuiltRuleset, Mark, RulesetDraft
from rulesets.homebrew.grids import catalogue_grids as grids
from rulesets.homebrew.grids import ladder_grids
from rulesets.homebrew.grids.grid import Grid, GridRow
from rulesets.homebrew.grids.rule_grids import rule_parts
from rulesets.homebrew.grids.settings_grids import wielding_grid
from rulesets.language import _, format_number, ngettext


@dataclass(frozen=True)
class BaseDifference:
    place: Place
    part: str
    what: str
    mark: Mark
    before: str = ""
    after: str = ""
    limit: Tree | None = None

    def undone(self, built: BuiltRuleset) -> RulesetDraft:
        if self.limit is None:
            return revisions.reset(built, [self.place])
        gone, back = ([self.limit], []) if self.mark == "added" else ([], [self.limit])
        return revisions.with_limits(built, gone, back)

    @property
    def change(self) -> str:
        if self.mark == "changed":
            return f"{self.before or '–'} → {self.after or '–'}"
        return _("added") if self.mark == "added" else _("removed")


@dataclass(frozen=True)
class ListedLimit:
    """One thing that a limit says."""

    whole: Tree
    clause: Limit
    mark: Mark
    #: The position of the whole limit in the ruleset; `None` if it is removed.
    position: int | None


def listed_limits(built: BuiltRuleset) -> list[ListedLimit]:
    own = revisions.own_limits(built)
    struck = {limit_key(limit) for limit in own if REMOVED in limit}
    inherited = len(built.ruleset.limits) - sum(REMOVED not in limit for limit in own)
    listed = [
        ListedLimit(tree, clause, "added" if built.base and at >= inherited else "", at)
        for at, (tree, limit) in enumerate(
            zip(built.tree["limits"], built.ruleset.limits, strict=True)
        )
        for clause in clauses_of(limit)
    ]
    return listed + [
        ListedLimit(tree, clause, "removed", None)
        for tree in built.base.get("limits", [])
        if limit_key(tree) in struck
        for clause in clauses_of(Limit.model_validate(tree))
    ]


def _all_grids(built: BuiltRuleset) -> Iterator[Grid]:
    yield ladder_grids.peoples_grid(built)
    for key, people in built.ruleset.peoples.items():
        if built.mark(("peoples", key)) != "added":
            for grid in (
                ladder_grids.ranks_grid(built, key),
                ladder_grids.branches_grid(built, key),
            ):
                yield replace(grid, title=f"{grid.title} ({people.name})")
    for make in (
        grids.units_grid,
        grids.gear_grid,
        ladder_grids.steps_grid,
        ladder_grids.rulings_grid,
        wielding_grid,
        grids.stats_grid,
        grids.categories_grid,
        grids.gear_groups_grid,
        grids.mix_grid,
        grids.province_fields_grid,
    ):
        yield make(built)
    for part in rule_parts(built).walk():
        yield from (replace(grid, title=part.title) for grid in part.grids)


def _in_size(grid: Grid) -> Iterator[BaseDifference]:
    """What a table of positions has lost or gained at its edges."""
    old = value_at(grid.built.base, grid.home) or ()
    if grid.is_list and (lost := len(old) - len(grid.rows)) > 0:
        what = ngettext("{count} row", "{count} rows", lost).format(count=format_number(lost))
        yield BaseDifference(grid.home, grid.title, what, "removed")
    if grid.is_matrix and old and len(old[0]) != len(grid.fields):
        before, after = format_number(len(old[0])), format_number(len(grid.fields))
        yield BaseDifference(grid.home, grid.title, _("Columns"), "changed", before, after)


def _in_row(grid: Grid, row: GridRow) -> Iterator[BaseDifference]:
    built, key = grid.built, row.place[-1]
    name = grid.name_of(row) or str(int(key) + 1 if grid.is_list else key)
    if grid.home and (mark := built.mark(row.place)) in ("added", "removed"):
        yield BaseDifference(row.place, grid.title, name, mark)
        return
    for column in grid.fields:
        cell = grid.cell(row, column)
        before = replace(cell, value=value_at(built.base, cell.place))
        is_new_column = grid.is_matrix and before.value is None
        if grid.differs(cell) and not is_new_column:
            what = f"{name}: {column.title}" if column.path else name
            yield BaseDifference(cell.place, grid.title, what, "changed", before.shown, cell.shown)


def differences_of(built: BuiltRuleset) -> Iterator[BaseDifference]:
    if not built.base:
        return
    own = respelt(built.draft.tree, built.base)
    for grid in _all_grids(built):
        yield from _in_size(grid)
        for row in grid.rows:
            if value_at(own, row.place) is not None:
                yield from _in_row(grid, row)
    for section in filter(lambda key: built.mark(("order", key)), ORDERED):
        title = next(grid.title for grid in _all_grids(built) if grid.home == (section,))
        yield BaseDifference(("order", section), title, _("An order of its own"), "added")
    for listed in listed_limits(built):
        if listed.mark:
            place: Place = ("limits",) if listed.position is None else ("limits", listed.position)
            sentence = sentence_of(listed.clause, built.ruleset)
            yield BaseDifference(place, _("Limits"), sentence, listed.mark, limit=listed.whole)
