"""An event's table and its lists, printed or exported for one audience."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from desktop.event.results import Referee, Result
from desktop.event.table import cells_of, headings, player_of, tally
from desktop.file_handler import Options, read_options
from desktop.sheets.booklet import Booklet, Section, sheet_of, write_booklet
from desktop.sheets.typesetting import PageStyle, Sheet
from rulesets.army.exchange.edition import OPPONENTS_REMARK
from rulesets.army.model.muster import count_points
from rulesets.audience import Audience
from rulesets.event.judgement import Terms
from rulesets.event.model import Event
from rulesets.files.tables import write_table
from rulesets.language import _
from rulesets.progress import Progress
from rulesets.values import plain_number

#: A list's own page names so many problems.
_MOST_FINDINGS = 5
_LONGEST_CELL = 1500


@dataclass(frozen=True)
class EventPrintout:
    event: Event
    terms: Terms
    game_name: str

    def sheet(self, audience: Audience, chosen: Options, progress: Progress) -> Sheet:
        """The table, and then each list in the `layout`, if the options name one."""
        style = {key: value for key, value in chosen.items() if key != "layout"}
        results = self._results(audience, progress)
        lists = []
        for at, result in enumerate(results if chosen.get("layout") else ()):
            progress(at / len(results))
            if result.entry:
                sheet = replace(result.entry.sheet(audience, chosen), mark=audience.mark())
                lists.append(self._with_verdict(sheet, at, result))
        table = sheet_of(self._booklet(results, audience, ".pdf"), read_options(PageStyle, style))
        return replace(table, followed_by=lists)

    def table(self, ending: str, audience: Audience, style: PageStyle, progress: Progress) -> bytes:
        results = self._results(audience, progress)
        if ending != ".csv":
            return write_booklet(self._booklet(results, audience, ending), ending, style)
        rows = (
            [
                player_of(self.event, at),
                result.army,
                ""
                if result.points is None
                else plain_number(Fraction(str(round(result.points, 6)))),
                result.verdict,
                " ".join(result.findings),
                _version(audience),
            ]
            for at, result in enumerate(results)
        )
        return write_table([[*headings(), _("Version")], *rows])

    def _results(self, audience: Audience, progress: Progress) -> list[Result]:
        referee, results = Referee(self.terms), list[Result]()
        for submission in self.event.lists:
            progress(len(results) / len(self.event.lists))
            results.append(referee.result_of(submission.content, audience))
        return results

    def _booklet(self, results: Sequence[Result], audience: Audience, ending: str) -> Booklet:
        limit = self.terms.points
        rows = [
            [cell[:_LONGEST_CELL] for cell in cells_of(player_of(self.event, at), result)]
            for at, result in enumerate(results)
        ]
        remark = "" if audience.secrets else _version(audience)
        table = Section("", headings(), rows, align="llrrl", text=remark)
        if ending != ".md":  # below its row, a long text has the whole width
            table = replace(
                table,
                columns=headings()[:-1],
                rows=[row[:-1] for row in rows],
                notes=[row[-1] for row in rows],
            )
        subtitle = self.game_name if limit is None else f"{self.game_name} · {count_points(limit)}"
        return Booklet(
            self.event.name.strip() or _("Event Lists"),
            subtitle,
            [table],
            mark=audience.mark(),
            verdict=tally(results),
        )

    def _with_verdict(self, sheet: Sheet, position: int, result: Result) -> Sheet:
        """A list's sheet with its player, and with the verdict that the table gives it."""
        heading, player = sheet.data["heading"], player_of(self.event, position)[:100]
        heading = replace(
            heading,
            legal=result.legal,
            verdict=result.verdict,
            problems=[finding[:500] for finding in result.findings[:_MOST_FINDINGS]],
        )
        data = {**sheet.data, "heading": heading, "player": player, "event": self.event.name[:100]}
        return replace(sheet, title=f"{player} – {sheet.title}", data=data)


def _version(audience: Audience) -> str:
    return audience.mark() or _(OPPONENTS_REMARK)
