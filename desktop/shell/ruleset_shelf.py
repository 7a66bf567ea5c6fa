"""The rulesets that open documents use, kept in step with their files and their editors."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from rulesets.army.ruleset import Ruleset
from rulesets.army.ruleset_choice import RulesetChoice
from rulesets.files.source import Source
from rulesets.games.library import ruleset_for


class RulesetShelf(QObject):
    #: Ask for your ruleset again.
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._loaded: dict[RulesetChoice, Ruleset] = {}
        self._drafts: dict[Path, Source] = {}

    def get(self, choice: RulesetChoice) -> Ruleset:
        """Raises a `Refusal` if it is missing or unreadable."""
        if choice not in self._loaded:
            self._loaded[choice] = ruleset_for(choice, self._drafts)
        return self._loaded[choice]

    def set_draft(self, path: Path, draft: Source | None) -> None:
        """Let an editor's unsaved state stand in for a file; `None` ends that."""
        if draft is None:
            self._drafts.pop(path, None)
        else:
            self._drafts[path] = draft
        self.forget_files()

    def forget_files(self) -> None:
        self._loaded = {
            c: ruleset for c, ruleset in self._loaded.items() if not isinstance(c, Path)
        }
        self.changed.emit()
