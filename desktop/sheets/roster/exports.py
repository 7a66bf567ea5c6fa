"""A roster in each format that it can leave the program in."""

from collections.abc import Callable, Mapping

from desktop.sheets.markup import to_html
from desktop.sheets.roster.overview import heading_of, ladder_of, limits_of
from desktop.sheets.roster.posts import write_bbcode, write_markdown
from desktop.sheets.roster.printout import RosterStyle, labels, roster_sheet
from desktop.sheets.roster.rules import appendix_of
from desktop.sheets.roster.squads import columns_of, groups_of
from desktop.sheets.typesetting import to_pdf
from rulesets.army.exchange.opponent import Edition, edition_of
from rulesets.army.exchange.share_code import write_code
from rulesets.army.exchange.spreadsheet import write_csv
from rulesets.army.exchange.text import write_text
from rulesets.army.roster import Roster
from rulesets.army.ruleset import Ruleset
from rulesets.games.library import carried


def _web_page(edition: Edition, style: RosterStyle) -> bytes:
    heading, columns = heading_of(edition), columns_of(edition)
    return to_html(
        "roster/page.html",
        heading.title,
        words=labels(),
        heading=heading,
        stats=columns,
        groups=groups_of(edition, columns),
        ladder=ladder_of(edition),
        limits=limits_of(edition),
        appendix=appendix_of(edition) if style.appendix else [],
    )


def _share_code(edition: Edition, style: RosterStyle) -> bytes:
    # Without the remark, the opponent would take the points for those of the whole army.
    roster = edition.roster.but(notes=edition.remark or edition.roster.notes)
    return f"{write_code(roster.but(ruleset=carried(roster.ruleset)))}\n".encode()


_WRITERS: Mapping[str, Callable[[Edition, RosterStyle], bytes]] = {
    ".pdf": lambda edition, style: to_pdf(roster_sheet(edition, style)),
    ".html": _web_page,
    ".md": lambda edition, style: write_markdown(edition, appendix=style.appendix).encode(),
    ".txt": lambda edition, style: write_text(edition).encode(),
    ".csv": lambda edition, style: write_csv(edition),
    ".bbcode": lambda edition, style: write_bbcode(edition).encode(),
    ".code": _share_code,
}


def export_roster(roster: Roster, ruleset: Ruleset, ending: str, style: RosterStyle) -> bytes:
    return _WRITERS[ending](edition_of(roster, ruleset, for_opponent=style.opponent), style)
