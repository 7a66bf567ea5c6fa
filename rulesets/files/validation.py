"""Pydantic's errors in plain words."""

from typing import Any

from pydantic import ValidationError

from rulesets.language import N_, _, format_number

Location = tuple[str | int, ...]

_TEXT = N_("“{key}” must be a text. Put it in quotes if it holds brackets or a colon.")
_LIST = N_("“{key}” must be a list.")
_MAPPING = N_("“{key}” must hold keys with values, such as name: Guard.")
_WHOLE = N_("“{key}” must be a whole number.")
_NUMBER = N_("“{key}” must be a number.")
_YES_OR_NO = N_("“{key}” must be true or false.")
_CHOICE = N_("“{key}” cannot be “{value}”. Possible: {expected}.")
_MESSAGES = {
    "missing": N_("The key “{key}” is missing."),
    "extra_forbidden": N_("Unknown key “{key}”."),
    "greater_than_equal": N_("“{key}” is {value}, but must be at least {ge}."),
    "less_than_equal": N_("“{key}” is {value}, but the limit is {le}."),
    "string_too_short": N_("“{key}” must not be empty."),
    "too_short": N_("“{key}” holds too few entries."),
    "too_long": N_("“{key}” holds too many entries."),
    "json_invalid": N_("The file is damaged."),
    "literal_error": _CHOICE,
    "enum": _CHOICE,
    "string_type": _TEXT,
    "tuple_type": _LIST,
    "list_type": _LIST,
    "dict_type": _MAPPING,
    "mapping_type": _MAPPING,
    "model_type": _MAPPING,
    "int_type": _WHOLE,
    "int_parsing": _WHOLE,
    "int_from_float": _WHOLE,
    "float_type": _NUMBER,
    "float_parsing": _NUMBER,
    "finite_number": _NUMBER,
    "bool_type": _YES_OR_NO,
    "bool_parsing": _YES_OR_NO,
}
_OTHER = N_("“{key}” cannot be “{value}”.")
_NEGATIVE = N_("“{key}” is {value}, but cannot be negative.")


def explain(error: ValidationError) -> tuple[str, Location]:
    """The first fault, and the keys and positions that lead to it."""
    fault = error.errors(include_url=False)[0]
    location = fault["loc"]
    details: dict[str, Any] = dict(fault.get("ctx", {}))
    key = next((step for step in reversed(location) if isinstance(step, str)), "")
    if cause := details.get("error") if fault["type"] == "value_error" else None:
        below: Location = getattr(cause, "location", ())
        return (f"{key}: {cause}" if key and not below else str(cause)), location + below
    message = _NEGATIVE if details.get("ge") == 0 else _MESSAGES.get(fault["type"], _OTHER)
    for bound in details.keys() & {"ge", "le"}:
        details[bound] = format_number(details[bound])
    if "expected" in details:
        details["expected"] = str(details["expected"]).replace("' or '", ", ").replace("'", "")
    value = str(fault["input"])[:60]
    return _(message).format_map(details | {"key": key, "value": value}), location
