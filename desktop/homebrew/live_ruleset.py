"""Keeps what the edited ruleset comes to, and lets open armies and battles follow it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from desktop.shell.documents.document import Document
from desktop.shell.documents.open_rulesets import OpenRulesets
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.army.model.ruleset_tree import Tree
from rulesets.files.errors import FileError
from rulesets.games import library
from rulesets.homebrew.draft import BuiltRuleset, RulesetDraft
from rulesets.language import _
from rulesets.problems import Refusal

Revision = Callable[[BuiltRuleset], RulesetDraft]


class LiveRuleset(QObject):
    changed = Signal()

    def __init__(
        self, document: Document[RulesetDraft], rulesets: OpenRulesets, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.document, self._rulesets = document, rulesets
        #: While there is `trouble`, it is the last that could be worked out.
        self.built = library.build_over(RulesetDraft({"id": "unread"}), {})
        self.trouble = ""
        #: The ruleset that it extends.
        self.base: Ruleset | None = None
        self._base_tree: Tree = {}
        self._tried: BuiltRuleset | None = None
        self._offered_at: Path | None = None
        self._follow()
        document.changed.connect(self._follow)
        document.status_changed.connect(self._follow_path)
        rulesets.changed.connect(self._follow)

    def edit(self, label: str, revise: Revision, titles: Mapping[str, str] = {}) -> bool:
        """Revises the draft as one undo step, unless the result could not be read again.

        A refusal calls a key of the file by its title on the screen, if `titles` has one.
        """
        return self.document.edit(label, lambda _draft: self.attempt(revise, titles))

    def attempt(self, revise: Revision, titles: Mapping[str, str] = {}) -> RulesetDraft:
        """The revised draft, without keeping it. Refuses what `edit` would refuse."""
        if self.trouble:
            raise Refusal(self.trouble)
        try:
            self._tried = self._build(revise(self.built))
        except FileError as error:  # it begins with a key of the file, which nobody sees here
            cause = re.sub(r"^[a-z_]+: ", "", error.cause)
            cause = re.sub(r"(?<=^[“„])\w+", lambda key: titles.get(key[0], key[0]), cause)
            raise Refusal(cause) from error
        return self._tried.draft

    def rebase(self, label: str, extends: RulesetChoice) -> None:
        """Sets what the ruleset extends, which is also the way out of trouble with the base."""
        draft = replace(self.document.value, extends=extends, origin=None)
        self.document.edit(label, lambda _draft: self._build(draft).draft)

    def close(self) -> None:
        self._rulesets.changed.disconnect(self._follow)
        if self._offered_at:
            self._rulesets.set_draft(self._offered_at, None)

    def _base_of(self, draft: RulesetDraft) -> tuple[Ruleset | None, Tree]:
        if draft.extends is None:
            return None, {}
        path = self.document.path
        if path and path.resolve() in self._rulesets.files_of(draft.extends):
            raise Refusal(_("That ruleset extends this one, so the two would form a loop."))
        base = self._rulesets.get(draft.extends)
        return base, self._base_tree if base is self.base else self._rulesets.tree(draft.extends)

    def _build(self, draft: RulesetDraft) -> BuiltRuleset:
        return library.build_over(draft, self._base_of(draft)[1], self.built)

    def _follow(self) -> None:
        draft, before = self.document.value, (self.built, self.trouble)
        tried, self._tried = self._tried, None
        try:
            base, self._base_tree = self._base_of(draft)
            is_rebased, self.base = base is not self.base, base
            if tried and tried.draft is draft:
                self.built = tried
            elif is_rebased or self.trouble or draft is not self.built.draft:
                self.built = self._build(draft)
            self.trouble = ""
        except Refusal as refusal:
            self.trouble = str(refusal)
        if self.trouble == before[1] and (self.trouble or self.built is before[0]):
            return
        self.changed.emit()
        if not self.trouble:
            self._offer_draft()

    def _follow_path(self) -> None:
        if self.document.path != self._offered_at and not self.trouble:
            self._offer_draft()

    def _offer_draft(self) -> None:
        old, self._offered_at = self._offered_at, self.document.path
        if old and old != self._offered_at:
            self._rulesets.set_draft(old, None)
        if path := self._offered_at:
            self._rulesets.set_draft(path, self.built.draft.source(path), self.built.ruleset)
