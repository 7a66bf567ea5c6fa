"""Every game's own data can be edited without knowing its file."""

import re

import pytest

from rulesets.games import library
from rulesets.homebrew.draft import RulesetDraft
from rulesets.homebrew.grids.catalogue_grids import gear_grid, units_grid
from rulesets.homebrew.grids.ladder_grids import peoples_grid
from rulesets.homebrew.grids.rule_grids import rule_parts
from rulesets.homebrew.grids.shapes import ChoiceShape, Data, Items, Shape
from rulesets.language import use_language


def grids_of(game):
    built = library.build_draft(RulesetDraft({"id": "club", "limits": []}, game))
    tables = [grid for part in rule_parts(built).walk() for grid in part.grids]
    return [*tables, units_grid(built), gear_grid(built), peoples_grid(built)]


def cells_of(grid):
    return [(row, field, grid.cell(row, field)) for row in grid.rows for field in grid.fields]


@pytest.mark.parametrize("game", library.builtin_ids())
def test_no_cell_asks_for_yaml_and_each_reads_what_it_shows(game):
    for grid in grids_of(game):
        for row, field, cell in cells_of(grid):
            assert not isinstance(cell.shape, Data), cell.place
            if cell.value is not None and field.path != ("name",):
                again = cell.shape.read(cell.typed, None)
                assert cell.shape.typed(again) == cell.typed, (row, field.title)


@pytest.mark.parametrize("game", library.builtin_ids())
def test_what_can_be_chosen_has_german_names(game):
    def choices(language):
        use_language(language)
        shapes = (cell.shape for grid in grids_of(game) for *_at, cell in cells_of(grid))
        return {tuple(shape.labels.values()) for shape in shapes if isinstance(shape, ChoiceShape)}

    try:
        assert choices("de") & choices("en") <= {()}
    finally:
        use_language("en")


@pytest.mark.parametrize("game", library.builtin_ids())
def test_no_cell_shows_an_id_for_a_name(game):
    for grid in grids_of(game):
        for _row, _field, cell in cells_of(grid):
            if type(cell.shape) in (Shape, Items):
                assert not re.search(r"\b[a-z_]{3,}\b", cell.shown), cell.place


@pytest.mark.parametrize(
    ("game", "key", "typed", "ids"),
    [
        ("feudal", "on_maps", "Wald, Hills, taiga", ["forest", "hills", "taiga"]),
        ("realms", "fast_category", "Riders", "mounted"),
        ("realms", "fast_category", "flying", "flying"),
    ],
)
def test_what_may_come_from_outside_is_read_by_name_or_as_typed(game, key, typed, ids):
    cells = (cell for grid in grids_of(game) for *_at, cell in cells_of(grid))
    assert next(cell for cell in cells if cell.place[-1] == key).shape.read(typed, None) == ids
