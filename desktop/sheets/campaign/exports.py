"""A turn report in each of its formats. The picture formats load Qt; none needs a display."""

import base64
import textwrap
from typing import Any

from desktop.sheets.atlas.exports import APPLYING, export_map
from desktop.sheets.atlas.handout import Handout, MapOptions
from desktop.sheets.campaign.report import Section, TurnReport, force_lines
from desktop.sheets.markup import markdown_table, markdown_text, to_html
from desktop.sheets.typesetting import Sheet, to_pdf
from rulesets.campaign.view import View
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched

_OF_MAP = {"view", "layers", "hide", "region", "gm_notes"}
#: The endings that hold the whole report, and the options that apply to each.
_REPORTS = {
    ".pdf": {*_OF_MAP, "paper", "ink_saving"},
    ".html": _OF_MAP,
    ".md": {"gm_notes"},
    ".txt": {"gm_notes"},
}
#: In pixels. Wider, and the names would be too small on paper.
_PRINTED_WIDTH = 1000
_WEB_WIDTH = 1800
_TEXT_WIDTH = 78


def export_report(
    report: TurnReport, ending: str, options: MapOptions, progress: Progress = unwatched
) -> bytes:
    is_game_master = report.view.player is None
    if options.gm_notes and not is_game_master:
        raise Refusal(_("A player's map cannot hold the game master's notes."))
    if ending == ".geojson" and is_game_master:
        options = options.but(gm_notes=True)  # it is data to keep, and no handout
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
    write = _markdown if ending == ".md" else _text
    return (write(report, _notes(report, options)) + "\n").encode(errors="replace")


def handout_of(report: TurnReport, *, drawn: bool = True) -> Handout:
    """The reader's map. `drawn`: with the pieces, for a picture."""
    view, overlays = report.view, {}
    if drawn:
        from desktop.campaign.pieces import Pieces, Stands, marches_in

        # Early in a round, the last one's marches tell what has changed.
        this_round = [item for item in report.news if item.round == view.round]
        marches = marches_in(this_round) or marches_in(report.news)
        overlays = Pieces(view, Stands(view.map), marches).overlays
    return Handout(
        view.map,
        view.ruleset.province_fields,
        overlays,
        {id: [(_("Forces"), "; ".join(force_lines(view, id)))] for id in view.occupied()},
        {id: _properties(view, id) for id in view.map.provinces},
    )


def _properties(view: View, id: int) -> dict[str, Any]:
    values = view.map.provinces[id].fields
    properties: dict[str, Any] = {}
    for key, field in view.ruleset.province_fields.items():
        # A player has discovered it. The game master's secrets come and go with the notes.
        if field.secret and key in values and view.player is not None:
            properties[key] = values[key]
        elif not field.secret and not view.knows(id, key):
            properties[key] = None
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


def _notes(report: TurnReport, options: MapOptions) -> list[Section]:
    provinces = report.view.map.provinces.values()
    rows = [(report.title, report.notes), *((each.title, each.gm_note) for each in provinces)]
    wanted = options.gm_notes and report.view.player is None
    rows = [row for row in rows if wanted and row[1].strip()]
    return [Section(_("Game master's notes"), (_("About"), _("Note")), rows, "ll", "")][: len(rows)]


def _content(report: TurnReport, options: MapOptions) -> dict[str, Any]:
    return {
        "subtitle": report.subtitle,
        "matters": report.matters(),
        "sections": [*report.sections(), *_notes(report, options)],
        "map_title": _("The map as {reader} knows it").format(reader=report.reader),
    }


def report_sheet(report: TurnReport, options: MapOptions, progress: Progress) -> Sheet:
    from desktop.sheets.atlas.pictures import to_svg

    handout = handout_of(report).as_chosen(options)
    picture = to_svg(handout, options.but(width=_PRINTED_WIDTH), progress)
    content = _content(report, options)
    return Sheet("campaign/report.typ", report.title, content, options, {"map.svg": picture})


def _web_page(report: TurnReport, options: MapOptions, progress: Progress) -> bytes:
    from desktop.sheets.atlas.pictures import to_png

    picture = to_png(handout_of(report).as_chosen(options), options.but(width=_WEB_WIDTH), progress)
    encoded = base64.b64encode(picture).decode()
    return to_html("campaign/report.html", report.title, map=encoded, **_content(report, options))


def _markdown(report: TurnReport, notes: list[Section]) -> str:
    blocks = [f"# {markdown_text(report.title)}", markdown_text(report.subtitle)]
    blocks.append("\n".join(f"- {markdown_text(line)}" for line in report.matters()))
    for section in (*report.sections(), *notes):
        table = markdown_table(section.columns, section.rows, section.align)
        blocks.append(f"## {markdown_text(section.title)}")
        blocks.append(table if section.rows else markdown_text(section.empty))
    return "\n\n".join(filter(None, blocks))


def _text(report: TurnReport, notes: list[Section]) -> str:
    """No columns, since a message is read in any font."""

    def item(text: str) -> str:
        return textwrap.fill(text, _TEXT_WIDTH, initial_indent="- ", subsequent_indent="  ")

    blocks = [f"{report.title}\n{report.subtitle}", "\n".join(map(item, report.matters()))]
    for section in (*report.sections(), *notes):
        lines = [section.title, "=" * len(section.title)]
        for first, *rest in section.rows:
            named = zip(section.columns[1:], rest, strict=True)
            facts = (
                rest if len(rest) == 1 else [f"{title}: {cell}" for title, cell in named if cell]
            )
            lines.append(item(f"{first} – {'; '.join(facts)}"))
        blocks.append("\n".join(lines if section.rows else [*lines, section.empty]))
    return "\n\n".join(filter(None, blocks))
