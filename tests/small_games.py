"""Builds a small game in BattleScribe's format from a few lines, and plays in it."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing import forces, selections
from rulesets.battlescribe.editing.copies import added_ids
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.sources.game_data import DataFile, GameData


def tag(tag, *children, text=None, shared_list=False, **attributes):
    """An element. Its children go into their lists, and its name follows from its id."""
    if "id" in attributes and tag != "constraint":
        attributes.setdefault("name", attributes["id"].title())
    values = {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in attributes.items()}
    element = Element(tag, values)
    element.text, element.tail = text, "shared" if shared_list else None
    for child in children:
        plural = child.tag[:-1] + "ies" if child.tag.endswith("y") else child.tag + "s"
        name = "shared" + plural[0].upper() + plural[1:] if child.tail else plural
        holder = element.find(name)
        (SubElement(element, name) if holder is None else holder).append(child)
    return element


def entry(id, *children, pts=None, type="upgrade", **attributes):
    costs = [] if pts is None else [tag("cost", typeId="pts", value=pts)]
    return tag("selectionEntry", *costs, *children, id=id, type=type, **attributes)


def group(id, *children, **attributes):
    return tag("selectionEntryGroup", *children, id=id, **attributes)


def link(id, to, *children, **attributes):
    return tag("entryLink", *children, id=id, targetId=to, **attributes)


def category(to, *children, **attributes):
    return tag("categoryLink", *children, targetId=to, **attributes)


def limit(type, value, scope="parent", **attributes):
    usual = {"id": type, "field": "selections", "shared": True}
    return tag("constraint", type=type, value=value, scope=scope, **usual | attributes)


def when(type, value, scope, child, *parts, kind="condition", **attributes):
    usual = {"field": "selections", "shared": True, "includeChildSelections": True}
    query = {"scope": scope, "childId": child} | usual | attributes
    return tag(kind, *parts, type=type, value=value, **query)


def each(child, scope):
    query = {"scope": scope, "childId": child, "shared": True, "includeChildSelections": True}
    return tag("repeat", value=1, repeats=1, field="selections", **query)


def modifier(type, field, value, *children, **attributes):
    return tag("modifier", *children, type=type, field=field, value=value, **attributes)


def profile(id, *children, **values):
    listed = [tag("characteristic", name=k, typeId=k, text=v) for k, v in values.items()]
    return tag("profile", *listed, *children, id=id, typeName="Weapon")


def game_of(*children, system=(), new_recruit=True):
    """A game with the cost type `pts`, the force `host` and the catalogue `realm`."""
    marks = {"type": "catalogue"} if new_recruit else {}
    host = [] if any(e.get("id") == "host" for e in system) else [tag("forceEntry", id="host")]
    roots = (
        tag("gameSystem", tag("costType", id="pts"), *host, *system, id="game", **marks),
        tag("catalogue", *children, id="realm", gameSystemId="game", **marks),
    )
    files = [
        DataFile(r.get("id"), r.get("name"), 1, False, None, Path(r.tag), lambda r=r: tostring(r))
        for r in roots
    ]
    return Game(GameData(files[0], files[1:]))


class Army:
    """A roster with one force, edited in place."""

    def __init__(self, *children, **options):
        self.game = game_of(*children, **options)
        self.roster = forces.new_roster(self.game, "Test")
        self.force = self.edit(forces.add_force, "realm", "host")

    def edit(self, edit, *arguments):
        """Makes the edit, and returns the id of the first thing that it has added."""
        before, self.roster = self.roster, edit(self.game, self.roster, *arguments)
        return next(iter(added_ids(before, self.roster)), None)

    def add(self, entry_id, parent=None, count=1):
        return self.edit(selections.select, parent or self.force, entry_id, count)

    @property
    def evaluation(self):
        return evaluate(self.game, self.roster)

    def __getitem__(self, node_id):
        return self.evaluation.node(node_id)

    @property
    def points(self):
        return self.evaluation.totals[0].value

    @property
    def faults(self):
        return [(b.fault, b.owner.name, b.found, b.limit) for b in self.evaluation.breaches]

    def inside(self, node_id):
        return [(node.name, node.number) for node in self[node_id].below()]
