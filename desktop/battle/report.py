"""A battle on paper: its sides, its odds, and the log of the fight."""

from desktop.battle import wording
from desktop.sheets.booklet import Booklet, Section, write_booklet
from desktop.sheets.typesetting import PageStyle
from rulesets.army.gear import gear_name
from rulesets.battle.engagement import Engagement, Force
from rulesets.battle.odds import settled
from rulesets.battle.state import Fight, title_of
from rulesets.battle.tracking import tallies_of
from rulesets.files.tables import write_table
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress


def report_of(engagement: Engagement, progress: Progress) -> Booklet:
    names = {force.role: force.title for force in engagement.forces}
    title = engagement.battle.name or _("{attacker} against {defender}").format(**names)
    subtitle = " · ".join([engagement.ruleset.title, *engagement.describe_situation()])
    sections = [*(_force(engagement, force) for force in engagement.forces), *_notes(engagement)]
    if engagement.problems:
        messages = [problem.message for problem in engagement.problems]
        sections.append(Section(_("Problems"), points=messages))
    else:
        sections.append(_odds(engagement, progress))
        if fight := engagement.battle.fight:
            result, *left = wording.result_rows(engagement, fight)
            sections += Section(_("Fight"), result, left), _log(engagement, fight)
    return Booklet(title, subtitle, sections)


def export_report(
    engagement: Engagement, ending: str, progress: Progress, style: PageStyle | None = None
) -> bytes:
    if ending != ".csv":
        return write_booklet(report_of(engagement, progress), ending, style or PageStyle())
    # A spreadsheet holds one table.
    if engagement.problems:
        raise Refusal(engagement.problems[0].message)
    fight = engagement.battle.fight
    table = _log(engagement, fight) if fight else _odds(engagement, progress)
    return write_table([table.header, *table.rows])


def _force(engagement: Engagement, force: Force) -> Section:
    words = engagement.game.words
    columns = {_(words.squad): [force.squad_title(at) for at in range(len(force.squads))]}
    if force.ruleset.gear:
        columns[_("Gear")] = [
            ", ".join(
                gear_name(item, force.ruleset)
                for item in outfit.carried
                if item not in squad.secret
            )
            for squad, outfit in zip(force.squads, force.outfits, strict=True)
        ]
    align = "l" * len(columns)
    columns[_(words.models)] = [format_number(squad.count) for squad in force.squads]
    if (fight := engagement.battle.fight) and not engagement.problems:
        for tally in tallies_of(engagement, force.role):
            numbers = (getattr(standing, tally) for standing in fight.side(force.role))
            columns[wording.tally_titles()[tally]] = list(map(format_number, numbers))
    title = ": ".join(filter(None, (title_of(force.role), force.side.name)))
    rows = list(zip(*columns.values(), strict=True))
    return Section(title, list(columns), rows, align.ljust(len(columns), "r"))


def _notes(engagement: Engagement) -> list[Section]:
    # Both players read the report, and a remark could name secret gear.
    has_secrets = any(squad.secret for force in engagement.forces for squad in force.squads)
    text, remarks = engagement.battle.notes.strip(), () if has_secrets else engagement.remarks
    return [Section(_("Notes"), text=text, points=remarks)] if text or remarks else []


def _odds(engagement: Engagement, progress: Progress) -> Section:
    odds = settled(engagement.game.odds(engagement, progress))
    rows = wording.odds_rows(odds, engagement.game.words)
    return Section(_("Odds"), [_("At the start"), _("Expected")], rows)


def _log(engagement: Engagement, fight: Fight) -> Section:
    phases = engagement.game.phases(engagement)
    rows = [wording.log_cells(line, phases) for line in fight.log]
    return Section(_("Log"), wording.log_columns(), rows)
