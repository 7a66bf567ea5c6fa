"""Stores an evaluation's names, costs, profiles, rules and categories in its roster."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rulesets.battlescribe.evaluation.details import profiles_of, rules_of
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.evaluation.modifiers import name_of, text_of
from rulesets.battlescribe.evaluation.nodes import ForceNode, Node, SelectionNode, stand_in
from rulesets.battlescribe.evaluation.slots import slots_of
from rulesets.battlescribe.roster.model import (
    NO_CATEGORY,
    NOTHING,
    Category,
    Cost,
    Force,
    Profile,
    Publication,
    Roster,
    Rule,
    Selection,
)

Info = TypeVar("Info", Profile, Rule)


def with_answers(evaluation: Evaluation) -> Roster:
    """The roster as it is to be saved. What the game lacks stays as it was stored."""
    roster, game = evaluation.roster, evaluation.game
    if game is None:
        return roster
    names = {total.type_id: total.name for total in evaluation.totals}
    names |= {key: kind.name for key, kind in evaluation.cost_types.items()}
    totals = {total.type_id: total.value for total in evaluation.totals}
    return replace(
        roster,
        game_name=game.name,
        game_revision=str(game.revision),
        costs=_costs(totals, names, roster.costs),
        forces=tuple(_force(force, names) for force in evaluation.root.forces),
    )


def categories_of(node: ForceNode | SelectionNode) -> Sequence[Category]:
    """The categories of a selection, or the slots of a force, with their names."""
    force = node.force
    if node.entry is None or force is None or force.catalogue is None:
        return node.stored.categories
    known = force.catalogue.categories
    stored = {each.entry_id.rpartition("::")[2]: each for each in node.stored.categories}

    def category(key: str, name: str, **more: Any) -> Category:
        # The id follows from the place, so that saving twice gives the same file.
        digits = f"{zlib.crc32(node.id.encode()):08x}{zlib.crc32(key.encode()):08x}"
        identifier = "-".join(digits[at : at + 4] for at in range(0, 16, 4))
        old = stored.get(key) or Category(id=identifier, name=name, entry_id=key)
        return replace(old, name=name, entry_id=key, primary=key == node.primary, **more)

    if isinstance(node, SelectionNode):
        return [category(key, name_of(stand_in(force, known[key]))) for key in node.categories]
    slots = [
        category(
            key,
            name_of(stand_in(force, slot)),
            publication_id=slot.get("publicationId"),
            page=slot.get("page"),
        )
        for key, slot in slots_of(force).items()
    ]
    return [category(NO_CATEGORY, "Uncategorised"), *slots]


def keywords_of(node: SelectionNode) -> list[str]:
    """The names of a selection's categories, without those that the data hides."""
    catalogue = node.force.catalogue if node.force else None
    known = catalogue.categories if catalogue else {}
    return [
        category.name
        for category in categories_of(node)
        if category.entry_id != NO_CATEGORY
        and not (category.entry_id in known and known[category.entry_id].hidden)
    ]


def _force(node: ForceNode, names: Mapping[str, str]) -> Force:
    force = replace(
        node.stored,
        selections=tuple(_selection(each, names) for each in node.selections),
        forces=tuple(_force(each, names) for each in node.forces),
    )
    if node.entry is None or node.catalogue is None:
        return force
    old = {publication.id: publication for publication in force.publications}
    return replace(
        force,
        **_common(node, names),
        catalogue_name=node.catalogue.name,
        catalogue_revision=str(node.catalogue.revision),
        publications=tuple(
            Publication(id=key, name=name, unknown=old[key].unknown if key in old else NOTHING)
            for key, name in node.catalogue.publications.items()
        ),
    )


def _selection(node: SelectionNode, names: Mapping[str, str]) -> Selection:
    if node.entry is None:
        return node.stored
    return replace(
        node.stored,
        **_common(node, names),
        type=node.type,
        group_id=node.entry.groups[-1].id if node.entry.groups else "",
        selections=tuple(_selection(each, names) for each in node.selections),
    )


def _common(node: ForceNode | SelectionNode, names: Mapping[str, str]) -> dict[str, Any]:
    assert node.entry
    return {
        "name": node.name,
        "entry_id": node.entry.id,
        "publication_id": node.entry.target.element.get("publicationId", ""),
        "page": page_of(node),
        "costs": _costs(node.costs, names, node.stored.costs),
        "categories": tuple(categories_of(node)),
        "profiles": _keeping_unknown(profiles_of(node), node.stored.profiles),
        "rules": _keeping_unknown(rules_of(node), node.stored.rules),
    }


def page_of(node: Node) -> str:
    return text_of(node, "page", node.entry.target.element.get("page", "") if node.entry else "")


def _costs(
    values: Mapping[str, float], names: Mapping[str, str], stored: Iterable[Cost]
) -> tuple[Cost, ...]:
    unknown = {cost.type_id: cost.unknown for cost in stored}
    return tuple(
        Cost(key, names.get(key, ""), value, unknown.get(key, NOTHING))
        for key, value in values.items()
    )


def _keeping_unknown(fresh: Iterable[Info], stored: Iterable[Info]) -> tuple[Info, ...]:
    old = {info.id.rpartition("::")[2]: info for info in stored}
    found = []
    for info in fresh:
        if before := old.get(info.id.rpartition("::")[2]):
            info = replace(info, unknown=before.unknown)
            if isinstance(info, Profile):
                unknown = {each.type_id: each.unknown for each in before.characteristics}
                values = tuple(
                    replace(each, unknown=unknown.get(each.type_id, NOTHING))
                    for each in info.characteristics
                )
                info = replace(info, characteristics=values)
        found.append(info)
    return tuple(found)
