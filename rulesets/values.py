"""The building blocks of documents: immutable models, and values as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    model_serializer,
    model_validator,
)

from rulesets.language import LANGUAGES, _, current_language
from rulesets.problems import unknown_key

LARGEST_NUMBER = 1_000_000_000


class Frozen(BaseModel):
    """An immutable value. Collections in it are tuples and `Mapping`s."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy that shares what does not change. It validates nothing and forgets caches."""
        fields = type(self).model_fields
        if not changes.keys() <= fields.keys():
            raise TypeError(f"{type(self).__name__} has no {changes.keys() - fields.keys()}")
        copy = self.model_copy(update=changes)
        for cached in copy.__dict__.keys() - fields.keys():
            del copy.__dict__[cached]
        return copy


class BadValue(ValueError):
    """Raised by a validator that knows where, below itself, the fault lies."""

    def __init__(self, message: str, *location: str | int) -> None:
        super().__init__(message)
        self.location = location


def fold_key(key: object) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFC", str(key)).strip()).casefold()


@cache
def _keys_of(model: type[BaseModel]) -> dict[str, str]:
    names = (field.alias or name for name, field in model.model_fields.items())
    return {fold_key(name): name for name in names}


class Handwritten(Frozen):
    """Part of a file that people type: keys in any letter case, and an empty value is absent."""

    @classmethod
    def expand_shorthand(cls, data: Any) -> Any:
        """Override to accept a short form, such as a bare word in place of a mapping."""
        return data

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        data = cls.expand_shorthand(data)
        if not isinstance(data, Mapping):
            return data
        known = _keys_of(cls)
        tidy = {}
        for key, value in data.items():
            name = known.get(key) or known.get(fold_key(key))
            if name is None:
                raise BadValue(unknown_key(str(key), list(known.values())), key)
            if name in tidy:
                raise BadValue(_("The key “{key}” is repeated.").format(key=key), key)
            if value is not None:
                tidy[name] = value
        return tidy


def _fold(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,'’\s])\d{3}(\1\d{3})*")
_WHOLE = re.compile(r"[+-]?\d{1,1000}(?=([.,]0{1,2})?$)")


def read_whole(value: Any) -> Any:
    """Reads a whole number: `080`, `80.0`, and thousands as `3,000`, `3.000` or `3 000`."""
    if not isinstance(value, str):
        return value
    text = value.strip().replace("−", "-")
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if whole := _WHOLE.match(text):
        return int(whole[0])
    raise ValueError(_("“{value}” is not a whole number.").format(value=value[:40]))


def read_points(value: Any) -> int | Fraction:
    """A price: whole, or with up to two decimals after a point or a comma."""
    text = str(float(value) if isinstance(value, Fraction) else value).strip()
    decimal = re.fullmatch(r"\d{1,10}[.,]\d{1,2}", text)
    points = Fraction(text.replace(",", ".")) if decimal else Fraction(read_whole(text))
    if not 0 <= points <= LARGEST_NUMBER:
        raise ValueError(_("A price lies between 0 and 1,000,000,000."))
    return int(points) if points.denominator == 1 else points


def plain_number(value: int | Fraction) -> int | float:
    """Points as JSON and YAML hold them."""
    return int(value) if value.denominator == 1 else float(value)


def read_share(value: Any) -> Fraction:
    """Reads a share exactly: `1/3`, `50%` or `0.5`."""
    text = re.sub(r"\s", "", str(value)).replace(",", ".")
    share = None
    if re.fullmatch(r"\d{1,9}(/[1-9]\d{0,8}|(\.\d{1,9})?%?)", text):
        share = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if share is None or share > 1:
        message = _("“{value}” is not a share between 0 % and 100 %, such as 50% or 1/3.")
        raise ValueError(message.format(value=value))
    return share


def written_share(share: Fraction) -> str:
    """A share as a file holds it, in any language."""
    return f"{float(share * 100):g}%" if (share * 1000).denominator == 1 else str(share)


def _listed(value: Any) -> Any:
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


#: For words from a fixed set: `Annotated[Literal["walk", "run"], AnyCase]`.
AnyCase = BeforeValidator(_fold)
Id = Annotated[str, Field(min_length=1), AnyCase]
#: `[spear, helmet]`, or `spear, helmet` without the brackets.
Ids = Annotated[tuple[Id, ...], BeforeValidator(_listed)]
Whole = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER), BeforeValidator(read_whole)]
Count = Annotated[int, Field(ge=0, le=LARGEST_NUMBER), BeforeValidator(read_whole)]
Positive = Annotated[int, Field(ge=1, le=LARGEST_NUMBER), BeforeValidator(read_whole)]
Points = Annotated[
    int | Fraction,
    PlainValidator(read_points, json_schema_input_type=float),
    PlainSerializer(plain_number),
]
Share = Annotated[
    Fraction,
    PlainValidator(read_share, json_schema_input_type=str | float),
    PlainSerializer(written_share),
]


class Wording(Handwritten):
    """A text from a ruleset, in each language; a bare text serves all. `str()` picks one."""

    en: str = ""
    de: str = ""

    @classmethod
    def expand_shorthand(cls, data: Any) -> Any:
        return {"en": data} if isinstance(data, str) else data

    @model_serializer
    def _shorten(self) -> str | dict[str, str]:
        return {"en": self.en, "de": self.de} if self.de else self.en

    def __str__(self) -> str:
        return getattr(self, current_language()) or self.en or self.de

    def __bool__(self) -> bool:
        return bool(self.en or self.de)

    def in_all_languages(self) -> list[str]:
        return [text for language in LANGUAGES if (text := getattr(self, language))]
