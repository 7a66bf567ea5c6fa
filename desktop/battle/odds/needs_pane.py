"""How many do I need, and which unit does it for the fewest points?"""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker

from desktop.battle.odds.live_pane import LivePane
from desktop.battle.tab import BattleTab
from desktop.widgets.basic import EmptyHint, button, column, holding, label, row
from desktop.widgets.forms import Choice, FormLayout, spin_box
from desktop.widgets.tables import CompactTable, TextTable
from rulesets.army.model.gear import gear_names, outfit_of
from rulesets.army.model.muster import count_points
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle import sides
from rulesets.battle.engagement import BattleForce, Engagement
from rulesets.battle.state import ROLES, Role, title_of, victory_of
from rulesets.battle.wording import words_of
from rulesets.battle.worth import (
    Need,
    Search,
    cheapest_to_win,
    fewest_more_to_win,
    fewest_to_win,
    room_in,
)
from rulesets.language import _, format_number
from rulesets.progress import Progress

#: The need for the chosen unit, and those of the catalogue so far.
Findings = tuple[Need | None, Sequence[Need]]


def _search(
    search: Search,
    engagement: Engagement,
    role: Role,
    squad: Squad,
    chance: float,
    progress: Progress,
) -> Iterator[Findings]:
    need = search(engagement, role, squad, chance, progress)
    yield need, ()
    if need and not need.squad.count:
        return
    for needs in cheapest_to_win(engagement, role, chance, progress, search):
        yield need, needs


def _name_with_gear(squad: Squad, ruleset: Ruleset) -> str:
    """The gear tells a side's own squad from the plain unit in the ranking."""
    name = squad.name or squad.but(count=1).unit_name(ruleset)
    if squad.name or squad.gear == ruleset.units[squad.unit].gear:
        return name
    gear = gear_names(outfit_of(squad, ruleset).carried, ruleset)
    return f"{name} ({gear})" if gear else name


