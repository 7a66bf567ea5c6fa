"""A turn report in each of its formats. The picture formats load Qt; none needs a display."""

import base64
from typing import Any

from desktop.sheets.atlas.exports import APPLYING, export_map
from desktop.sheets.atlas.handout import Handout, MapOptions
from desktop.sheets.booklet import Booklet, Section, write_booklet
from desktop.sheets.campaign.report import TurnReport, force_lines
from desktop.sheets.markup import to_html
from desktop.sheets.typesetting import Sheet, to_pdf
from rulesets.atlas.model.map import Fields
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
#: In pixels. Wider, and the names would be too small on paper.
_PRINTED_WIDTH = 1000
_WEB_WIDTH = 1800


def export_report(
    report: TurnReport, ending: str, options: MapOptions, progress: Progress = unwatched
) -> bytes:
    if ending not in _REPORTS or options.poster or options.gazetteer:
        drawn = "layers" in APPLYING[ending]
        return export_map(handout_of(report, drawn=drawn), ending, options, progress)
    for option in sorted(options.model_fields_set - _REPORTS[ending]):
        message = _("--{option} does not apply to a {ending} file.")
        raise Refusal(message.format(option=option.replace("_", "-"), ending=ending))
    if ending == ".pdf":
        return to_pdf(report_sheet(report, options, progress))
    if ending == ".html":
        return _web_page(report, options, progress)
    headline = report.known.results.headline
    sections = [Section("", points=report.matters()), *_sections(report)]
    if ending == ".txt":
        sections = [_as_list(section) for section in sections]
    return write_booklet(
        Booklet(report.title, report.subtitle, sections, mark=report.mark, verdict=headline),
        ending,
        options,
    )


def handout_of(report: TurnReport, *, drawn: bool = True) -> Handout:
    """The reader's map. `drawn`: with the pieces, for a picture."""
    view, news, overlays = report.view, report.known.news, {}
    if drawn:
        from desktop.painter.campaign.pieces import Pieces, Stands, marches_in

        # Early in a round, the last one's marches tell what has changed.
        this_round = [item for item in news if item.round == view.round]
        marches = marches_in(this_round) or marches_in(news)
        overlays = Pieces(view, Stands(view.map), marches).overlays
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


def _sections(report: TurnReport) -> list[Section]:
    provinces = report.view.map.provinces.values()
    rows = [(report.title, report.known.notes), *((p.title, p.gm_note) for p in provinces)]
    rows = [row for row in rows if row[1].strip()]
    notes = [Section(_("Game master's notes"), (_("About"), _("Note")), rows)] if rows else []
    return [*report.sections(), *notes]


def _content(report: TurnReport, numbers: str) -> dict[str, Any]:
    return {
        "subtitle": report.subtitle,
        "verdict": report.known.results.headline,
        "matters": report.matters(),
        "sections": _sections(report),
        "map_key": f"{report.map_key()} {numbers}".strip(),
        "map_title": _("The map as {reader} knows it").format(reader=report.reader),
    }


def _map_of(report: TurnReport, options: MapOptions, width: int) -> tuple[Handout, str]:
    from desktop.sheets.campaign.small_provinces import numbered

    return numbered(report.view, handout_of(report), options, width)


def report_sheet(report: TurnReport, options: MapOptions, progress: Progress) -> Sheet:
    from desktop.sheets.atlas.pictures import to_svg

    handout, numbers = _map_of(report, options, _PRINTED_WIDTH)
    picture = to_svg(handout, options.but(width=_PRINTED_WIDTH), progress)
    content = _content(report, numbers)
    return Sheet(
        "campaign/report.typ", report.title, content, options, {"map.svg": picture}, report.mark
    )


def _web_page(report: TurnReport, options: MapOptions, progress: Progress) -> bytes:
    from desktop.sheets.atlas.pictures import to_png

    handout, numbers = _map_of(report, options, _WEB_WIDTH)
    picture = to_png(handout, options.but(width=_WEB_WIDTH), progress)
    encoded, content = base64.b64encode(picture).decode(), _content(report, numbers)
    title = " – ".join(filter(None, [report.title, report.mark]))
    return to_html("campaign/report.html", title, map=encoded, footnote="", **content)


def _as_list(section: Section) -> Section:
    """The section with its table as a list, since a message is read in any font."""
    points = list(section.points)
    for first, *rest in section.rows:
        named = zip(section.columns[1:], rest, strict=True)
        facts = [f"{title}: {cell}" for title, cell in named if cell.strip("–")]
        points.append(f"{first} – {'; '.join(rest if len(rest) == 1 else facts)}")
    return Section(section.title, text=section.text, points=points)
