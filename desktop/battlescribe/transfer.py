"""Forces and selections on the clipboard, and entries that are dragged from the catalogue."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData

from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.evaluation import Evaluation
from rulesets.battlescribe.roster.model import Force, Roster, Selection, children_of, new_id, walk
from rulesets.battlescribe.roster.reading import parse_roster
from rulesets.battlescribe.roster.tree import with_children
from rulesets.battlescribe.roster.writing import roster_xml
from rulesets.language import _
from rulesets.problems import Refusal

PARTS = "application/x-heerbann-battlescribe-parts"
ENTRY = "application/x-heerbann-battlescribe-entry"


def parts_as_mime(evaluation: Evaluation, ids: Sequence[str]) -> QMimeData:
    """A small roster whose one force holds these parts, and their names as plain text."""
    roster = with_answers(evaluation)
    by_id = {part.id: part for part in walk(roster)}
    parts = [by_id[each] for each in ids]
    holder = with_children(Force(id=new_id(), name="", entry_id=""), parts)
    clip = Roster(
        id=new_id(), name="", game_id=roster.game_id, game_name=roster.game_name, forces=(holder,)
    )
    data = QMimeData()
    data.setData(PARTS, roster_xml(clip))
    data.setText("\n".join(part.custom_name or part.name for part in parts))
    return data


def parts_from_mime(data: QMimeData | None, game_id: str) -> list[Force | Selection]:
    if data is None or not data.hasFormat(PARTS):
        raise Refusal(_("There is nothing to paste. Copy a unit or a force first."))
    clip = parse_roster(bytes(data.data(PARTS).data()))
    if clip.game_id != game_id:
        raise Refusal(_("What you copied belongs to {game}.").format(game=clip.game_name))
    return [part for holder in clip.forces for part in children_of(holder)]
