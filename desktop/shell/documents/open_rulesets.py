"""The rulesets that open documents use, kept in step with their files and their editors."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from desktop.shell.documents.watching import FileWatcher
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import CarriedRuleset, RulesetChoice
from rulesets.army.model.ruleset_tree import Tree
from rulesets.files.source import Source
from rulesets.games import library
from rulesets.problems import Refusal


class OpenRulesets(QObject):
    #: Ask for your ruleset again. It is the same object if it has not changed.
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._loaded: dict[RulesetChoice, Ruleset] = {}
        self._files: dict[RulesetChoice, set[Path]] = {}
        self._drafts: dict[Path, Source] = {}
        self._watcher = FileWatcher(self)
        self._watcher.changed.connect(self._read_again)

    def get(self, choice: RulesetChoice) -> Ruleset:
        """The chosen ruleset. Refuses one that is missing or unreadable."""
        if choice not in self._loaded:
            self._follow(choice)
            self._loaded[choice] = library.ruleset_for(choice, self._drafts)
        return self._loaded[choice]

    def tree(self, choice: RulesetChoice) -> Tree:
        self._follow(choice)
        return library.tree_for(choice, self._drafts)

    def carried(self, choice: RulesetChoice) -> str | CarriedRuleset:
        return library.carried(choice, self._drafts)

    def files_of(self, choice: RulesetChoice) -> set[Path]:
        self._follow(choice)
        return self._files[choice]

    def set_draft(self, path: Path, draft: Source | None, ruleset: Ruleset | None = None) -> None:
        """Let an editor's unsaved state stand in for a file; `None` ends that.

        `ruleset` is what the draft comes to, if the editor has worked that out already.
        """
        path = path.resolve()
        if draft is None:
            self._drafts.pop(path, None)
        else:
            self._drafts[path] = draft
        self._forget({path})
        if ruleset is not None:
            with suppress(Refusal):
                self._follow(path)
                self._loaded[path] = ruleset
        self.changed.emit()

    def _forget(self, files: set[Path]) -> None:
        for choice in [choice for choice, used in self._files.items() if used & files]:
            del self._files[choice]
            self._loaded.pop(choice, None)

    def _follow(self, choice: RulesetChoice) -> None:
        if choice not in self._files:
            self._files[choice] = set(library.files_of(choice, self._drafts))
            self._watcher.add(self._files[choice])

    def _read_again(self, files: set[Path]) -> None:
        if touched := files - self._drafts.keys():
            self._forget(touched)
            self.changed.emit()
