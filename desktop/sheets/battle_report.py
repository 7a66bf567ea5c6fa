"""A battle on paper: its sides, its odds, and the log of the fight."""

from dataclasses import replace
from itertools import groupby

from desktop.sheets.booklet import Booklet, Section, write_booklet
from desktop.sheets.typesetting import PageStyle
from rulesets.army.model.gear import gear_names
from rulesets.audience import Audience
from rulesets.battle import wording
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import settled
from rulesets.battle.parties import Party, listed_parties, parties_of
from rulesets.battle.state import Fight, title_of
from rulesets.battle.tracking import tallies_of
from rulesets.files.tables import write_table
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress
from rulesets.secrecy import known_battle


def report_of(
    engagement: Engagement, audience: Audience, progress: Progress, ending: str = ".pdf"
) -> Booklet:
    """The result first, then the sides, the odds and the log. A web page must fit a phone."""
    known = known_battle(engagement, audience)
    names = {force.role: force.title for force in known.forces}
    title = known.battle.name or _("{attacker} against {defender}").format(**names)
    subtitle = " · ".join([known.ruleset.title, *known.describe_situation()])
    parties = listed_parties(known) or parties_of(known)
    sections = [*(_party(known, party) for party in parties), *_notes(known)]
    if known.problems:
        messages = [problem.message for problem in known.problems]
        sections.append(Section(_("Problems"), text=_basis(audience), points=messages))
    else:
        sections.append(_odds(known, audience, progress))
    fight = known.battle.fight
    if fight is None:
        return Booklet(title, subtitle, sections, mark=audience.mark())
    (_title, verdict), *left = wording.result_rows(known, fight)
    reasons = () if known.problems else known.game.reasons_for_result(known, fight)
    result = Section("", points=[*(f"{side}: {state}" for side, state in left), *reasons])
    log = _narrow_log(known, fight) if ending == ".html" else _log(known, fight)
    booklet = Booklet(
        title, subtitle, [result, *sections, log], mark=audience.mark(), verdict=verdict
    )
    if ending in (".pdf", ".html") and known.settings.get("kind") == "field" and not known.problems:
        from desktop.sheets.field_picture import field_picture

        return replace(booklet, picture=field_picture(known, fight), caption=_("The field"))
    return booklet


def export_report(
    engagement: Engagement,
    audience: Audience,
    ending: str,
    progress: Progress,
    style: PageStyle | None = None,
) -> bytes:
    if ending != ".csv":
        report = report_of(engagement, audience, progress, ending)
        return write_booklet(report, ending, style or PageStyle())
    # A spreadsheet holds one table.
    known = known_battle(engagement, audience)
    fight = known.battle.fight
    if known.problems and not fight:
        raise Refusal(f"{known.problems[0].message} {_basis(audience)}".strip())
    table = _log(known, fight) if fight else _odds(known, audience, progress)
    if version := audience.mark() or table.text:
        first, *rest = table.rows or [[""] * len(table.columns)]
        rows = [[*table.columns, _("Version")], [*first, version], *([*row, ""] for row in rest)]
        return write_table(rows)
    return write_table([table.columns, *table.rows])


def _basis(audience: Audience) -> str:
    """Says what the report counts, in the same words whether there are secrets or not."""
    return "" if audience.secrets else _("Secret gear, if there is any, is not counted here.")


def _party(engagement: Engagement, party: Party) -> Section:
    words = engagement.game.words
    squads = [(engagement.force(role), at) for role, at in party.squads]
    columns = {_(words.squad): [force.squad_title(at) for force, at in squads]}
    if engagement.force(party.side).ruleset.gear:
        columns[_("Gear")] = [
            gear_names(force.outfits[at].carried, force.ruleset) for force, at in squads
        ]
    align = "l" * len(columns)
    columns[_(words.models)] = [format_number(force.squads[at].count) for force, at in squads]
    if fight := engagement.battle.fight:
        for tally in tallies_of(engagement, party.side):
            numbers = (getattr(fight.side(role)[at], tally) for role, at in party.squads)
            columns[wording.tally_titles()[tally]] = list(map(format_number, numbers))
    title = party.own_name or ": ".join(filter(None, (title_of(party.side), party.name)))
    rows = list(zip(*columns.values(), strict=True))
    return Section(title, list(columns), rows, align.ljust(len(columns), "r"))


def _notes(engagement: Engagement) -> list[Section]:
    text, remarks = engagement.battle.notes.strip(), engagement.remarks
    return [Section(_("Notes"), text=text, points=remarks)] if text or remarks else []


def _odds(engagement: Engagement, audience: Audience, progress: Progress) -> Section:
    odds = settled(engagement.game.odds(engagement, progress))
    rows = wording.odds_rows(odds, engagement.game.words)
    return Section(_("Odds"), [_("At the start"), _("Expected")], rows, text=_basis(audience))


def _log(engagement: Engagement, fight: Fight) -> Section:
    phases = engagement.game.phases(engagement)
    rows = [wording.log_cells(line, phases) for line in fight.log]
    return Section(_("Log"), wording.log_columns(), rows)


def _narrow_log(engagement: Engagement, fight: Fight) -> Section:
    """The log in two columns. A row holds what one side did in one phase."""
    phases, rows = engagement.game.phases(engagement), []
    for _moment, lines in groupby(fight.log, lambda line: (line.round, line.phase, line.side)):
        cells = [wording.log_cells(line, phases) for line in lines]
        round, phase, side, *_rest = cells[0]
        texts = (f"{text} [{dice}]" if dice else text for *_place, text, dice in cells)
        rows.append((round, "\n".join([" · ".join(filter(None, (phase, side))), *texts])))
    return Section(_("Log"), (_("Round"), _("What happened")), rows)
