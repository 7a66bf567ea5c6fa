"""A roster for a chat, a wiki or a forum: a booklet for Markdown, and BBCode."""

from collections.abc import Iterator

from desktop.sheets.booklet import Booklet, Section
from desktop.sheets.roster.overview import heading_of, ladder_of
from desktop.sheets.roster.rules import Term, appendix_of
from desktop.sheets.roster.squads import SquadEntry, columns_of, groups_of
from rulesets.army.checking.ladder_words import RankStatus
from rulesets.army.exchange.edition import Edition
from rulesets.language import _


def _title(squad: SquadEntry) -> str:
    return f"{squad.title} ({squad.unit})" if squad.unit else squad.title


def _priced(points: str, squad: SquadEntry) -> str:
    return f"{points} ({squad.each})" if squad.each else points


def _details(squad: SquadEntry) -> str:
    return "; ".join(filter(None, (", ".join(map(str, squad.gear)), *squad.long_values)))


def _explanation(term: Term) -> str:
    return " ".join(filter(None, (term.figures and f"({term.figures})", term.text)))


def _rank(rank: RankStatus) -> str:
    parts = (f"{rank.name}: {rank.filling}", ", ".join(rank.branches), rank.opened, rank.to_open)
    return " · ".join(filter(None, parts))


def booklet_of(edition: Edition, *, appendix: bool = False) -> Booklet:
    heading = heading_of(edition)
    sections = [
        Section("", points=heading.problems),
        *(Section("", text=line) for line in (heading.remark, *heading.notes.splitlines())),
        *_squad_sections(edition),
    ]
    if (ladder := ladder_of(edition)).ranks:
        sections.append(Section(_("Ladder"), text=ladder.rule, points=[*map(_rank, ladder.ranks)]))
    for glossary in appendix_of(edition) if appendix else ():
        points = [f"{term.name}: {_explanation(term)}" for term in glossary.terms]
        sections.append(Section(glossary.title, points=points))
    title, subtitle = edition.marked(heading.title), f"{heading.subtitle} · {heading.totals}"
    return Booklet(title, subtitle, sections, heading.house_note, verdict=heading.verdict)


def _squad_sections(edition: Edition) -> Iterator[Section]:
    stats = columns_of(edition)
    columns = [_("Squad"), _("Models"), *(stat.heading for stat in stats), _("Gear"), _("Points")]
    for group in groups_of(edition, stats):
        rows = [
            [
                _title(squad),
                squad.count,
                *(value.text for value in squad.values),
                _details(squad),
                _priced(squad.points, squad),
            ]
            for squad in group.squads
        ]
        yield Section(group.name, columns, rows, f"lr{'c' * len(stats)}lr")
        yield Section("", points=[f"{s.title}: {s.notes}" for s in group.squads if s.notes])


def bbcode_text(text: str) -> str:
    """Escapes a text for any forum, by an invisible word joiner after each bracket."""
    return " ".join(text.split()).replace("[", "[\u2060")


def write_bbcode(edition: Edition) -> str:
    return "\n".join(_bbcode_lines(edition)) + "\n"


def _bbcode_lines(edition: Edition) -> Iterator[str]:
    plain = bbcode_text
    heading, columns = heading_of(edition), columns_of(edition)
    yield f"[b][u]{plain(edition.marked(heading.title))}[/u][/b]"
    yield f"[i]{plain(heading.subtitle)}[/i] · {heading.totals}"
    yield f"[b]{heading.verdict}[/b]"
    yield from map(plain, filter(None, (*heading.problems, heading.remark, heading.notes)))
    for group in groups_of(edition, columns):
        yield f"\n[b]{plain(group.name)}[/b] ({group.total})\n[list]"
        for squad in group.squads:
            points = _("{points} pts").format(points=squad.points)
            yield f"[*]{squad.count} × [b]{plain(_title(squad))}[/b] – {_priced(points, squad)}"
            pairs = zip(columns, squad.values, strict=True)
            values = ", ".join(f"{column.heading} {value.text}" for column, value in pairs)
            yield from map(plain, filter(None, (values, _details(squad))))
            if squad.notes:
                yield f"[i]{plain(squad.notes)}[/i]"
        yield "[/list]"
    if heading.house_note:
        yield plain(heading.house_note)
