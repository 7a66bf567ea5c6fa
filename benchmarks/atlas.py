"""Edits, generating, opening and saving, on a large map beside a small one."""

import random
from collections.abc import Callable, Iterator
from functools import cache, partial

import shapely

from benchmarks.measuring import Figure, in_new_process, side_by_side
from desktop.atlas.kind import KIND
from desktop.shell.documents.document import Document
from rulesets.atlas.editing.borders import move_point
from rulesets.atlas.editing.drawing import merge, split
from rulesets.atlas.generation.recipe import Recipe
from rulesets.atlas.generation.world import generate
from rulesets.atlas.mapfile import dump_map, load_map
from rulesets.atlas.model.edits import change_provinces
from rulesets.atlas.model.map import Map
from rulesets.files.source import parse_source
from rulesets.games.library import ruleset_for

LARGE = 10_000
Edit = Callable[[Map, int], Map]


def generated(provinces: int) -> Map:
    return generate(Recipe(provinces=provinces, players=4), ruleset_for("realms"), "realms")


sample = cache(generated)


def drag(map: Map, id: int) -> Map:
    x, y = shapely.get_coordinates(map.provinces[id].shape)[3].tolist()
    return move_point(map, (x, y), (x + 0.5, y + 0.5))


def halve(map: Map, id: int) -> Map:
    left, top, right, bottom = map.provinces[id].shape.bounds
    return split(map, [(left - 1, top - 2), (right + 1, bottom)], only=[id])


def join(map: Map, id: int) -> Map:
    return merge(map, [id, *sorted(map.bordering(id))[:1]])


def repaint(map: Map, id: int) -> Map:
    return change_provinces(map, [id], owner=(map.provinces[id].owner or 0) % 4 + 1)


EDITS = {"Drag a point": drag, "Split": halve, "Merge": join, "Repaint an owner": repaint}


def edited(map: Map, edits: list[Edit]) -> Document[Map]:
    edit_here_and_there(document := Document(KIND, map), edits)
    return document


def edit_here_and_there(document: Document[Map], edits: list[Edit]) -> None:
    """Each edit at another place, as one undo step."""
    dice = random.Random(1)
    for edit in edits:
        before = document.value
        while document.value is before:
            if (id := dice.randrange(before.next_id)) in before.provinces:
                document.edit("", partial(edit, id=id))


def undo_and_redo(document: Document[Map]) -> None:
    """With what a view has to ask after each step."""
    stack = document.undo_stack
    for step in [stack.undo] * stack.count() + [stack.redo] * stack.count():
        before = document.value
        step()
        document.value.reshaped_since(before)


def ten_times(work: Callable[[], object]) -> None:
    for _run in range(10):
        work()


def figures() -> Iterator[Figure]:
    maps = sample(LARGE), sample(300)
    steps = 100
    for name, edit in EDITS.items():
        large, small = side_by_side(*(partial(edited, map, [edit] * steps) for map in maps))
        yield Figure(f"{name}: 10,000 provinces, 300", large / steps, small / steps, at_most=2)
    documents = [edited(map, [*EDITS.values()] * (steps // 4)) for map in maps]
    large, small = side_by_side(*(partial(undo_and_redo, one) for one in documents), repeats=20)
    yield Figure("Undo: 10,000 provinces, 300", large / steps / 2, small / steps / 2, at_most=2)

    files = {size: dump_map(sample(size)) for size in (LARGE, 1000)}
    for name, work in {
        "Generate": generated,
        "Open": lambda size: load_map(parse_source(files[size])),
        "Save": lambda size: dump_map(sample(size)),
    }.items():
        # Ten small maps take about as long as one large one, so a busy machine slows both alike.
        runs = partial(work, LARGE), partial(ten_times, partial(work, 1000))
        large, small = side_by_side(*runs, repeats=3)
        yield Figure(f"{name}: 10,000 provinces, 1,000", large, small / 10, at_most=12)

    _seconds, megabytes = in_new_process(
        "from benchmarks.atlas import *\n"
        "document = edited(sample(LARGE), [*EDITS.values()] * 250)\n"
        "assert document.undo_stack.count() == 1000"
    )
    yield Figure("Peak memory: generate 10,000, then 1,000 edits", megabytes, 500, unit="MB")
