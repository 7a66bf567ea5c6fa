"""A battle on paper: its sides, its odds, and the log of the fight."""

from collections.abc import Sequence
from dataclasses import dataclass

from desktop.battle import wording
from desktop.sheets.markup import markdown_table, markdown_text, text_table, to_html
from desktop.sheets.typesetting import PageStyle, Sheet, to_pdf
from rulesets.army.gear import gear_name
from rulesets.battle.engagement import Engagement, Force
from rulesets.battle.odds import settled
from rulesets.battle.state import title_of
from rulesets.files.tables import write_table
from rulesets.language import _, format_number
from rulesets.progress import Progress


@dataclass(frozen=True)
class Section:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    #: The columns that share the spare width; the first gets the most.
    wide: Sequence[int] = (0,)


def title_for(engagement: Engagement) -> str:
    names = {force.role: force.title for force in engagement.forces}
    return engagement.battle.name or _("{attacker} against {defender}").format(**names)


def _subtitle(engagement: Engagement) -> str:
    return " · ".join([engagement.ruleset.title, *engagement.describe_situation()])


def _force(engagement: Engagement, force: Force) -> Section:
    fight = engagement.battle.fight
    header = [_("Squad"), _("Gear"), _("Models"), *([_("Left"), _("Fled")] if fight else [])]
    rows = []
    for at, (squad, outfit) in enumerate(zip(force.squads, force.outfits, strict=True)):
        standing = fight and fight.side(force.role)[at]
        numbers = (squad.count, standing.models, standing.fled) if standing else (squad.count,)
        shown = (item for item in outfit.carried if item not in squad.secret)
        gear = ", ".join(gear_name(item, force.ruleset) for item in shown)
        rows.append([force.squad_title(at), gear, *map(format_number, numbers)])
    title = ": ".join(filter(None, (title_of(force.role), force.side.name)))
    return Section(title, header, rows, (0, 1))


def _sections(engagement: Engagement, progress: Progress) -> list[Section]:
    sections = [_force(engagement, force) for force in engagement.forces]
    # Both players read the report, and a remark could name secret gear.
    has_secrets = any(squad.secret for force in engagement.forces for squad in force.squads)
    remarks = () if has_secrets else engagement.remarks
    if notes := [*filter(None, engagement.battle.notes.splitlines()), *remarks]:
        sections.append(Section(_("Notes"), [_("Note")], [[line] for line in notes]))
    if engagement.problems:
        rows = [[problem.message] for problem in engagement.problems]
        return [*sections, Section(_("Problems"), [_("Problem")], rows)]
    odds = settled(engagement.game.odds(engagement, progress))
    sections.append(Section(_("Odds"), [_("At the start"), _("Expected")], wording.odds_rows(odds)))
    if fight := engagement.battle.fight:
        result, *left = wording.result_rows(engagement, fight)
        phases = engagement.game.phases(engagement)
        log = [wording.log_cells(line, phases) for line in fight.log]
        sections.append(Section(_("Fight"), result, left))
        sections.append(Section(_("Log"), wording.log_columns(), log, (3, 4)))
    return sections


def report_sheet(engagement: Engagement, style: PageStyle, progress: Progress) -> Sheet:
    data = {"subtitle": _subtitle(engagement), "sections": _sections(engagement, progress)}
    title = title_for(engagement)
    return Sheet("battle/report.typ", title, {"heading": title, **data}, style)


def export_report(
    engagement: Engagement, ending: str, progress: Progress, style: PageStyle | None = None
) -> bytes:
    if ending == ".pdf":
        return to_pdf(report_sheet(engagement, style or PageStyle(), progress))
    title, subtitle = title_for(engagement), _subtitle(engagement)
    sections = _sections(engagement, progress)
    if ending == ".html":
        return to_html("battle/report.html", title, subtitle=subtitle, sections=sections)
    if ending == ".csv":
        # One table: the log, or before the fight the odds.
        return write_table([sections[-1].header, *sections[-1].rows])
    if ending == ".md":
        parts = [f"# {markdown_text(title)}", markdown_text(subtitle)]
        for section in sections:
            parts += (
                f"## {markdown_text(section.title)}",
                markdown_table(section.header, section.rows),
            )
    else:
        parts = [f"{title}\n{subtitle}", *map(_as_text, sections)]
    return ("\n\n".join(parts) + "\n").encode(errors="replace")


def _as_text(section: Section) -> str:
    lines = text_table([section.header, *section.rows], 60)
    return "\n".join([section.title, "-" * len(section.title), *lines])
