"""A BattleScribe roster in each format that it can leave the program in."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from desktop.sheets.battlescribe.printout import ListStyle, heading_of, labels, list_sheet
from desktop.sheets.battlescribe.profiles import Profiles
from desktop.sheets.battlescribe.units import Mentions, Unit, contents_of
from desktop.sheets.booklet import Booklet, Section, write_booklet
from desktop.sheets.markup import to_html
from desktop.sheets.typesetting import to_pdf
from rulesets.audience import Audience
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.roster.model import Roster
from rulesets.battlescribe.roster.writing import roster_xml, roster_zip
from rulesets.language import _
from rulesets.secrecy import KnownList, known_list

#: A chat is no place for a long run of them.
_MOST_PROBLEMS_IN_TEXT = 3


def _web_page(known: KnownList, style: ListStyle) -> bytes:
    heading = heading_of(known)
    title = known.marked(heading.title)
    return to_html(
        "battlescribe/page.html",
        title,
        words=labels(),
        heading=replace(heading, title=title),
        **vars(contents_of(known.evaluation)),
    )


def _booklet(known: KnownList) -> Booklet:
    heading, contents = heading_of(known), contents_of(known.evaluation)
    sections = [
        Section("", points=heading.problems),
        *(Section("", text=line) for line in (heading.remark, *heading.notes.splitlines())),
    ]
    for force in contents.forces:
        about = " · ".join(filter(None, (force.origin, force.total)))
        points = [*force.notes.splitlines(), *map(_named, force.mentions)]
        sections.append(Section(force.name, text=about, points=points))
        for group in force.groups:
            sections.append(Section(group.name, level=2))
            sections += (each for unit in group.units for each in _unit_sections(unit))
    if contents.shared:
        sections += [Section(labels()["shared"]), *_profile_sections(contents.shared)]
    subtitle = f"{heading.subtitle} · {heading.totals}"
    return Booklet(heading.title, subtitle, sections, mark=known.mark, verdict=heading.verdict)


def _named(mentions: Mentions) -> str:
    return f"{mentions.title}: {', '.join(each.name for each in mentions.names)}"


def _title(unit: Unit) -> str:
    title = f"{unit.title} ({unit.unit})" if unit.unit else unit.title
    return f"{title} – {unit.costs}" if unit.costs else title


def _unit_sections(unit: Unit) -> Iterator[Section]:
    points = [*map(str, unit.lines), *unit.notes.splitlines(), *map(_named, unit.mentions)]
    if unit.keywords:
        points.append(f"{_('Keywords')}: {unit.keywords}")
    yield Section(_title(unit), points=points, level=3)
    yield from _profile_sections(unit.profiles)


def _profile_sections(kinds: Sequence[Profiles]) -> Iterator[Section]:
    for kind in kinds:
        texts = ["".join(span.text for span in row.text) for row in kind.rows]
        if kind.columns:
            rows = [[row.name, *row.values] for row in kind.rows]
            align = "l" + "c" * len(kind.columns)
            yield Section("", [kind.title, *kind.columns], rows, align, notes=texts)
        else:
            pairs = zip(kind.rows, texts, strict=True)
            points = [": ".join(filter(None, (row.name, text))) for row, text in pairs]
            yield Section("", text=kind.title or _("Rules"), points=points)


def _short_lines(known: KnownList) -> Iterator[str]:
    heading = heading_of(known, _MOST_PROBLEMS_IN_TEXT)
    yield from (known.marked(heading.title), heading.subtitle)
    yield f"{heading.totals} · {heading.verdict}"
    yield from (f"! {problem}" for problem in heading.problems)
    yield from filter(None, (known.review.remark, heading.notes))
    for force in contents_of(known.evaluation).forces:
        yield f"\n== {' · '.join(filter(None, (force.name, force.origin, force.total)))} =="
        yield from force.notes.splitlines()
        for group in force.groups:
            yield f"\n{group.name}"
            for unit in group.units:
                yield f"• {_title(unit)}{': ' * bool(unit.lines)}{unit.contents}"
                yield from (f"  {line}" for line in unit.notes.splitlines())


_WRITERS: Mapping[str, Callable[[KnownList, ListStyle], bytes]] = {
    ".pdf": lambda known, style: to_pdf(list_sheet(known, style)),
    ".html": _web_page,
    ".md": lambda known, style: write_booklet(_booklet(known), ".md", style),
    ".txt": lambda known, style: ("\n".join(_short_lines(known)) + "\n").encode(errors="replace"),
    ".ros": lambda known, style: roster_xml(with_answers(known.evaluation)),
    ".rosz": lambda known, style: roster_zip(with_answers(known.evaluation)),
}


def export_list(
    roster: Roster, game: Game | None, ending: str, style: ListStyle, audience: Audience
) -> bytes:
    return _WRITERS[ending](known_list(roster, game, audience), style)
