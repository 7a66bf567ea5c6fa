"""Copying a roster for a chat, a mail or a forum, after a look at what will be sent."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtGui import QFontDatabase, QTextOption
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QDialog,
    QRadioButton,
    QWidget,
)

from desktop.preferences import preference, set_preference
from desktop.shell.jobs import LiveTask
from desktop.widgets import dialogs
from desktop.widgets.basic import column, label, row
from desktop.widgets.for_whom import PUBLIC_OR_OWNER, ForWhom
from desktop.widgets.forms import reading_box
from rulesets.audience import Audience
from rulesets.language import _, format_number
from rulesets.problems import Refusal
from rulesets.progress import Progress

_PREFERENCE = "share as"
#: Laying out more text than this would hold up the window. All of it is copied.
_LONGEST_PREVIEW = 20_000


class ShareDialog(QDialog):
    """Offers `formats`, a title and a hint by ending. `writer_for` an ending may refuse."""

    def __init__(
        self,
        parent: QWidget,
        formats: Mapping[str, Sequence[str]],
        writer_for: Callable[[str], Callable[[Audience], bytes]],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Share"))
        self._formats, self._writer_for = formats, writer_for
        self._text = ""
        self._choices = {ending: QRadioButton(texts[0]) for ending, texts in formats.items()}
        first = next(iter(self._choices.values()))
        self._choices.get(preference(_PREFERENCE, ""), first).setChecked(True)
        group = QButtonGroup(self)
        for choice in self._choices.values():
            group.addButton(choice)
        self._for_whom = ForWhom(PUBLIC_OR_OWNER)
        self._hint, self._length = label(role="muted", wrap=True), label(role="muted")
        self._preview = reading_box(_("Preview"))
        self._preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._buttons = dialogs.buttons(self, _("Copy"))
        choices, foot = row(*self._choices.values(), None), row(self._length, None, self._buttons)
        self.setLayout(column(choices, self._hint, self._for_whom, self._preview, foot, margin=12))
        self.resize(720, 480)

        self._task = LiveTask(self, self._show, self._preview.setPlainText)
        group.buttonToggled.connect(self._follow)
        self._for_whom.changed.connect(self._follow)
        self._follow()

    @property
    def _ending(self) -> str:
        return next((key for key, choice in self._choices.items() if choice.isChecked()), "")

    def _follow(self) -> None:
        if not (ending := self._ending):  # between one choice and the next
            return
        self._hint.setText(self._formats[ending][1])
        # Until the new text is there, the old one may hold what the user has just left out.
        self._buttons.ok.setEnabled(False)
        wrap = QTextOption.WrapMode
        self._preview.setWordWrapMode(wrap.WrapAnywhere if ending == ".code" else wrap.NoWrap)
        try:
            self._task.start(partial(_text_of, self._writer_for(ending), self._for_whom.audience))
        except Refusal as refusal:
            self._task.cancel()
            self._preview.setPlainText(str(refusal))

    def _show(self, text: str) -> None:
        self._text = text
        self._preview.setPlainText(text[:_LONGEST_PREVIEW] + "…" * (len(text) > _LONGEST_PREVIEW))
        self._length.setText(_("Characters: {count}").format(count=format_number(len(text))))
        self._buttons.ok.setEnabled(True)

    def accept(self) -> None:
        QApplication.clipboard().setText(self._text)
        set_preference(_PREFERENCE, self._ending)
        super().accept()


def _text_of(write: Callable[[Audience], bytes], audience: Audience, progress: Progress) -> str:
    return write(audience).decode().removesuffix("\n")
