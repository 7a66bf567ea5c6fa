"""Squads on the clipboard and in a drag."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QMimeData

from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _
from rulesets.problems import Refusal

SQUADS = "application/x-heerbann-squads"


class Transfer(NamedTuple):
    #: The roster that they were dragged from, and their positions there: a drop on it moves them.
    origin: str
    positions: list[int]
    squads: tuple[Squad, ...]


def squads_as_mime(
    squads: Sequence[Squad], ruleset: Ruleset, origin: str = "", positions: Sequence[int] = ()
) -> QMimeData:
    written = [squad.model_dump(mode="json", exclude_defaults=True) for squad in squads]
    data = QMimeData()
    data.setData(
        SQUADS, json.dumps([ruleset.game, ruleset.title, origin, list(positions), written]).encode()
    )
    data.setText("\n".join(f"{squad.count} × {squad.unit_name(ruleset)}" for squad in squads))
    return data


def squads_from_mime(data: QMimeData, ruleset: Ruleset) -> Transfer:
    """Reads copied squads. Refuses those of another game, where an id can mean another unit."""
    game, title, origin, positions, written = json.loads(bytes(data.data(SQUADS).data()))
    if game != ruleset.game:
        message = _("These squads are from the game {own}, and do not fit into {game}.")
        raise Refusal(message.format(own=title, game=ruleset.title))
    return Transfer(origin, positions, tuple(map(Squad.model_validate, written)))
