"""Whatever was pasted or imported: recognising its format and its game."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path

from rulesets.army.exchange.list_lines import list_lines
from rulesets.army.exchange.list_reader import read_list
from rulesets.army.exchange.names import unit_names
from rulesets.army.exchange.parsed_list import Doubt, ImportedRoster, ParsedList, resolve
from rulesets.army.exchange.share_code import holds_code, read_code
from rulesets.army.exchange.spreadsheet import find_table, read_csv
from rulesets.army.exchange.stated_points import settle
from rulesets.army.exchange.words import fold
from rulesets.army.model.roster import load_roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.files.errors import FileError
from rulesets.files.limits import TEXT_BYTES, InputLimit
from rulesets.files.source import source_of
from rulesets.files.yaml_text import parse_yaml
from rulesets.language import N_, _

LINES = InputLimit(100_000, N_("The list has more lines than the limit of {limit}."))

Read = Callable[[Ruleset], ParsedList]

#: So many characters tell which game a list is for. Reading all of it with each would be slow.
_SKIMMED = 30_000
#: How a chat program marks text that it should leave alone.
_FENCED = re.compile(r"(\s*)```\w*(\r?\n.*)```", re.DOTALL)
_FORMAT_LINE = re.compile(r"""(?im)(?:^|\r)[ {]{0,8}["']?format["']? ?: *["']?heerbann-""")
#: How our web page, our Markdown and our forum post begin.
_HANDOUT = re.compile(r"\s*(?:<!DOCTYPE html|(?:# .*\n\r?|\[b\]\[u\].*)\n(?:[^·\n]*·){3})")


class NoSquads(FileError):
    """The text may yet become a list, but holds none so far."""


def _is_our_text(text: str) -> bool:
    """Our own text is known by its first lines, whatever the names and notes in it look like."""
    return {"game", "verdict"} <= {line.key for line in islice(list_lines(text), 1000)}


def is_written_by_us(text: str) -> bool:
    """Whether it is a roster that this program wrote: as text, as a file or as a share code."""
    return _is_our_text(text) or bool(_FORMAT_LINE.search(text)) or holds_code(text)


def read_roster(
    text: str, games: Mapping[RulesetChoice, Ruleset], path: Path | None = None
) -> ImportedRoster:
    """Reads a roster from pasted text or from a file's.

    A list is read with the one of `games` that it names, else with the one that fits best. Only a
    roster file at `path` may refer to other files; pasted text never does.
    """
    TEXT_BYTES.enforce(len(text))
    LINES.enforce(max(text.count("\n"), text.count("\r")))
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = fenced[1] + fenced[2]
    if not text.strip():
        raise NoSquads(_("There is nothing to import: the text is empty."))
    read: Read = partial(read_list, text)
    skim: Read = read if len(text) <= _SKIMMED else partial(read_list, text[:_SKIMMED])
    if not _is_our_text(text):
        if _FORMAT_LINE.search(text):
            return ImportedRoster(
                load_roster(source_of(parse_yaml(text), path, text, sealed=not path))
            )
        if _HANDOUT.match(text) and not holds_code(text):
            advice = _("This page is only for reading. Ask for the army's share code, text or CSV.")
            raise FileError(advice)
        if table := find_table(text):
            read = skim = partial(read_csv, table)
        elif holds_code(text):
            return ImportedRoster(read_code(text))
    choice, draft = _best_reading(read, skim, games)
    if not draft.entries and "game" not in draft.settings:
        advice = _("No squad was found. Write one on each line, such as “80 Soldiers”.")
        raise NoSquads("\n".join([advice, *map(str, draft.doubts[:20])]))
    return settle(resolve(draft, choice, games[choice]), draft, games[choice])


def _best_reading(
    read: Read, skim: Read, games: Mapping[RulesetChoice, Ruleset]
) -> tuple[RulesetChoice, ParsedList]:
    first = next(iter(games))
    draft = read(games[first])
    line, named = draft.settings.get("game", (0, ""))
    for choice, ruleset in games.items():
        if fold(named) in map(fold, _titles(choice, ruleset)):
            return choice, draft if choice == first else read(ruleset)

    def known_units(choice: RulesetChoice, draft: ParsedList) -> int:
        units = unit_names(games[choice], None)
        return sum(bool(units.find(entry.fields["unit"])) for entry in draft.entries)

    best = first
    if draft.doubts or not 0 < known_units(first, draft) == len(draft.entries):
        best = max(games, key=lambda choice: known_units(choice, skim(games[choice])))
    if best != first:
        draft = read(games[best])
    if named and len(games) > 1:
        message = _("The list is for “{named}”, which is not at hand. It is read as {game}.")
        draft.doubts.append(Doubt(line, message.format(named=named, game=games[best].title)))
    return best, draft


def _titles(choice: RulesetChoice, ruleset: Ruleset) -> list[str]:
    names = [ruleset.id, *ruleset.name.in_all_languages()]
    return names if isinstance(choice, str) else [*names, *(f"{n} ({ruleset.id})" for n in names)]
