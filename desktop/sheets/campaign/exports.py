"""A turn report in each of its formats. The picture formats load Qt; none needs a display."""

import textwrap
from dataclasses import replace
from typing import Any

from desktop.painter.campaign.pieces import Pieces, marches_in
from desktop.painter.campaign.standing import Stands
from desktop.sheets.atlas.emblem_files import arms_svg
from desktop.sheets.atlas.exports import APPLYING, export_map
from desktop.sheets.atlas.handout import Handout, MapOptions
from desktop.sheets.booklet import Booklet, Section, write_booklet
from desktop.sheets.campaign.land import Lands
from desktop.sheets.campaign.order_list import order_sections
from desktop.sheets.campaign.printed_map import printed_map
from desktop.sheets.campaign.report import TurnReport, force_lines
from desktop.sheets.campaign.web_page import web_page
from desktop.sheets.typesetting import Sheet, to_pdf
from rulesets.atlas.model.map import Fields
from rulesets.campaign.model.state import ONLOOKER
from rulesets.campaign.views.view import View
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched

_OF_MAP = {"view", "layers", "hide", "region"}
#: The endings that hold the whole report, and the options that apply to each.
_REPORTS: dict[str, set[str]] = {
    ".pdf": {*_OF_MAP, "paper", "ink_saving"},
    ".html": _OF_MAP,
    ".md": set(),
    ".txt": set(),
}


def export_report(
    report: TurnReport,
    ending: str,
    options: MapOptions,
    progress: Progress = unwatched,
    lands: Lands | None = None,
) -> bytes:
    """Writes the report. Those that are given the same `lands` share the work on their maps."""
    if ending not in _REPORTS or options.poster or options.gazetteer:
        drawn = "layers" in APPLYING[ending]
        handout = handout_of(report, drawn=drawn)
        if report.view.player == ONLOOKER:  # on the club's wall, nothing else says what it shows
            date = f"{report.title} · {report.view.date}"
            handout = replace(handout, caption=" · ".join(filter(None, (date, handout.caption))))
        return export_map(handout, ending, options, progress)
    for option in sorted(options.model_fields_set - _REPORTS[ending]):
        message = _("--{option} does not apply to a {ending} file.")
        raise Refusal(message.format(option=option.replace("_", "-"), ending=ending))
    if ending == ".pdf":
        return to_pdf(report_sheet(report, options, progress, lands))
    if ending == ".html":
        return web_page(report, options, lands or Lands())
    return _text(report, ending, options)


def _text(report: TurnReport, ending: str, options: MapOptions) -> bytes:
    sections = [Section("", points=report.matters()), *report.sections()]
    if ending == ".txt":
        sections = [_as_list(section) for section in sections]
    example = ""
    if choices := report.choices:
        sections += [*order_sections(choices), Section(_("An example message"), level=2)]
        # Indented, Markdown shows it as it is written.
        example = f"\n{textwrap.indent(choices.example, '    ' if ending == '.md' else '')}\n"
    headline = report.known.results.headline
    booklet = Booklet(report.title, report.subtitle, sections, mark=report.mark, verdict=headline)
    return write_booklet(booklet, ending, options) + example.encode(errors="replace")


def handout_of(report: TurnReport, *, drawn: bool = True, stands: Stands | None = None) -> Handout:
    """The reader's map. `drawn`: with the pieces, for a picture."""
    view, overlays = report.view, {}
    if drawn:
        marches = marches_in(report.latest_moves())
        overlays = Pieces(view, stands or Stands(view.map), marches).overlays
    return Handout(
        report.known.board,
        overlays,
        {id: [(_("Forces"), "; ".join(force_lines(view, id)))] for id in view.known.occupied()},
        {id: _properties(view, id, report.known.board.fields) for id in view.map.provinces},
        view.map_caption,
    )


def _properties(view: View, id: int, fields: Fields) -> dict[str, Any]:
    properties: dict[str, Any] = {key: None for key in fields if not view.known.knows(id, key)}
    properties["forces"] = [
        {
            "owner": None if card.owner is None else view.map.owners[card.owner].name,
            "name": card.title,
            "units": card.text,
            "models": card.models,
            "bound_for": card.bound_for,
            "seen": card.seen,
        }
        for card in view.forces(id)
    ]
    return properties


def report_sheet(
    report: TurnReport, options: MapOptions, progress: Progress, lands: Lands | None = None
) -> Sheet:
    land = (lands or Lands()).under(report.known.board, options)
    handout = handout_of(report, stands=land.stands)
    pictures, numbers = printed_map(handout, options, land, progress)
    map = report.view.map
    if report.view.player is not None and (reader := map.owners.get(report.view.player)):
        pictures["arms.svg"] = arms_svg(map.look, reader, ink_saving=options.ink_saving)
    content = {
        "has_arms": "arms.svg" in pictures,
        "subtitle": report.subtitle,
        "verdict": report.known.results.headline,
        "matters": report.matters(),
        "sections": report.sections(),
        "map_key": f"{report.map_key()} {numbers}".strip(),
        "map_title": report.map_title,
        "orders": order_sections(report.choices) if report.choices else [],
        "example": [_("An example message"), report.choices.example] if report.choices else [],
    }
    return Sheet("campaign/report.typ", report.title, content, options, pictures, report.mark)


def _as_list(section: Section) -> Section:
    """The section with its table as a list, since a message is read in any font."""
    points = list(section.points)
    for first, *rest in section.rows:
        named = zip(section.columns[1:], rest, strict=True)
        facts = [f"{title}: {cell}" for title, cell in named if cell.strip("–")]
        points.append(f"{first} – {'; '.join(rest if len(rest) == 1 else facts)}")
    return Section(section.title, text=section.text, points=points)
