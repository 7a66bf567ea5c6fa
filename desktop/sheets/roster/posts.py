"""A roster for a chat, a wiki or a forum: Markdown and BBCode."""

from collections.abc import Iterator

from desktop.sheets.markup import markdown_table, markdown_text
from desktop.sheets.roster.overview import heading_of, ladder_of
from desktop.sheets.roster.rules import Term, appendix_of
from desktop.sheets.roster.squads import SquadEntry, columns_of, groups_of, marked
from rulesets.army.exchange.edition import Edition
from rulesets.language import _


def _title(squad: SquadEntry) -> str:
    title = f"{squad.title} ({squad.unit})" if squad.unit else squad.title
    return marked(title, squad.house_profile)


def _details(squad: SquadEntry) -> str:
    return "; ".join(filter(None, (", ".join(map(str, squad.gear)), *squad.long_values)))


def _explanation(term: Term) -> str:
    return " ".join(filter(None, (term.figures and f"({term.figures})", term.text)))


def write_markdown(edition: Edition, *, appendix: bool = False) -> str:
    return "\n\n".join(filter(None, _markdown_blocks(edition, appendix))) + "\n"


def _markdown_blocks(edition: Edition, appendix: bool) -> Iterator[str]:
    plain = markdown_text
    heading, columns = heading_of(edition), columns_of(edition)
    yield f"# {plain(edition.marked(heading.title))}"
    yield f"{plain(heading.subtitle)} · {heading.totals}"
    yield f"**{heading.verdict}**"
    yield "\n".join(f"- {plain(problem)}" for problem in heading.problems)
    yield from map(plain, (heading.remark, *heading.notes.splitlines()))
    header = [_("Squad"), _("Models"), *(c.heading for c in columns), _("Gear"), _("Points")]
    for group in groups_of(edition, columns):
        yield f"## {plain(group.name)}"
        rows = (
            [
                _title(squad),
                squad.count,
                *(value.text for value in squad.values),
                _details(squad),
                marked(squad.points, squad.house_points),
            ]
            for squad in group.squads
        )
        yield markdown_table(header, rows, f"lr{'c' * len(columns)}lr")
        noted = (squad for squad in group.squads if squad.notes)
        yield "\n".join(f"- {plain(squad.title)}: {plain(squad.notes)}" for squad in noted)
    if ladder := ladder_of(edition):
        yield f"## {_('Ladder')}"
        steps = ([row.rank, row.branch, row.figures, row.state] for row in ladder)
        yield markdown_table([_("Rank"), _("Branch"), _("Used / allowed"), ""], steps, "llrl")
    for glossary in appendix_of(edition) if appendix else ():
        yield f"## {plain(glossary.title)}"
        yield "\n".join(
            f"- {plain(marked(term.name, term.house))}: {plain(_explanation(term))}"
            for term in glossary.terms
        )
    yield heading.house_note


def bbcode_text(text: str) -> str:
    """Forums share no escape. An invisible word joiner after the bracket stops a tag on all."""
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
            points = _("{points} pts").format(points=marked(squad.points, squad.house_points))
            yield f"[*]{squad.count} × [b]{plain(_title(squad))}[/b] – {points}"
            pairs = zip(columns, squad.values, strict=True)
            values = ", ".join(f"{column.heading} {value.text}" for column, value in pairs)
            yield from map(plain, filter(None, (values, _details(squad))))
            if squad.notes:
                yield f"[i]{plain(squad.notes)}[/i]"
        yield "[/list]"
    if heading.house_note:
        yield heading.house_note
