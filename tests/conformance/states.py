"""Describes an evaluation in the words of the conformance protocol, and compares it."""

from rulesets.battlescribe.evaluation.answers import categories_of, with_answers
from rulesets.battlescribe.evaluation.breaches import Fault
from rulesets.battlescribe.evaluation.evaluation import by_name
from rulesets.battlescribe.evaluation.nodes import ForceNode, SelectionNode
from rulesets.battlescribe.evaluation.tree import options_in
from rulesets.battlescribe.roster.model import NO_CATEGORY, walk
from tests.conformance.setup_files import require_known

_SOURCE = "page publicationId "
_PART = _SOURCE + "name entryId profiles rules customName customNotes "
_FORCE = _PART + (
    "hidden selections selectionCount childForces childForceCount categories categoryCount"
    " availableEntryCount publications catalogueId catalogueName"
)
_SELECTION = _PART + (
    "hidden type number costs children childCount categories publicationName entryGroupId"
)
_ERROR = "on from messageContains"
#: What may be expected of the state, and of the items of each list in it.
KEYS = {
    "state": "name gameSystemId gameSystemName forces forceCount selectionCount costs costCount"
    " costLimits costLimitCount errors errorsContain errorCount",
    "forces": _FORCE,
    "childForces": _FORCE,
    "selections": _SELECTION,
    "children": _SELECTION,
    "costs": "name typeId value hidden",
    "costLimits": "name typeId value hidden",
    "profiles": _SOURCE + "name typeId typeName hidden characteristics",
    "characteristics": "name typeId value",
    "rules": _SOURCE + "name description hidden",
    "categories": _PART + "primary",
    "publications": "id name",
    "errors": _ERROR,
    "errorsContain": _ERROR,
}
_IN_ORDER = ("forces", "childForces", "selections", "children")
_ERROR_KEYS = ("errors", "errorsContain", "errorCount")


def require_known_state(expected, kind="state"):
    require_known(expected, KEYS[kind], kind)
    for key, value in expected.items():
        for item in value if key in KEYS else ():
            require_known_state(item, key)


def state_of(evaluation):
    roster = with_answers(evaluation)
    saved = {part.id: part for part in walk(roster)}
    totals = {total.type_id: total for total in evaluation.totals}

    def costs(listed):
        return [
            {"typeId": c.type_id, "name": c.name, "value": c.value, "hidden": hidden(c.type_id)}
            for c in listed
        ]

    def hidden(type_id):
        return type_id in totals and totals[type_id].hidden

    def selection(node):
        part = saved[node.id]
        free = [c for c in roster.costs if c.type_id not in node.costs]
        return _part(part) | {
            "hidden": node.hidden,
            "type": part.type,
            "number": part.number,
            "entryGroupId": part.group_id,
            "publicationName": node.force.catalogue.publications.get(part.publication_id, ""),
            "costs": costs(part.costs) + [cost | {"value": 0.0} for cost in costs(free)],
            "categories": list(map(_category, part.categories)),
            "children": list(map(selection, by_name(node.selections))),
            "childCount": len(node.selections),
        }

    def force(node):
        part = saved[node.id]
        return _part(part) | {
            "hidden": node.hidden,
            "catalogueId": part.catalogue_id,
            "catalogueName": part.catalogue_name,
            "availableEntryCount": sum(not each.is_group for each in options_in(node).direct),
            "publications": [{"id": each.id, "name": each.name} for each in part.publications],
            "categories": list(map(_category, part.categories)),
            "categoryCount": len(part.categories),
            "selections": list(map(selection, by_name(node.selections))),
            "selectionCount": len(node.selections),
            "childForces": list(map(force, by_name(node.forces))),
            "childForceCount": len(node.forces),
        }

    return {
        "name": roster.name,
        "gameSystemId": roster.game_id,
        "gameSystemName": roster.game_name,
        "forces": list(map(force, by_name(evaluation.root.forces))),
        "forceCount": len(roster.forces),
        "selectionCount": sum(len(each.selections) for each in roster.forces),
        "costs": costs(roster.costs),
        "costCount": len(roster.costs),
        "costLimits": costs(roster.cost_limits),
        "costLimitCount": len(roster.cost_limits),
    }


def _info(info):
    return {"name": info.name, "page": info.page, "publicationId": info.publication_id}


def _part(part):
    rules = [_info(r) | {"description": r.description, "hidden": r.hidden} for r in part.rules]
    return _info(part) | {
        "entryId": part.entry_id,
        "customName": part.custom_name,
        "customNotes": part.custom_notes,
        "rules": rules,
        "profiles": list(map(_profile, part.profiles)),
    }


