"""The cells that hold ids, and show and read their names."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rulesets.army.model.ruleset_tree import Place
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids.shapes import Shape
from rulesets.homebrew.revisions import Change, ids_taken, new_id
from rulesets.language import _
from rulesets.problems import nearest, with_suggestion
from rulesets.values import Wording, fold_key


@dataclass(frozen=True)
class ChoiceShape(Shape):
    #: Names by id. Those of a ruleset are read in any language.
    options: Mapping[str, str | Wording] = field(default_factory=dict)
    #: What the list calls the absence of a value.
    nothing: str = ""
    #: A word that is not among the options stands for itself.
    is_open: bool = False

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """Each choice's name by id, with the id too if others have that name."""
        holders = Counter(map(fold_key, self.options.values()))
        return {
            key: str(name) if holders[fold_key(name)] == 1 else f"{name} ({key})"
            for key, name in self.options.items()
        }

    @cached_property
    def _ids(self) -> Mapping[str, str]:
        by_label = {fold_key(label): key for key, label in self.labels.items()}
        translated = {
            (fold_key(text), key)
            for key, name in self.options.items()
            for text in (name.in_all_languages() if isinstance(name, Wording) else ())
        }
        holders = Counter(text for text, _key in translated)
        sure = {text: key for text, key in translated if holders[text] == 1}
        return sure | {fold_key(key): key for key in self.options} | by_label

    def typed(self, value: Any) -> str:
        return self.labels.get(str(value).strip().lower(), self.labels.get(value, str(value)))

    def read(self, text: str, old: Any) -> Any:
        if fold_key(text) in self._ids:
            return self._ids[fold_key(text)]
        if text == self.nothing:
            return None
        if self.is_open:
            return text
        message = _("There is no “{name}” to choose here.").format(name=text[:60])
        raise ValueError(with_suggestion(message, nearest(text, self.labels.values())))


@dataclass(frozen=True)
class ChoicesShape(ChoiceShape):
    """Several choices, with commas between them."""

    #: The section in which a name that is not among the options becomes a new entry.
    creates: Place = ()

    def typed(self, value: Any) -> str:
        return ", ".join(ChoiceShape.typed(self, key) for key in value)

    def _names(self, text: str) -> list[str]:
        """Splits the text into names, of which a known one may itself hold a comma."""
        parts, names = text.split(","), []
        while parts:
            joined = (",".join(parts[:length]) for length in (3, 2))
            name = next((name for name in joined if fold_key(name) in self._ids), parts[0])
            names += [name.strip()] if name.strip() else []
            parts = parts[name.count(",") + 1 :]
        return names

    def read(self, text: str, old: Any) -> list[str]:
        kept = old or ()  # a reference that leads nowhere is a fault, but no reason to refuse
        ids = (
            name if name in kept else ChoiceShape.read(self, name, None)
            for name in self._names(text)
        )
        return list(dict.fromkeys(ids))

    def changes(self, built: BuiltRuleset, place: Place, text: str, old: Any) -> list[Change]:
        unknown = [name for name in self._names(text) if fold_key(name) not in self._ids]
        if not (self.creates and unknown):
            return super().changes(built, place, text, old)
        taken = ids_taken(built, self.creates)
        new = {new_id(name, taken): name for name in unknown}
        ids = ChoicesShape(options={**self.options, **new}).read(text, old)
        return [*(((*self.creates, k), {"name": name}) for k, name in new.items()), (place, ids)]
