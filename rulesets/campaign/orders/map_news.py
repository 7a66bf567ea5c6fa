"""What the chronicle says of the game master's changes to the map."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulesets.atlas.model.map import Map, Province
from rulesets.campaign.model.chronicle import Changed, ChronicleEntry
from rulesets.campaign.model.world import WorldDraft
from rulesets.values import Wording

#: An edit of more provinces is told as one edit of the map.
_MOST_TOLD = 20
_FOLDED = ("map_edited", "player_renamed", "renamed", "value_set")
_TOLD_OF_PROVINCE = ("owner", "name", "fields")


def _as_changed(value: object) -> Changed:
    return value if isinstance(value, int) else Wording(en=str(value or ""))


def record_values(draft: WorldDraft[Any], old: Province, new: Province) -> None:
    """Tells the game master of each value of the game that differs."""
    for key, field in draft.ruleset.province_fields.items():
        blank = 0 if field.kind == "number" else ""
        before, after = old.fields.get(key, blank), new.fields.get(key, blank)
        if before != after:
            change = _as_changed(before), _as_changed(after)
            draft.record("value_set", (), province=new.id, name=field.name, change=change)


def _names_of(old: Any, new: Any) -> tuple[Changed, Changed]:
    return Wording(en=old.name), Wording(en=new.name)


def _differs(old: Any, new: Any, *apart_from: str) -> bool:
    names = (name for name in type(old).model_fields if name not in apart_from)
    pairs = ((getattr(old, name), getattr(new, name)) for name in names)
    return any(one is not other and one != other for one, other in pairs)


def record_edit(draft: WorldDraft[Any], old: Map, new: Map) -> None:
    """Records new names and values one by one, and all else, but for owners, as one edit."""
    ids = sorted(new.provinces.differences(old.provinces))
    pairs = [(old.provinces.get(id), new.provinces.get(id)) for id in ids]
    kept = [(before, after) for before, after in pairs if before and after]
    told = _TOLD_OF_PROVINCE if len(kept) <= _MOST_TOLD else ("owner",)
    players = [(owner, new.owners[id]) for id, owner in old.owners.items() if id in new.owners]
    is_redrawn = (
        len(kept) < len(pairs)
        or _differs(old, new, "provinces", "owners", "ruleset")
        or any(_differs(before, after, *told) for before, after in kept)
        or any(_differs(before, after, "name") for before, after in players)
    )
    if is_redrawn:
        draft.record("map_edited", ())
    for was, now in players:
        if was.name != now.name:
            draft.record("player_renamed", (), player=now.id, change=_names_of(was, now))
    for before, after in kept if "name" in told and len(kept) == len(pairs) else ():
        if before.name != after.name:
            draft.record("renamed", (), province=after.id, change=_names_of(before, after))
        record_values(draft, before, after)


def _subject(entry: ChronicleEntry) -> object:
    return entry.kind, entry.player, entry.province, entry.name


def _folded(entries: Sequence[ChronicleEntry]) -> Iterator[ChronicleEntry]:
    folded: dict[object, ChronicleEntry] = {}
    for at, entry in enumerate(entries):
        key = _subject(entry) if entry.kind in _FOLDED else at
        first = folded.get(key, entry)
        if first.change and entry.change:
            entry = entry.but(change=(first.change[0], entry.change[1]))
        folded[key] = entry
    return (e for e in folded.values() if not e.change or e.change[0] != e.change[1])


def without_repeats(chronicle: Sequence[ChronicleEntry]) -> tuple[ChronicleEntry, ...]:
    """Says each thing once that the map editor did since the last order.

    So a name that is typed letter by letter is one change, from the first name to the last.
    """
    start = len(chronicle)
    while start and not chronicle[start - 1].order:
        start -= 1
    return (*chronicle[:start], *_folded(chronicle[start:]))