def _profile(profile):
    values = [
        {"name": c.name, "typeId": c.type_id, "value": c.value} for c in profile.characteristics
    ]
    return _info(profile) | {
        "typeId": profile.type_id,
        "typeName": profile.type_name,
        "hidden": profile.hidden,
        "characteristics": values,
    }


def _category(category):
    return _part(category) | {"primary": category.primary}


def differences(expected, evaluation):
    """How the evaluation differs from what one engine is expected to have."""
    plain = {key: value for key, value in expected.items() if key not in _ERROR_KEYS}
    yield from _differences(plain, state_of(evaluation), "state")
    yield from _error_differences(expected, list(_errors(evaluation)))


def _differences(expected, actual, where):
    if "entryId" in actual and "hidden" in actual:
        expected = {"hidden": "false"} | expected
    for key, wanted in expected.items():
        found, place = actual[key], f"{where}.{key}"
        if key in _IN_ORDER:
            if len(wanted) != len(found):
                yield f"{place}: {[each['name'] for each in found]}, and not {len(wanted)}"
            for at, (one, other) in enumerate(zip(wanted, found, strict=False)):
                yield from _differences(one, other, f"{place}[{at}]")
        elif key in KEYS:
            yield from _unordered_differences(key, wanted, found, place)
        elif found != _typed(wanted, found):
            yield f"{place}: {found!r}, and not {wanted!r}"


def _typed(text, like):
    if isinstance(like, bool):
        return {"true": True, "false": False}[text.lower()]
    return text if isinstance(like, str) else float(text)


def _unordered_differences(key, wanted, found, place):
    left = list(found)
    for one in wanted:
        match = next((each for each in left if not any(_differences(one, each, place))), None)
        if match is None:
            yield f"{place}: {one} is not among {left}"
        else:
            left.remove(match)
    # A case lists the characteristics that matter to it, and the costs that are not zero.
    if key != "characteristics" and (left := [each for each in left if each.get("value") != 0]):
        yield f"{place}: {left} is not expected"


def _errors(evaluation):
    """Each breach as its source, its wording, and all ways to name its owner and its scope."""
    for breach in evaluation.breaches:
        rule, owner = breach.rule, breach.owner
        if rule:
            source = f"{rule.constraint.owner_id}/{rule.constraint.id}"
        elif breach.fault is Fault.COST_LIMIT:
            source = f"costLimits/{breach.text}"
        else:
            source = f"{owner.entry.target.id if owner.entry else ''}/{breach.fault}"
        scope = rule.scope if rule else owner.parent or owner
        if isinstance(scope, ForceNode) and (not rule or rule.constraint.query.scope == "parent"):
            container = _category_names(scope, owner) or _names(scope)
        else:
            container = _names(scope)
        error = source, breach, _names(owner) | container
        # BattleScribe repeats a breach of a force entry for each force of that entry.
        yield from [error] * (len(rule.counted) if rule and isinstance(owner, ForceNode) else 1)


def _names(node):
    if node.parent is None:
        return {"roster"}
    if node.entry and node.entry.target.tag == "categoryEntry":
        return _category_names(node.force, node)
    if not isinstance(node, ForceNode | SelectionNode):
        return {"group"} if node.entry.is_group else set()
    kind = "force" if isinstance(node, ForceNode) else "selection"
    ids = (node.id, node.entry.id, node.entry.target.id) if node.entry else (node.id,)
    return {kind, *(f"{kind} {each}" for each in ids)}


def _category_names(force, owner):
    if owner.entry is None or owner.entry.target.tag == "forceEntry":
        return set()
    is_category = owner.entry.target.tag == "categoryEntry"
    wanted = owner.entry.target.id if is_category else owner.primary or NO_CATEGORY
    ids = [each.id for each in categories_of(force) if each.entry_id == wanted]
    return {"category", *(f"category {each}" for each in (wanted, *ids))}


def _error_differences(expected, errors):
    shown = [(source, sorted(names)) for source, _breach, names in errors]
    if "errorCount" in expected and int(expected["errorCount"]) != len(errors):
        yield f"errors: {shown}, and not {expected['errorCount']}"
    for key in ("errors", "errorsContain"):
        left = list(errors)
        for wanted in expected.get(key, []):
            match = next((each for each in left if _is_error(wanted, *each)), None)
            if match is None:
                yield f"{key}: {wanted} is not among {shown}"
            else:
                left.remove(match)
        is_whole = "errors" in expected or not expected.keys() & set(_ERROR_KEYS)
        if key == "errors" and is_whole and left:
            yield f"errors: more than expected in {shown}"


def _is_error(wanted, source, breach, names):
    words = f"{breach.fault} {breach.limit or 0:g} {breach.owner.name} {breach.text}"
    return (
        wanted["from"] == source
        and wanted["on"].strip() in names
        and wanted.get("messageContains", "").casefold() in words.casefold()
    )
