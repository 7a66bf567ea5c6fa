"""The verdict that an opponent's version brings along. It holds until the list is edited."""

import hashlib
import json
from typing import Any

from rulesets.army.model.roster import Roster, WholeArmy
from rulesets.army.model.ruleset import Ruleset

_JUDGED: dict[str, Any] = {
    **dict.fromkeys(("points_limit", "armies", "council", "league", "branches"), True),
    "squads": {"__all__": {"unit", "count", "gear", "profile"}},
}


def with_verdict(roster: Roster, ruleset: Ruleset, *, legal: bool) -> Roster:
    return roster.but(whole_army=WholeArmy(legal=legal, checksum=_checksum(roster, ruleset)))


def brought_verdict(roster: Roster, ruleset: Ruleset) -> WholeArmy | None:
    """The whole army's verdict, unless the list has changed since it was sent."""
    verdict = roster.whole_army
    return verdict if verdict and verdict.checksum == _checksum(roster, ruleset) else None


def _checksum(roster: Roster, ruleset: Ruleset) -> str:
    """A digest of what the rules judge, without names and notes. Saved files depend on it."""
    judged = roster.model_dump(mode="json", include=_JUDGED)
    text = json.dumps([ruleset.id, ruleset.people_id(roster.people), judged], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:8]
