"""The values that a game asks of each land province."""

from collections.abc import Mapping

from rulesets.army.model.ruleset import ProvinceField
from rulesets.atlas.model.parts import FieldValue, Province
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.values import LARGEST_NUMBER, read_whole

Fields = Mapping[str, ProvinceField]


def field_value(province: Province, key: str, field: ProvinceField) -> FieldValue:
    """The province's value in the field's kind, even if a text was left in place of a number."""
    value = province.fields.get(key, "")
    if field.kind == "text":
        return str(value)
    return value if isinstance(value, int) else 0


def read_field(field: ProvinceField, text: str) -> FieldValue | None:
    """A value as it was typed or pasted. `None` for an empty cell."""
    if field.kind == "text" or not text.strip():
        return text.strip() or None
    try:
        number: int = read_whole(text)
    except ValueError as error:
        raise Refusal(str(error)) from error
    if not 0 <= number <= LARGEST_NUMBER:
        message = _("{field} lies between 0 and {limit}.")
        raise Refusal(message.format(field=field.name, limit=format_number(LARGEST_NUMBER)))
    return number
