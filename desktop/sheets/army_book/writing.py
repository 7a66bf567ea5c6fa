"""An army book as a PDF, a web page, Markdown or text."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from desktop.handling import Options, read_options
from desktop.sheets.army_book.chapters import Chapter, Section, chapters_of
from desktop.sheets.markup import markdown_table, markdown_text, text_table, to_html
from desktop.sheets.roster.overview import house_note
from desktop.sheets.typesetting import PageStyle, Sheet, to_pdf
from rulesets.army.homebrew.draft import Brew
from rulesets.language import _


def _footnote(brew: Brew) -> str:
    ruleset = brew.ruleset
    entries = (*ruleset.units.values(), *ruleset.gear.values())
    return house_note() if any(getattr(entry, "house", False) for entry in entries) else ""


def book_sheet(brew: Brew, options: Options) -> Sheet:
    data = {
        "text": str(brew.ruleset.text) or _("Army book"),
        "footnote": _footnote(brew),
        "chapters": [asdict(chapter) for chapter in chapters_of(brew)],
    }
    return Sheet("army_book/book.typ", brew.ruleset.title, data, read_options(PageStyle, options))


def _markdown(chapters: Sequence[Chapter]) -> Iterator[str]:
    for chapter in chapters:
        yield from (f"## {markdown_text(chapter.title)}", markdown_text(chapter.text))
        for section in chapter.sections:
            yield section.title and f"### {markdown_text(section.title)}"
            yield markdown_text(section.text)
            yield "\n".join(f"- {markdown_text(point)}" for point in section.points)
            if any(line.note for line in section.lines):
                rows = ([*line.cells, line.note] for line in section.lines)
                yield markdown_table([*section.header, _("Notes")], rows, section.align)
            elif section.lines:
                yield markdown_table(
                    section.header, (x.cells for x in section.lines), section.align
                )


def _text_table(section: Section) -> Iterator[str]:
    rows = [section.header, *(line.cells for line in section.lines)]
    notes = ["", *(line.note for line in section.lines)]
    for line, note in zip(text_table(rows, 40, section.align), notes, strict=True):
        yield line + (f"\n    {note}" if note else "")


def _text(chapters: Sequence[Chapter]) -> Iterator[str]:
    for chapter in chapters:
        yield from (f"{chapter.title}\n{'=' * len(chapter.title)}", chapter.text)
        for section in chapter.sections:
            yield section.title and f"{section.title}\n{'-' * len(section.title)}"
            yield section.text
            yield "\n".join(f"- {point}" for point in section.points)
            yield "\n".join(_text_table(section))


def army_book(brew: Brew, ending: str, options: Options) -> bytes:
    if ending == ".pdf":
        return to_pdf(book_sheet(brew, options))
    title, text, chapters = brew.ruleset.title, str(brew.ruleset.text), chapters_of(brew)
    footnote = _footnote(brew)
    if ending == ".html":
        return to_html(
            "army_book/book.html", title, text=text, footnote=footnote, chapters=chapters
        )
    blocks = [title, text, *_text(chapters), footnote]
    if ending == ".md":
        heading = f"# {markdown_text(title)}"
        blocks = [heading, markdown_text(text), *_markdown(chapters), markdown_text(footnote)]
    return ("\n\n".join(filter(None, blocks)) + "\n").encode(errors="replace")
