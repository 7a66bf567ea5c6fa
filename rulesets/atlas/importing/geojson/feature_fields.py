"""Which field of a GeoJSON file means what, and which features belong together."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from rulesets.atlas.importing.choices import ImportChoices
from rulesets.atlas.importing.facts import MOST_OWNERS
from rulesets.atlas.importing.geojson.features import Feature
from rulesets.atlas.importing.outlines.shapes import Array
from rulesets.atlas.importing.remarks import some_of
from rulesets.atlas.importing.words import fold_name, headings_with, key_for, kind_called, words
from rulesets.atlas.model.map import Fields
from rulesets.files.tables import fold_heading
from rulesets.language import _
from rulesets.problems import Refusal, nearest

_SAMPLE = 2000
_LONGEST_NAME = 60


def fields_in(features: Sequence[Feature]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for feature in features for key in feature.properties))


def field_called(name: str, known: Sequence[str]) -> str:
    """The field of that name, as the file spells it."""
    alike = [key for key in known if fold_heading(key) == fold_heading(name)]
    if name in known or alike:
        return name if name in known else alike[0]
    if meant := nearest(name, known):
        message = _("The file has no field “{name}”. Did you mean “{meant}”?")
        raise Refusal(message.format(name=name, meant=meant))
    if not known:
        raise Refusal(_("The file has no field “{name}”, nor any other.").format(name=name))
    message = _("The file has no field “{name}”. It has: {known}.")
    raise Refusal(message.format(name=name, known=some_of(known)))


def meanings(features: Sequence[Feature], choices: ImportChoices, fields: Fields) -> dict[str, str]:
    """The file's field for each fact of a province: as chosen, or else by its name."""
    known, headings = fields_in(features), headings_with(fields)
    found = {key: field for field in reversed(known) if (key := key_for(field, headings))}
    kinds = {feature.properties.get(found.get("kind", ""), "land") for feature in features}
    if not any(kind_called(kind) == "sea" for kind in kinds):
        found.pop("kind", None)  # a kind of something else, such as “state” or “county”
    if len({feature.properties.get(found.get("owner", "")) for feature in features}) > MOST_OWNERS:
        del found["owner"]  # of plots of land, and no realms
    chosen = {
        "name": name_field(features) if choices.name_field is None else choices.name_field,
        "owner": choices.owner_field,
        "terrain": choices.terrain_field,
    }
    for key, field in choices.fields.items():
        if (meant := key_for(key, headings)) is None:
            message = _("A province has no “{name}” in this game. Possible: {known}.")
            raise Refusal(message.format(name=key, known=", ".join(headings)))
        chosen[meant] = field
    given = {key: field and field_called(field, known) for key, field in chosen.items()}
    found |= {key: field for key, field in given.items() if field is not None}
    return {key: field for key, field in found.items() if field}


def name_field(features: Sequence[Feature]) -> str:
    """The field that tells the features apart in words, and is best called like a name."""
    sample = features[:: len(features) // _SAMPLE + 1]
    scores = {}
    for field in fields_in(sample):
        values = {feature.properties[field] for feature in sample if field in feature.properties}
        wordy = sum(map(_is_wordy, values)) / len(values)
        hint = _name_hint(field)
        if hint > 1 or (wordy > 0.5 and key_for(field, words().headings) in (None, "id")):
            level = int((re.findall(r"\d{1,3}", field) or [0])[-1])
            # Of NAME_2 and NAME_3, the finer level.
            scores[field] = ((len(values) - 0.9) * (0.2 + wordy) * hint, level, -len(field))
    return max(scores, key=scores.__getitem__, default="")


def _is_wordy(text: str) -> bool:
    is_code = len(text) <= 4 and text.isupper() and text.isascii()
    letters = sum(map(str.isalpha, text))
    return letters * 3 >= len(text) * 2 and len(text) <= _LONGEST_NAME and not is_code


def _name_hint(field: str) -> float:
    hints = words().name_fields
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", field).casefold()
    parts = re.findall(r"[^\W\d_]+", spaced)
    if {"id", "code", "len", "length"} & set(parts):
        return 1
    if len(parts) == 1 and parts[0] in hints:
        return 8
    if any(part in hints or part.endswith(("name", "naam", "名")) for part in parts):
        return 3
    return 1


def groups_by(features: Sequence[Feature], field: str) -> Array:
    """A number for each feature. One without a value stands alone."""
    numbers: dict[object, int] = {}
    keys = (fold_name(each.properties.get(field, "")) or each.number for each in features)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def island_groups(features: Sequence[Feature], shapes: Array, name: str) -> Array:
    """Joins the features that are alike in name and all else, unless some share a border."""
    ignored = set(map(fold_heading, words().piece_fields))
    compared = [key for key in fields_in(features) if fold_heading(key) not in ignored]
    namesakes = Counter(feature.properties.get(name) for feature in features)
    alike = defaultdict(list)
    for at, feature in enumerate(features):
        if (called := feature.properties.get(name)) and namesakes[called] > 1:
            alike[tuple(map(feature.properties.get, compared))].append(at)
    leaders = np.arange(len(features))
    for members in alike.values():
        if _lie_apart(shapes[members]):
            leaders[members] = members[0]
    groups: Array = np.unique(leaders, return_inverse=True)[1]
    return groups


def _lie_apart(shapes: Array) -> bool:
    """Whether no shapes touch, but for a piece cut off at the date line or a rare islet."""
    one, other = shapely.STRtree(shapes).query(shapes, predicate="intersects")
    one, other = one[one < other], other[one < other]
    borders = shapely.intersection(shapes[one], shapes[other])
    west, _south, east, _north = shapely.bounds(borders).T
    real = (shapely.length(borders) > 0) & ~((west == east) & (np.abs(west) == 180))
    return bool(np.count_nonzero(real) * 4 < len(shapes) - 1) or len(shapes) == 1


def common_facts(members: Sequence[Feature], meaning: Mapping[str, str]) -> dict[str, str]:
    """For each fact the value that most of the features have."""
    facts = {}
    for key, field in meaning.items():
        values = [each.properties[field] for each in members if field in each.properties]
        if values:
            facts[key] = values[0] if len(values) == 1 else Counter(values).most_common(1)[0][0]
    return facts
