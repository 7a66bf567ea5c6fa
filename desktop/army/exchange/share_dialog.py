"""Copying a roster for a chat, a mail or a forum, after a look at what will be sent."""

from functools import partial

from PySide6.QtGui import QFontDatabase, QTextOption
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QRadioButton,
)

from desktop.preferences import preference, set_preference
from desktop.sheets.roster.exports import export_roster
from desktop.sheets.roster.printout import RosterStyle
from desktop.shell.jobs import LiveTask
from desktop.shell.workspace import Host
from desktop.widgets import dialogs
from desktop.widgets.basic import column, label, row
from desktop.widgets.for_whom import PUBLIC_OR_OWNER, ForWhom
from rulesets.army.model.roster import Roster
from rulesets.army.model.ruleset import Ruleset
from rulesets.audience import Audience
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress

_PREFERENCE = "share as"
#: Laying out more text than this would hold up the window. All of it is copied.
_LONGEST_PREVIEW = 20_000


class ShareDialog(QDialog):
    def __init__(self, host: Host, roster: Roster, ruleset: Ruleset) -> None:
        super().__init__(host.widget)
        self.setWindowTitle(_("Share"))
        self._host, self._roster, self._ruleset = host, roster, ruleset
        self._text = ""
        self._formats = {
            ".code": (_("Share code"), _("Pasted into Heerbann, it opens the army.")),
            ".txt": (_("Text"), _("For any chat or mail. Heerbann reads it back too.")),
            ".md": (_("Markdown"), _("Tables for a wiki or a forum that speaks Markdown.")),
            ".bbcode": (_("BBCode"), _("For a forum.")),
        }
        self._choices = {ending: QRadioButton(texts[0]) for ending, texts in self._formats.items()}
        self._choices.get(preference(_PREFERENCE, ""), self._choices[".code"]).setChecked(True)
        group = QButtonGroup(self)
        for choice in self._choices.values():
            group.addButton(choice)
        self._for_whom = ForWhom(PUBLIC_OR_OWNER)
        self._hint, self._length = label(role="muted", wrap=True), label(role="muted")
        self._preview = QPlainTextEdit()
        self._preview.setAccessibleName(_("Preview"))
        self._preview.setReadOnly(True)
        self._preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = dialogs.buttons(self, _("Copy"))
        self._copy = buttons.button(QDialogButtonBox.StandardButton.Ok)
        choices, foot = row(*self._choices.values(), None), row(self._length, None, buttons)
        self.setLayout(column(choices, self._hint, self._for_whom, self._preview, foot, margin=12))
        self.resize(720, 480)

        self._task = LiveTask(self)
        self._task.result.connect(self._show)
        self._task.refused.connect(self._preview.setPlainText)
        self.finished.connect(self._task.cancel)
        group.buttonToggled.connect(self._follow)
        self._for_whom.changed.connect(self._follow)
        self._follow()

    @property
    def _ending(self) -> str:
        return next((key for key, choice in self._choices.items() if choice.isChecked()), ".code")

    def _follow(self) -> None:
        ending, roster = self._ending, self._roster
        self._hint.setText(self._formats[ending][1])
        # Until the new text is there, the old one may hold what the user has just left out.
        self._copy.setEnabled(False)
        wrap = QTextOption.WrapMode
        self._preview.setWordWrapMode(wrap.WrapAnywhere if ending == ".code" else wrap.NoWrap)
        if ending == ".code":
            try:
                roster = roster.but(ruleset=self._host.rulesets.carried(roster.ruleset))
            except Refusal as refusal:
                self._task.cancel()
                self._preview.setPlainText(str(refusal))
                return
        self._task.start(partial(_text_of, roster, self._ruleset, ending, self._for_whom.audience))

    def _show(self, text: str) -> None:
        self._text = text
        self._preview.setPlainText(text[:_LONGEST_PREVIEW] + "…" * (len(text) > _LONGEST_PREVIEW))
        self._length.setText(_("Characters: {count}").format(count=format_number(len(text))))
        self._copy.setEnabled(True)

    def accept(self) -> None:
        QApplication.clipboard().setText(self._text)
        set_preference(_PREFERENCE, self._ending)
        super().accept()


def _text_of(
    roster: Roster, ruleset: Ruleset, ending: str, audience: Audience, progress: Progress
) -> str:
    return (
        export_roster(roster, ruleset, ending, RosterStyle(), audience).decode().removesuffix("\n")
    )
