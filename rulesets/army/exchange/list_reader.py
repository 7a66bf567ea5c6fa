"""Reading an army list: one that we wrote, another builder's, or one that someone typed."""

import re
from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction
from operator import itemgetter

from rulesets.army.exchange.fields import DERIVED_FIELDS, ROSTER_FIELDS
from rulesets.army.exchange.list_lines import (
    DECORATION,
    FOREIGN_FIELDS,
    LABELS,
    ListLine,
    list_lines,
)
from rulesets.army.exchange.list_sums import ListSums
from rulesets.army.exchange.names import Names
from rulesets.army.exchange.options import Vocabulary
from rulesets.army.exchange.parsed_list import ParsedEntry, ParsedList, StatedSum
from rulesets.army.exchange.price_words import NUMBER, bare_prices, number_of, take_prices
from rulesets.army.exchange.text import SQUAD_DETAILS, split_details
from rulesets.army.exchange.typed import LONGEST_LINE, read_squads
from rulesets.army.exchange.words import any_of, fold, is_word, key_of, unescaped, word
from rulesets.army.model.ruleset import Ruleset
from rulesets.files.errors import FileError
from rulesets.files.limits import SQUADS
from rulesets.language import _, format_number

#: A text with more lines that mean nothing is no army list.
MOST_DOUBTS = SQUADS.most


def read_list(text: str, ruleset: Ruleset) -> ParsedList:
    reader = _Reader(ruleset)
    for line in list_lines(text):
        reader.read(line)
        if len(reader.draft.doubts) > MOST_DOUBTS:
            message = _("This is no army list: more than {limit} lines were not understood.")
            raise FileError(message.format(limit=format_number(MOST_DOUBTS)))
    return reader.finish()


def _priced(text: str) -> tuple[str, list[Fraction]]:
    """A line without its prices, and those. A very long one has none."""
    return take_prices(" ".join(text.split())) if len(text) <= LONGEST_LINE else (text, [])