class NeedsPane(LivePane):
    def __init__(self, workspace: BattleTab) -> None:
        super().__init__()
        self._workspace = workspace
        self._engagement: Engagement | None = None
        #: By their titles in `unit`.
        self._squads: dict[str, Squad] = {}
        self._findings: Findings = (None, ())
        self.unit, self.chance = Choice(_("Unit")), spin_box(1, 75, 99)
        self.chance.setSuffix("\u00a0%")
        form = FormLayout()
        self.side = form.add_choice(_("Side"), {role: title_of(role) for role in ROLES})
        form.add(_("Unit"), self.unit)
        ways = {
            fewest_to_win: _("On their own"),
            fewest_more_to_win: _("With my army, within its ladder"),
        }
        self.way = form.add_choice(_("They fight"), ways)
        form.add(_("Chance to win"), self.chance)
        self.answer, self._searching = label(wrap=True), label("", "muted")
        self._use = button(_("Field Them"), lambda: self._field(self._findings[0]))
        self.ranking = TextTable()
        self.ranking.numeric = (1, 2, 3)
        self.table = CompactTable(self.ranking, _("Units by points needed"))
        self.table.horizontalHeader().setStretchLastSection(True)
        EmptyHint(self.table, _("The units that can win appear here, cheapest first."))
        question = holding(column(form, self.answer, row(self._use, None, self._searching), None))
        question.setFixedWidth(360)
        self.setLayout(row(question, self.table, margin=6))
        self.side.currentIndexChanged.connect(self._list_units)
        self.unit.currentIndexChanged.connect(self.renew)
        self.way.currentIndexChanged.connect(self.renew)
        self.chance.valueChanged.connect(self.renew)
        self.table.activated.connect(lambda index: self._field(self._findings[1][index.row()]))
        self.task.result.connect(self._show)
        self.task.refused.connect(self.answer.setText)
        self.task.busy_changed.connect(self._show_busy)

    @property
    def _role(self) -> Role:
        return ROLES[self.side.currentIndex()]

    def follow(self, engagement: Engagement | None) -> None:
        self._engagement = engagement
        self._list_units()

    def _list_units(self) -> None:
        """Offers the side's own kinds of squad, the largest first, then the rest."""
        titles = {}
        if self._engagement:
            force = self._engagement.force(self._role)
            ruleset = force.ruleset
            own = (squad for squad in force.squads if not squad.party)
            for squad in sorted(own, key=lambda each: -each.count)[:50]:
                titles[squad.but(count=2).title(ruleset)] = squad
            for key, unit in ruleset.units_of(force.side.people).items():
                titles.setdefault(unit.named(2), sides.quick_squad(ruleset, key))
        self._squads = titles
        with QSignalBlocker(self.unit):
            self.unit.offer({title: title for title in titles})
        self.renew()

    def forget(self) -> None:
        self._findings = (None, ())
        self.answer.clear()
        self._use.setEnabled(False)
        self.ranking.replace((), ())

    def work_out(self) -> None:
        engagement, role = self._engagement, self._role
        if engagement is None or not self._squads:
            return
        # This side is to be changed, so only the other's faults stand in the way.
        if faults := [p.message for p in engagement.problems if p.where[:1] != (role,)]:
            self.answer.setText(faults[0])
            return
        squad, chance = self._squads[self.unit.value], self.chance.value() / 100
        self.task.start(partial(_search, self.way.value, engagement, role, squad, chance))

    def _show_busy(self, busy: bool) -> None:
        self._searching.setText(_("Searching…") * busy)

    def _show(self, findings: Findings) -> None:
        if self._engagement is None:
            return
        need, needs = self._findings = findings
        ruleset, victory = self._engagement.force(self._role).ruleset, victory_of(self._role)
        self._use.setEnabled(bool(need and need.squad.count))
        force = self._engagement.force(self._role)
        self.answer.setText(self._describe(need, force) if need else self._why_not(force))
        rows = [
            (
                each.squad.unit_name(ruleset),
                format_number(each.squad.count),
                format_number(each.points),
                each.odds.describe(victory),
                f"\u2003{each.odds.describe_method()}",
            )
            for each in needs
        ]
        headings = (
            _("Cheapest first"),
            _(words_of(self._engagement).models),
            _("Points"),
            _("Chance to win"),
            "\u2003" + _("Method"),
        )
        self.ranking.replace(headings, rows)
        self.table.resizeColumnsToContents()
        for at in range(len(headings) - 1):
            self.table.setColumnWidth(at, self.table.columnWidth(at) + 24)

    def _describe(self, need: Need, force: BattleForce) -> str:
        if not need.squad.count:
            text = _("Your army needs no more. Chance to win: {chance}.")
        elif self.way.value is fewest_more_to_win:
            text = _(
                "Your army needs another {count} × {unit} for {points}. Chance to win: {chance}."
            )
        else:
            text = _(
                "You need {count} × {unit} for {points}, on their own. Chance to win: {chance}."
            )
        return text.format(
            count=format_number(need.squad.count),
            unit=_name_with_gear(need.squad, force.ruleset),
            points=count_points(need.points),
            chance=need.odds.describe(victory_of(force.role)),
        )

    def _why_not(self, force: BattleForce) -> str:
        unit = self._squads[self.unit.value].unit
        if self.way.value is fewest_more_to_win and unit in force.ruleset.units:
            room = room_in(force, unit)
            if room.models == 0:
                return _("Your army has no room for more of them. {reason}").format(
                    reason=room.reason
                )
            if room.models:
                text = _("Your army has room for {count} more, which is not enough. {reason}")
                return text.format(count=format_number(room.models), reason=room.reason)
        return _("This unit cannot reach that chance here, in any sensible number.")

    def _field(self, need: Need | None) -> None:
        if need and self._engagement:
            side = self._engagement.force(self._role).side
            if self.way.value is fewest_to_win:
                side = side.but(name="")
            # The squads that stay keep the secret gear that this pane was not shown.
            whole = (self._workspace.engagement or self._engagement).force(self._role).squads
            kept = len(whole) if tuple(need.side[: len(whole)]) == side.squads else 0
            squads = [*whole[:kept], *need.side[kept:]]
            change = partial(sides.with_squads, role=self._role, side=side, squads=squads)
            self._workspace.change(_("Field Them"), change)
