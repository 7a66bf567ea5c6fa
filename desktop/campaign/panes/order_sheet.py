"""An order or a question that is being filled in, beside the board."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from desktop.army.kind import KIND as ARMY
from desktop.campaign.board.board import Board
from desktop.campaign.fights import Fights
from desktop.campaign.odds_sentence import OddsSentence
from desktop.campaign.panes.army_lists import ArmyListField
from desktop.campaign.panes.cards import Facts, SnugArea, WideButton, headed, seat_icon, text
from desktop.campaign.panes.fields import Field, Fields
from desktop.campaign.viewer_state import ViewerState
from desktop.sheets.campaign.report import name_of
from desktop.shell.documents.document import Document
from desktop.widgets import dialogs
from desktop.widgets.basic import column, holding, row, show_or_hide, show_text
from desktop.widgets.forms import Choice
from desktop.widgets.theme import heading_font
from desktop.widgets.typed_text import FormText
from rulesets.army.model.roster import Roster
from rulesets.campaign.model.order import Form
from rulesets.files.source import read_source
from rulesets.forms import Input
from rulesets.language import _
from rulesets.naming import told_apart
from rulesets.problems import Refusal

#: A question with no more answers gets a button for each.
_MOST_BUTTONS = 8
_GIVEN, _OTHER = "given", "other"


class RosterField(Field):
    """Picks the roster of an army: from a tab, from a file, or built on the spot."""

    def __init__(self, input: Input, start: Roster | None, viewing: ViewerState) -> None:
        super().__init__(input)
        self._viewing, self._host = viewing, viewing.host
        self._rosters: dict[object, Roster] = {_GIVEN: input.start} if input.start else {}
        #: Those of tabs, by the same keys. They may change while this is out of sight.
        self._documents: dict[object, Document[Roster]] = {}
        self._summed: Roster | None = None
        self._box, self._summary = Choice(input.title), text("")
        advice = _("Opens it in the army builder. Come back to this tab when it is ready.")
        self._build = WideButton(_("Build It in a Tab"), self._open_tab, "shield-outline", advice)
        load = WideButton(_("Roster File…"), self._load, "folder-open-outline")
        self.lay_out(
            text(input.title), self._box, self._summary, self._build, load, control=self._box
        )
        self._box.activated.connect(self._sum_up)
        self._list()
        if start is not None and start is not input.start:
            key = next((key for key, each in self._rosters.items() if each is start), _OTHER)
            self._rosters[key] = start
            self._list(key)

    @property
    def value(self) -> Roster | None:
        document = self._documents.get(self._box.value)
        return document.value if document else self._rosters.get(self._box.value)

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _list(self, *chosen: object) -> None:
        """Lists the open rosters. A closed tab stays on offer, as it was last seen."""
        for workspace in self._host.workspaces():
            if workspace.document.kind is ARMY:
                self._documents[id(workspace.document)] = workspace.document
        self._rosters |= {key: document.value for key, document in self._documents.items()}
        tabs: dict[object, str] = {id(w.document): w.tab_title for w in self._host.workspaces()}
        names = [tabs.get(key, each.name or _("Untitled")) for key, each in self._rosters.items()]
        titles = dict(zip(self._rosters, told_apart(names), strict=True))
        self._box.offer(titles | ({_GIVEN: _("As proposed")} if _GIVEN in titles else {}))
        for key in chosen:
            self._box.show_value(key)
        self._sum_up()

    def _sum_up(self) -> None:
        roster = self.value
        self._build.setEnabled(roster is not None)
        lines, role = [_("Build a roster in a tab, or choose its file.")], "muted"
        try:
            if roster is not None and roster.squads:
                report = ARMY.handler.check(roster)
                lines = [report.summary, *(problem.message for problem in report.problems[:3])]
                role = "bad" if report.problems else "muted"
        except Refusal as refusal:
            lines, role = [str(refusal)], "bad"
        show_text(self._summary, "\n".join(lines), role)
        if roster is not self._summed:
            self._summed = roster
            self.changed.emit()

    def _open_tab(self) -> None:
        key = self._box.value
        tab = next((each for each in self._host.workspaces() if id(each.document) == key), None)
        tab = tab or self._viewing.show_copy(ARMY, self.value)
        self._host.show_workspace(tab)
        self._list(id(tab.document))
        self.changed.emit()

    def _load(self) -> None:
        path = dialogs.choose_file(self, _("Choose a Roster"), {_(ARMY.title): ".yaml .yml"})
        if path is None:
            return
        try:
            self._rosters[_OTHER] = ARMY.handler.load(read_source(path))
        except Refusal as refusal:
            dialogs.tell(self, _("“{name}” cannot be opened.").format(name=path.name), str(refusal))
        else:
            self._list(_OTHER)


class _FightButton(WideButton):
    """Leads to a fight's own tab, and looks for it whenever the campaign's comes back."""

    def __init__(self, fights: Fights, story: str) -> None:
        hint = _("Opens a quick battle. Its result comes back into this text.")
        super().__init__("", partial(fights.play_out, story), "sword-cross", hint)
        self._fights = fights

    def showEvent(self, event: QShowEvent) -> None:
        is_open = self._fights.question_fight() is not None
        self.set_title(_("Back to the Fight") if is_open else _("Play It Out as a Fight…"))


class OrderSheet(QWidget):
    """An order's form, with what was `begun` in it before. With `fights`, a fight can settle it."""

    dismissed = Signal()

    def __init__(
        self,
        viewing: ViewerState,
        board: Board,
        form: Form,
        begun: Mapping[str, Any] | None = None,
        *,
        is_question: bool = False,
        fights: Fights | None = None,
    ) -> None:
        super().__init__()
        self._viewing, self._board, self._view = viewing, board, viewing.view
        self.form, self.viewer, self.is_question = form, viewing.view.player, is_question
        #: Whether closing it would lose something that was entered.
        self.is_touched = self._has_begun = begun is not None
        answers = self._answer_buttons() if is_question else []
        inputs = [] if answers else form.inputs
        here = {i.key: viewing.province for i in inputs if i.kind == "province" and not i.options}
        lists: dict[str, Callable[[Input, Any], Field]] = {
            "roster": partial(RosterField, viewing=viewing),
            "army_list": partial(ArmyListField, host=viewing.host),
        }
        self.fields = Fields(inputs, {**here, **(begun or {})}, self._view.map, lists)
        self._current_odds, self._odds, self._refusal = Facts(), text(""), text("", "bad")
        self._forecast = OddsSentence(self)
        self._forecast.changed.connect(partial(self._say, self._odds))
        title = text(form.title)
        title.setFont(heading_font(1.15))
        place = self._view.map.provinces[form.province].title if form.province is not None else ""
        giver = " · ".join(filter(None, (name_of(self._view, form.player), place)))
        parts: list[Any] = [title, headed(seat_icon(self._view, form.player), giver)]
        if self.fields.first("province"):
            parts.append(text(_("Click the province on the map, or choose it below."), "muted"))
        if form.hint:
            parts.append(text(form.hint, "" if is_question else "muted"))
        if fights:
            parts.append(_FightButton(fights, form.hint))
        parts += [self.fields, *answers, self._current_odds, self._odds]
        self._lay_out(parts, has_answers=bool(answers))
        self.setFocusProxy([*self.fields.all, *answers, self._cancel][0])
        self.fields.changed.connect(self._touch)
        # Its own title would tell others, after a crash, what this player was about to do.
        self.typed = FormText(self, _("Orders"), key=repr((self.viewer, form.subject)))
        self._follow()
        for battle in self._view.battles():
            if battle.province == form.province and (is_question or self._view.has_fixtures):
                prospect = self._view.battle_prospect(battle.province)
                caption = form.odds_caption or _("The odds as things stand:")
                self._current_odds.show_lines([caption] if prospect.battle else [])
                self._forecast.weigh(self._view, prospect)

    def _lay_out(self, parts: list[Any], *, has_answers: bool) -> None:
        is_question = self.is_question
        self._leave = self.dismissed.emit if is_question else self._give_up
        self._cancel = WideButton(_("Later") if is_question else _("Cancel"), self._leave)
        buttons = [self._cancel]
        if not has_answers:
            title = _("Decide") if is_question else _("Give the Order")
            title = title if is_question or self.form.player is not None else _("Apply")
            buttons.append(WideButton(title, self.submit, role="primary"))
        for line in (self._odds, self._refusal):
            line.hide()
        choices = row(*buttons)
        for at, share in enumerate((2, 3)):
            choices.setStretch(at, share)
        foot = holding(column(self._refusal, choices, margin=8))
        layout = column(SnugArea(holding(column(*parts, margin=8))), foot, None)
        layout.setStretch(0, 1000)
        self.setLayout(layout)

    def _answer_buttons(self) -> list[QWidget]:
        if [input.kind for input in self.form.inputs] != ["choice"]:
            return []
        (input,) = self.form.inputs
        made: list[QWidget] = []
        for option in input.options if len(input.options) <= _MOST_BUTTONS else ():
            made.append(WideButton(option.title, partial(self._give, {input.key: option.id})))
            made += [text(option.hint, "muted")] if option.hint else []
        return made

    def pick(self, province: int | None) -> bool:
        """Whether the form takes a province that was clicked on the board."""
        field = self.fields.first("province")
        if not field or all(option.id != province for option in field.control.input.options):
            return False
        field.control.show_value(province)
        return True

    def write_in(self, words: str, instead_of: str) -> None:
        """Writes the words into the form's text, as its last sentence."""
        if field := self.fields.first("lines"):
            before = field.value.replace(instead_of, "").strip()
            before += "." * before[-1:].isalnum()
            field.control.show_value(f"{before}\n{words}".strip())

    def typed_texts(self) -> Mapping[str, str]:
        fields = self.fields.of_kind("text", "lines")
        typed = (f for f in fields if f.value.strip() and f.value != f.input.start)
        return {field.input.key: field.value for field in typed}

    def take_texts(self, texts: Mapping[str, str]) -> None:
        for field in self.fields.of_kind("text", "lines"):
            if not self._has_begun and field.input.key in texts:
                field.control.show_value(texts[field.input.key])

    def submit(self) -> None:
        self._give(self.fields.values)

    def _give(self, values: dict[str, Any]) -> None:
        was_touched, self.is_touched = self.is_touched, False  # an order that is given closes it
        if refusal := self._viewing.give(self.form, values):
            self.is_touched = was_touched
            self._say(self._refusal, refusal)

    def _give_up(self) -> None:
        if not self.typed_texts() or dialogs.may_drop_text(self, self.form.title):
            self.is_touched = False
            self.dismissed.emit()

    def _touch(self) -> None:
        self.is_touched = True
        self._refusal.hide()
        self._follow()

    def _follow(self) -> None:
        """Shows on the board what is chosen, and beside it what would come of it."""
        where = self.fields.first("province")
        target = where.value if where else self.form.given.get("target")
        way: tuple[int, ...] = ()
        if self.form.is_march and target is not None:
            way = self._weigh_march(target)
        elif where and target is not None:
            self._viewing.select(target)
            self._current_odds.show_lines(self._view.details(target))
        self._board.offer([option.id for option in where.input.options] if where else None, way)

    def _weigh_march(self, target: int) -> tuple[int, ...]:
        view, key, values = self._view, self.form.force, self.fields.values
        units = {unit: count for unit, count in values.get("units", {}).items() if count} or None
        hostile = bool(values.get("hostile"))
        found = view.known.reach(key, units, hostile=hostile).get(target)
        verdict = (
            view.marches.describe(key, found)
            if found
            else view.marches.why_not(key, target, units, hostile=hostile)
        )
        self._current_odds.show_lines([f"{view.map.provinces[target].title}: {verdict}"])
        is_risky = found and found.kind != "free"
        self._forecast.weigh(view, view.marches.contest(key, target, units) if is_risky else None)
        return found.path if found else ()

    def _say(self, line: QLabel, words: str) -> None:
        show_or_hide(line, words)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.fields.all:
            self.submit()
        else:
            super().keyPressEvent(event)