class _Reader:
    def __init__(self, ruleset: Ruleset) -> None:
        self.draft = ParsedList()
        self._ruleset = ruleset
        self._words = Vocabulary(ruleset)
        self._units = self._words.units
        sections = {
            f"{people} {key}": entry
            for people, folk in ruleset.peoples.items()
            for key, entry in (*folk.ranks.items(), *folk.branches.items(), ("", folk))
        }
        self._sections = Names.of({**sections, **ruleset.categories})
        self._peoples = Names.of(ruleset.peoples)
        self._titles = {*map(fold, (ruleset.id, *ruleset.name.in_all_languages()))}
        #: The lines of each detail, by the position of its squad. -1 is the roster.
        self._details: dict[tuple[int, str], list[str]] = {}
        #: False after a line that was left out, whose details belong to no squad.
        self._in_squad = False
        #: The position and depth of each squad that further lines may stand below.
        self._open: list[tuple[int, int]] = []
        #: Lines deeper than this explain rules, and are passed over.
        self._rules_depth: int | None = None
        self._is_ours = False
        self._sums = ListSums(self.draft)

    def read(self, line: ListLine) -> None:
        if self._rules_depth is not None and line.depth > self._rules_depth:
            return
        self._rules_depth = None
        if line.key in FOREIGN_FIELDS:
            self._read_foreign_field(line)
        elif line.key:
            self._read_field(line, line.key, line.text)
        else:
            text, details = split_details(line.text, is_ours=self._is_ours)
            self._read_line(replace(line, text=text))
            for key, value in details:
                self._read_field(line, key, value)

    def _read_field(self, line: ListLine, key: str, value: str) -> None:
        draft = self.draft
        self._is_ours |= key == "verdict"
        if not draft.entries:
            key = {"name": "army", "notes": "army_notes"}.get(key, key)
        if key == "army_notes":
            self._details.setdefault((-1, key), []).append(unescaped(value))
        elif key in ROSTER_FIELDS and key not in draft.settings:
            draft.settings[key] = (line.number, unescaped(value))
        elif key in SQUAD_DETAILS and self._in_squad:
            self._details.setdefault((len(draft.entries) - 1, key), []).append(unescaped(value))
        elif key in ("name", "count") and self._in_squad and key not in draft.entries[-1].fields:
            draft.entries[-1].fields[key] = value
        elif key == "unit" and value:
            self._open.clear()
            self._read_line(replace(line, text=value))
        elif key in ("total", "points"):
            self._sums.add_sum(line.number, value[:LONGEST_LINE], is_total=key == "total")
        elif key not in DERIVED_FIELDS and value:
            draft.leave_out(line.number, f"{word(key)}: {value}")

    def _read_foreign_field(self, line: ListLine) -> None:
        text, prices = _priced(line.text)
        squads = read_squads(line.whole, self._words) if line.key != "options" else []
        if squads and "count" in squads[0].fields and self._is_known(squads) and not line.depth:
            # The label is a squad's name, as in `Detachment: 10 Archers`.
            self._add(line, squads)
        elif line.key == "options" and self._open and len(text) <= LONGEST_LINE:
            entry = self.draft.entries[self._open[-1][0]]
            self._words.add_options(entry, self._words.options(text), line.number)
            entry.extra += sum(prices)
        elif line.key == "options" and self.draft.entries:
            self.draft.leave_out(line.number, line.whole)
        elif line.key == "rules" and line.depth and not line.text:
            self._rules_depth = line.depth
        elif line.key == "faction" and self._peoples.find(text):
            self.draft.settings.setdefault("people", (line.number, text))
        elif line.key == "game_size":
            self._read_limit(line)

    def _read_limit(self, line: ListLine) -> None:
        if limit := re.search(rf"(?i)({NUMBER}) ?{any_of('pts')}\b", line.text[:LONGEST_LINE]):
            self.draft.settings.setdefault("points_limit", (line.number, limit[1]))

    def _is_known(self, squads: list[ParsedEntry]) -> bool:
        return any(self._units.find(squad.fields["unit"]) for squad in squads)

    def _read_line(self, line: ListLine) -> None:
        bare = line.text.strip(DECORATION + ",;")
        title, prices = _priced(bare)
        is_marked = line.frame or line.text.startswith(("=", "#")) or line.text.endswith(":")
        if is_marked and self._sections.find(unescaped(title)):
            return self._open_section(line, prices)
        text = (
            bare if line.frame else line.text if line.text[0] == "-" else line.text.strip(" *_#=")
        )
        squads = read_squads(text, self._words)
        is_known = self._is_known(squads)
        is_unit = bool(self._units.find(title))
        if is_unit and line.frame.startswith("+"):
            return self._open_section(line, prices)
        if is_unit and is_marked and self._units.is_plural(title) and (line.frame or not prices):
            return self._open_section(line, prices)
        if not line.frame and self._adds_to_squad(line, squads):
            return None
        if is_known or not self._passes_over(line, bare, is_counted=bool(squads)):
            self._add(line, squads)
            if not squads:
                self.draft.leave_out(line.number, line.text, title, self._words.guess(title)[0])
        return None

    def _add(self, line: ListLine, squads: list[ParsedEntry]) -> None:
        draft = self.draft
        self._in_squad = bool(squads)
        while self._open and self._open[-1][1] >= line.depth:
            self._open.pop()
        if len(squads) > 1 and squads[0].prices:
            span = (len(draft.entries), len(draft.entries) + len(squads))
            draft.sums.append(StatedSum(line.number, squads[0].prices, [span]))
            squads[0].prices = []
        for squad in squads:
            squad.line, squad.above = line.number, self._open[-1][0] if self._open else None
            # `Knights (600 pts)` may as well be the heading of the lines that follow.
            squad.may_be_many = not self._sections.find(squad.fields["unit"])
            draft.append(squad)
        if squads:
            self._open.append((len(draft.entries) - 1, line.depth))

    def _adds_to_squad(self, line: ListLine, squads: list[ParsedEntry]) -> bool:
        """Takes the line as models or gear of a squad above it, if it is."""
        if not self._open or len(line.text) > LONGEST_LINE:
            return False
        levels = bisect_left(self._open, line.depth, key=itemgetter(1))
        above = self._open[levels - 1][0] if levels else None
        entry = self.draft.entries[self._open[-1][0] if above is None else above]
        is_priced_above = above is not None and bool(entry.prices or entry.bare)
        text, prices = _priced(line.text)
        if (
            is_priced_above
            and not prices
            and is_word(text, "role")
            and not self._words.gear.find(text)
        ):
            return True
        if self._is_known(squads) and not (is_priced_above and self._words.gear.find(text)):
            return (
                above is not None
                and len(squads) == 1
                and self._adds_models(entry, squads[0], line.number)
            )
        words = self._words
        options = words.options(text.lstrip("-"))
        if above is None:
            fits = all(words.gear.find(option.name) for option in options) or (
                text.startswith("(") and any(words.is_gear(option.name) for option in options)
            )
        elif self._sections.find(text) or re.match(rf"(?i){any_of('total')}\b", text):
            fits = bool(words.gear.find(text))
        else:
            fits = any(words.is_gear(o.name) or words.counts_models(o, entry) for o in options[:1])
            fits |= is_priced_above and not any(words.is_unit(o.name) for o in options[:1])
        if fits and options:
            words.add_options(entry, options, line.number)
            entry.extra += sum(prices)
        return fits and bool(options)

    def _adds_models(self, entry: ParsedEntry, below: ParsedEntry, line: int) -> bool:
        """Takes `10x Pikeman` as the models of the `Pikemen` above it, if it is no squad."""
        unit = entry.fields["unit"]
        written = below.fields.get("count", str(below.bare[1]) if below.bare else "1")
        if self._units.find(unit) != self._units.find(below.fields["unit"]):
            return False
        if "name" in below.fields or not re.fullmatch(r"\d{1,7}", written):
            return False
        if stated := entry.fields.get("count"):
            room = number_of(stated) - entry.models if re.fullmatch(NUMBER, stated) else 0
            if below.prices or not entry.prices or int(written) > room:
                return False
        elif not (entry.prices or self._may_be_models(entry, below)):
            return False
        entry.models += int(written)
        for option in self._words.options(below.fields.get("gear", "")):
            self._words.add_options(entry, [replace(option, count=int(written))], line)
        for name, count in below.items.items():
            entry.add_item(name, count or int(written), line)
        return True

    def _may_be_models(self, entry: ParsedEntry, below: ParsedEntry) -> bool:
        """Whether a line counts the models of a squad that states neither a count nor points."""
        if not below.fields.get("count", "").isdecimal():
            return False
        if entry.bare:
            price = self._ruleset.units[self._units.find(entry.fields["unit"]) or ""].points
            return entry.bare[1] >= max(price, 2) * int(below.fields["count"])
        is_one = self._units.is_singular(entry.fields["unit"])
        return not (is_one or self._units.is_plural(below.fields["unit"]))

    def _passes_over(self, line: ListLine, bare: str, *, is_counted: bool) -> bool:
        """Whether a line without a known unit is a heading, a sum, a footer or the army's name."""
        title, prices = _priced(bare)
        is_total = re.match(rf"(?i){any_of('total')}\b", bare)
        if is_total or (prices and not title.strip("()[]")):
            self._sums.add_sum(line.number, bare[:LONGEST_LINE], is_total=bool(is_total))
            return True
        if re.match(rf"(?i){any_of('footer')}\b|\[?https?://", bare):
            return True
        if all(key_of(cell, LABELS) for cell in re.split(r"[,;\t]", bare)):
            return True
        if not prices and len(bare) <= LONGEST_LINE:
            for _place, number, rest in bare_prices(bare):
                if line.frame or self._is_section(rest):
                    title, prices, is_counted = rest, [number_of(number)], False
                    break
        if is_word(title, "battle_size") and self._has_begun:
            self._read_limit(line)
        elif self._is_section(title):
            self._open_section(line, prices)
        elif self._takes_name(line, title, is_counted=is_counted and not line.frame):
            self._open_section(line, prices, is_title=True)
        elif line.frame and not re.match(r"\d", title):
            self._open_section(line, prices)
        else:
            return not self.draft.entries and self._names_game(title)
        return True

    @property
    def _has_begun(self) -> bool:
        return bool(self.draft.entries or self.draft.doubts or "army" in self.draft.settings)

    def _is_section(self, title: str) -> bool:
        return bool(self._sections.find(title)) or is_word(title, "section")

    def _names_game(self, title: str) -> bool:
        return any(fold(part) in self._titles for part in title.split(",", 9))

    def _takes_name(self, line: ListLine, title: str, *, is_counted: bool) -> bool:
        # A name may end in a year, but a count at the start or after an x is a squad's.
        is_squad = is_counted and not re.fullmatch(r"\D.*[^x×] (1\d|20)\d\d", title)
        if self._has_begun or is_squad or self._units.suggest(title, cutoff=0.75):
            return False
        self.draft.settings["army"] = (line.number, title)
        remark = _("“{name}” is taken as the army's name.")
        self.draft.remarks.append(remark.format(name=title[:200]))
        return True

    def _open_section(
        self, line: ListLine, prices: list[Fraction], *, is_title: bool = False
    ) -> None:
        self._open.clear()
        self._sums.add_heading(line.number, line.frame, prices, is_title=is_title)

    def finish(self) -> ParsedList:
        self._sums.close()
        for entry in self.draft.entries:
            entry.gather()
        for (at, key), lines in self._details.items():
            if at < 0:
                self.draft.settings[key] = (1, "\n".join(lines))
            else:
                entry = self.draft.entries[at]
                earlier = [entry.fields[key]] if key in entry.fields else []
                entry.fields[key] = ("\n" if key == "notes" else ", ").join([*earlier, *lines])
                entry.is_gear_whole |= key == "gear"
        return self.draft
