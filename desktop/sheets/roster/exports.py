"""A roster in each format that it can leave the program in."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from desktop.sheets.booklet import write_booklet
from desktop.sheets.markup import to_html
from desktop.sheets.roster.overview import heading_of, ladder_of, limits_of
from desktop.sheets.roster.posts import booklet_of, write_bbcode
from desktop.sheets.roster.printout import RosterStyle, labels, roster_sheet
from desktop.sheets.roster.rules import appendix_of
from desktop.sheets.roster.squads import columns_of, groups_of
from desktop.sheets.typesetting import to_pdf
from rulesets.army.exchange.edition import Edition
from rulesets.army.exchange.share_code import write_code
from rulesets.army.exchange.spreadsheet import write_csv
from rulesets.army.exchange.text import write_text
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.audience import Audience
from rulesets.games.library import carried
from rulesets.secrecy import edition_of, known_ruleset


def _web_page(edition: Edition, style: RosterStyle) -> bytes:
    heading, columns = heading_of(edition), columns_of(edition)
    title = edition.marked(heading.title)
    return to_html(
        "roster/page.html",
        title,
        words=labels(),
        heading=replace(heading, title=title),
        stats=columns,
        groups=groups_of(edition, columns),
        ladder=ladder_of(edition),
        limits=limits_of(edition),
        appendix=appendix_of(edition) if style.appendix else [],
    )


def _share_code(edition: Edition, style: RosterStyle) -> bytes:
    roster, audience = edition.roster, edition.audience
    if not audience.secrets:
        # Without the remark, the opponent would take the points for those of the whole army.
        roster = roster.but(notes=edition.remark)
    ruleset = known_ruleset(carried(roster.ruleset), edition.ruleset, audience)
    return f"{write_code(roster.but(ruleset=ruleset))}\n".encode()


_WRITERS: Mapping[str, Callable[[Edition, RosterStyle], bytes]] = {
    ".pdf": lambda edition, style: to_pdf(roster_sheet(edition, style)),
    ".html": _web_page,
    ".md": lambda edition, style: write_booklet(
        booklet_of(edition, appendix=style.appendix), ".md", style
    ),
    ".txt": lambda edition, style: write_text(edition).encode(),
    ".csv": lambda edition, style: write_csv(edition),
    ".bbcode": lambda edition, style: write_bbcode(edition).encode(),
    ".code": _share_code,
}


def export_roster(
    roster: Roster, ruleset: Ruleset, ending: str, style: RosterStyle, audience: Audience
) -> bytes:
    return _WRITERS[ending](edition_of(roster, ruleset, audience), style)
