"""A roster as plain text, for a chat or a mail; and any such list read back."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from rulesets.army.exchange.edition import Edition
from rulesets.army.exchange.fields import (
    DERIVED_FIELDS,
    ROSTER_FIELDS,
    SQUAD_FIELDS,
    gear_list,
    house_values,
    own_values,
    roster_fields,
)
from rulesets.army.exchange.names import Names, unit_names
from rulesets.army.exchange.parsed_list import MOST_SUGGESTIONS, ParsedList
from rulesets.army.exchange.typed import read_squads
from rulesets.army.exchange.words import NOTHING, any_of, escaped, key_of, unescaped, word
from rulesets.army.model.gear import Outfit
from rulesets.army.model.muster import count_models, count_points
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.files.errors import FileError
from rulesets.files.limits import SQUADS
from rulesets.language import _, format_number

#: A text with more lines that mean nothing is no army list.
MOST_DOUBTS = SQUADS.most

_DETAILS = ("gear", "secret", "profile", "notes")
_LABELS = (*ROSTER_FIELDS, *SQUAD_FIELDS, *DERIVED_FIELDS)
_BULLET = re.compile(r"[\s>]*(?:(?:[-*+•·–▪◦]|\d{1,4}[.)])\s+|•)?")
#: In the name of a unit, these would be read as part of the line around it.
_SYNTAX = '"“„«»”|,;+'
_DECORATION = " \t=#*_~:+-–—"


def write_text(edition: Edition) -> str:
    return "\n".join(_lines(edition)) + "\n"


def _labelled(key: str, value: object, indent: str = "") -> Iterator[str]:
    if value != "":
        lines = str(value).split("\n") if key.endswith("notes") else [str(value)]
        yield from (f"{indent}{word(key)}: {escaped(line)}".rstrip(" ") for line in lines)


def _lines(edition: Edition) -> Iterator[str]:
    roster, ruleset, review = edition.roster, edition.ruleset, edition.review
    for key, value in roster_fields(roster, ruleset).items():
        yield from _labelled(key, value)
    total = f"{count_models(roster.models)}, {count_points(review.muster.points)}"
    yield from _labelled("total", total)
    yield from _labelled("verdict", review.verdict)
    for problem in review.problems:
        yield from _labelled("problem", problem.message)
    yield from _labelled("version", edition.remark)

    def rank_of(pair: tuple[Squad, Outfit]) -> str:
        place = review.places.get(pair[0].unit)
        return place[0].name if place else ""

    pairs = list(zip(roster.squads, review.muster.outfits, strict=True))
    runs = [(rank, list(run)) for rank, run in groupby(pairs, rank_of)]
    # The squads keep their order, so ranks are headings only where each comes once.
    is_by_rank = len(dict(runs)) == len(runs)
    for rank, run in runs if is_by_rank else [("", pairs)]:
        yield f"\n== {escaped(rank)} ==" if rank else ""
        for squad, outfit in run:
            yield from _squad_lines(squad, outfit, edition)


def _squad_lines(squad: Squad, outfit: Outfit, edition: Edition) -> Iterator[str]:
    roster, ruleset = edition.roster, edition.ruleset
    unit = escaped(unit_names(ruleset, roster.people).spell(squad.unit, squad.count), _SYNTAX)
    name = f' "{escaped(squad.name)}"' if squad.name else ""
    points = f"{format_number(outfit.cost(squad.count))} {word('pts')}"
    yield f"{squad.count}x {unit}{name} [{points}]"
    no_gear = NOTHING if outfit.unit and outfit.unit.gear else ""
    values = (
        f"{ruleset.stat_heading(key)} {stat.format(outfit.profile[key])}"
        for key, stat in ruleset.stats.items()
        if key in outfit.profile
    )
    for key, value in (
        ("gear", gear_list(squad.gear, roster, ruleset) or no_gear),
        ("secret", gear_list(squad.secret_gear, roster, ruleset)),
        ("values", ", ".join(values)),
        ("house", house_values(squad, ruleset)),
        ("profile", own_values(squad)),
        ("notes", squad.notes),
    ):
        yield from _labelled(key, value, "    ")


def labelled_lines(text: str) -> Iterator[tuple[int, str | None, str]]:
    """Each filled line: its number, the key of its label if it has one, and the rest."""
    for number, written in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        line = _BULLET.sub("", written, count=1).strip()
        label, colon, rest = line.partition(":")
        if colon and (key := key_of(label, _LABELS)):
            yield number, key, rest.strip()
        elif line.strip(_DECORATION + ",;"):
            yield number, None, line


def read_list(text: str, ruleset: Ruleset) -> ParsedList:
    """Parses an army list, whether we wrote it or someone typed it."""
    reader = _Reader(ruleset)
    for number, key, rest in labelled_lines(text):
        if key:
            reader.read_field(number, key, rest)
        else:
            reader.read_line(number, rest)
        if len(reader.draft.doubts) > MOST_DOUBTS:
            message = _("This is no army list: more than {limit} lines were not understood.")
            raise FileError(message.format(limit=format_number(MOST_DOUBTS)))
    return reader.finish()


class _Reader:
    def __init__(self, ruleset: Ruleset) -> None:
        self.draft = ParsedList()
        self._units = unit_names(ruleset, None)
        sections = {
            f"{people} {key}": entry
            for people, folk in ruleset.peoples.items()
            for key, entry in (*folk.ranks.items(), *folk.branches.items(), ("", folk))
        }
        self._sections = Names.of({**sections, **ruleset.categories})
        #: The lines of each detail, by the position of its squad. -1 is the roster.
        self._details: dict[tuple[int, str], list[str]] = {}
        #: False after a line that was left out, whose details belong to no squad.
        self._in_squad = False

    def read_field(self, number: int, key: str, value: str) -> None:
        draft = self.draft
        if not draft.entries:
            key = {"name": "army", "notes": "army_notes"}.get(key, key)
        if key == "army_notes":
            self._details.setdefault((-1, key), []).append(unescaped(value))
        elif key in ROSTER_FIELDS and key not in draft.settings:
            draft.settings[key] = (number, unescaped(value))
        elif key in _DETAILS and self._in_squad:
            self._details.setdefault((len(draft.entries) - 1, key), []).append(unescaped(value))
        elif key in ("name", "count") and self._in_squad and key not in self._last:
            draft.entries[-1].fields[key] = value
        elif key == "unit" and value:
            self.read_line(number, value)
        elif key not in DERIVED_FIELDS and value:
            draft.leave_out(number, f"{word(key)}: {value}")

    @property
    def _last(self) -> Mapping[str, str]:
        return self.draft.entries[-1].fields

    def read_line(self, number: int, line: str) -> None:
        bare = line.strip(_DECORATION + ",;")
        is_heading = line.startswith(("=", "#")) or line.endswith(":")
        if is_heading and self._sections.find(unescaped(bare)):
            return
        squads = read_squads(line if line[0] == "-" else line.strip(" *_#="), self._units)
        is_known = any(self._units.find(squad["unit"]) for squad in squads)
        if not is_known and self._passes_over(number, bare, is_counted=bool(squads)):
            return
        self._in_squad = bool(squads)
        for squad in squads:
            self.draft.add(number, squad)
        if not squads:
            is_worthwhile = len(self.draft.doubts) < MOST_SUGGESTIONS
            meant = self._units.suggest(bare) if is_worthwhile else ""
            self.draft.leave_out(number, line, bare, meant)

    def _passes_over(self, number: int, bare: str, *, is_counted: bool) -> bool:
        """Whether a line without a known unit is a heading, a sum, or the army's name."""
        draft = self.draft
        is_sum = re.fullmatch(
            rf"(?i){any_of('total')}\b.*|[\d.,/ ]{{1,30}}{any_of('pts')}\.?", bare
        )
        is_header = all(key_of(cell, _LABELS) for cell in re.split(r"[,;\t]", bare))
        if is_sum or is_header or self._sections.find(bare):
            return True
        is_first = not (draft.entries or draft.doubts or "army" in draft.settings)
        # A name may end in a year, but a count at the start or after an x is a squad's.
        is_squad = is_counted and not re.fullmatch(r"\D.*[^x×] (1\d|20)\d\d", bare)
        if not is_first or is_squad or self._units.suggest(bare, cutoff=0.75):
            return False
        draft.settings["army"] = (number, bare)
        draft.remarks.append(_("“{name}” is taken as the army's name.").format(name=bare[:200]))
        return True

    def finish(self) -> ParsedList:
        for (at, key), lines in self._details.items():
            if at < 0:
                self.draft.settings[key] = (1, "\n".join(lines))
            else:
                fields = self.draft.entries[at].fields
                earlier = [fields[key]] if key in fields else []
                fields[key] = ("\n" if key == "notes" else ", ").join([*earlier, *lines])
        return self.draft
