"""Changes the order of a roster's forces and selections."""

from rulesets.battlescribe.roster.model import Roster, children_of
from rulesets.battlescribe.roster.tree import path_to, replaced, with_children


def swapped(roster: Roster, one_id: str, other_id: str) -> Roster:
    """Lets two parts of the same holder change places."""
    holder = path_to(roster, one_id)[-2]
    parts = {part.id: part for part in children_of(holder)}
    parts[one_id], parts[other_id] = parts[other_id], parts[one_id]
    changed = with_children(holder, list(parts.values()))
    return changed if isinstance(changed, Roster) else replaced(roster, holder.id, changed)
