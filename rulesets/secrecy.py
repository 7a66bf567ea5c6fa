"""Who may see what: a document and an audience in, and what that audience may know out.

Every export, printout, copy and share code is made from a result of this module alone.
Maps and campaigns are imported on first use, so that a roster does not wait for their libraries.
"""

from collections.abc import Mapping
from typing import Any

from rulesets.army.ruleset import Ruleset
from rulesets.army.ruleset_choice import CarriedRuleset, RulesetChoice
from rulesets.army.ruleset_tree import Tree, tidied
from rulesets.audience import Audience
from rulesets.values import fold_key

#: The tables under a ruleset's `rules` that only the game master knows.
_SECRET_RULES = {"events"}


# Rulesets


def known_ruleset(choice: RulesetChoice, ruleset: Ruleset, audience: Audience) -> RulesetChoice:
    """The ruleset for a file to carry. `ruleset` is what `choice` stands for."""
    if audience.secrets or not isinstance(choice, CarriedRuleset):
        return choice
    return CarriedRuleset.of(_open_tree(tidied(choice.tree()), ruleset))


def _open_tree(tree: Tree, ruleset: Ruleset) -> Tree:
    """Without events and secret fields, and without an empty section that would tell of them."""
    hidden = {
        "rules": _SECRET_RULES,
        "province_fields": {fold_key(k) for k, f in ruleset.province_fields.items() if f.secret},
    }
    kept: dict[str, Any] = dict(tree)
    for section, keys in hidden.items():
        if isinstance(entries := kept.get(section), Mapping):
            kept[section] = {k: entry for k, entry in entries.items() if fold_key(k) not in keys}
            if not kept[section]:
                del kept[section]
    return kept


# Rosters and battles


# Maps and campaigns
