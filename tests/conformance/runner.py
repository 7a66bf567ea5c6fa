"""Plays the steps of a case of WarHub's battlescribe-spec on our engine."""

import re

import yaml

from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing import copies, forces, labels, selections
from rulesets.battlescribe.evaluation.answers import categories_of, with_answers
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.evaluation.nodes import ForceNode
from rulesets.battlescribe.roster.model import walk
from rulesets.battlescribe.roster.reading import parse_roster
from rulesets.battlescribe.roster.writing import roster_xml
from rulesets.battlescribe.sources.finding import read_games
from rulesets.problems import Refusal
from tests.conformance.setup_files import UnknownKey, require_known, write_game
from tests.conformance.states import differences, require_known_state

ENGINES = ("battlescribe", "newrecruit")
_INPUTS = (
    "forceEntryId entryId catalogueId forceId selectionId costTypeId count value customName"
    " customNotes categoryEntryId content "
)
_STEP = _INPUTS + "id action skipEngines engines expectFailure expectedState expectedFile"
_REFERENCE = re.compile(r"\$\{\{\s*steps\.([^.\s]+)\.([^\s\[}]+)(?:\[(\d+)\])?\s*\}\}")


def run_case(path, folder):
    """The differences from each engine's states. It is empty if those of one engine all hold."""
    case = yaml.load(path.read_text("utf-8"), yaml.CBaseLoader)
    require_known(case, "id category description tags engines setup steps", "case")
    for step in case["steps"]:
        _require_known_step(step)
    write_game(case["setup"], folder)
    (data,) = read_games(folder)
    found = {}
    for engine in ENGINES:
        found[engine] = list(_Play(Game(data), case, path, engine).differences())
        if not found[engine]:
            return {}
    return found


def _require_known_step(step):
    require_known(step, _STEP, "step")
    if sum(key in step for key in ("action", "expectedState", "expectedFile")) != 1:
        raise UnknownKey(f"step: it must be one action or one expectation, and is {step}")
    if "action" in step:
        require_known([step["action"]], " ".join(_ACTIONS), "action")
    for inputs in step.get("engines", {}).values():
        require_known(inputs, _INPUTS, "step")
    for state in _with_overrides(step.get("expectedState", {})):
        require_known_state(state)
    for file in _with_overrides(step.get("expectedFile", {})):
        require_known(file, "content fileType", "expectedFile")
    for failure in _with_overrides(_failure(step.get("expectFailure", "false"))):
        require_known(_failure(failure), "expected messageContains", "expectFailure")


def _with_overrides(mapping):
    return [_for_engine(mapping, None), *mapping.get("engines", {}).values()]


def _for_engine(mapping, engine):
    own = mapping.get("engines", {}).get(engine, {})
    base = {key: value for key, value in mapping.items() if key != "engines"}
    return base | (own if isinstance(own, dict) else {"expected": own})


def _failure(stated):
    return stated if isinstance(stated, dict) else {"expected": stated}


class _Play:
    def __init__(self, game, case, path, engine):
        self.game, self.case, self.path, self.engine = game, case, path, engine
        self.roster = forces.new_roster(game, case["id"])
        self.outputs = {}

    @property
    def evaluation(self):
        return evaluate(self.game, self.roster)

    def differences(self):
        for number, step in enumerate(self.case["steps"]):
            if self.engine in step.get("skipEngines", ()):
                continue
            if "action" in step:
                found = self._act(self._resolved(_for_engine(step, self.engine)))
            elif "expectedFile" in step:
                found = self._file_differences(step)
            else:
                expected = self._resolved(_for_engine(step["expectedState"], self.engine))
                found = differences(expected, self.evaluation)
            yield from (f"step {number}: {difference}" for difference in found)

    def _resolved(self, value):
        if isinstance(value, dict):
            return {key: self._resolved(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._resolved(each) for each in value]
        return _REFERENCE.sub(self._output, value)

    def _output(self, reference):
        ids = self.outputs.get(reference[1], {}).get(reference[2], [])
        at = int(reference[3] or 0)
        return ids[at] if at < len(ids) else f"(no {reference[2]})"

    def _act(self, step):
        failure = _for_engine(_failure(step.get("expectFailure", "false")), self.engine)
        should_fail = failure.get("expected", "true") == "true"
        before = self.roster
        try:
            self.roster = _ACTIONS[step["action"]](self, step)
        except Refusal as refusal:
            wanted = failure.get("messageContains", "").casefold()
            if not should_fail or wanted not in str(refusal).casefold():
                yield f"refused: {refusal}"
            return
        if should_fail:
            yield "not refused"
        self.outputs[step.get("id")] = self._made(before, step)

    def _made(self, before, step):
        nodes = [self.evaluation.node(each) for each in copies.added_ids(before, self.roster)]
        if not nodes and step["action"] == "selectChildEntry":  # its number has risen
            parent = self.evaluation.node(step["selectionId"])
            entry = selections.entry_in(parent, step["entryId"])
            nodes = [each for each in parent.selections if each.entry is entry]
        if not nodes:
            return {}
        top, *below = nodes
        made = {"forceId" if isinstance(top, ForceNode) else "selectionId": [top.id]}
        for node in below:
            for name in {node.entry.id, node.entry.target.id} if node.entry else ():
                made.setdefault(f"selections.{name}", []).append(node.id)
        for category in categories_of(top):
            made[f"categories.{category.entry_id}"] = [category.id]
        return made

    def _file_differences(self, step):
        """Compares what the two files say, since no two programs write the same bytes."""
        content = _for_engine(step["expectedFile"], self.engine).get("content")
        if content is None:
            beside = sorted(self.path.parent.rglob(f"{self.path.stem}*{step['id']}*.ros"))
            own = [file for file in beside if f".{self.engine}." in file.name]
            plain = [file for file in beside if not any(f".{e}" in file.name for e in ENGINES)]
            if not own and not plain:
                yield "the expected file is missing"
                return
            content = (own or plain)[0].read_text("utf-8")
        theirs, ours = _contents(parse_roster(content.encode())), _contents(self.reload(step))
        if theirs != ours:
            yield f"file: {ours}, and not {theirs}"

    def add_force(self, step):
        parent = step.get("forceId")
        first = next((each["id"] for each in self.case["setup"].get("catalogues", ())), None)
        usual = self.evaluation.force(parent).stored.catalogue_id if parent else first
        catalogue = step.get("catalogueId") or usual or self.game.id
        return forces.add_force(self.game, self.roster, catalogue, step["forceEntryId"], parent)

    def select(self, step):
        parent = step.get("selectionId") or step["forceId"]
        return selections.select(self.game, self.roster, parent, step["entryId"])

    def customise(self, step):
        name, notes, roster = step.get("customName"), step.get("customNotes"), self.roster
        if category := step.get("categoryEntryId"):
            force = step["forceId"]
            return labels.label_category(
                self.game, roster, force, category, name or "", notes or ""
            )
        part = step.get("selectionId") or step["forceId"]
        roster = roster if name is None else labels.rename(roster, part, name)
        return roster if notes is None else labels.set_notes(roster, part, notes)

    def load(self, step):
        roster = parse_roster(step["content"].encode())
        for force in evaluate(self.game, roster).forces:
            self.game.catalogue(force.stored.catalogue_id)
        return roster

    def reload(self, step):
        return parse_roster(roster_xml(with_answers(self.evaluation)))


def _contents(roster):
    def costs(part):
        return sorted((cost.type_id, cost.value) for cost in part.costs if cost.value)

    parts = (
        (
            part.name,
            part.custom_name,
            getattr(part, "number", 1),
            costs(part),
            sorted(info.name for info in (*part.profiles, *part.rules)),
        )
        for part in walk(roster)
    )
    return costs(roster), sorted(parts)


_ACTIONS = {
    "addForce": _Play.add_force,
    "addChildForce": _Play.add_force,
    "selectEntry": _Play.select,
    "selectChildEntry": _Play.select,
    "setCustomization": _Play.customise,
    "loadRoster": _Play.load,
    "reload": _Play.reload,
    "dump": lambda play, step: play.roster,
    "removeForce": lambda play, step: selections.remove(play.game, play.roster, step["forceId"]),
    "deselectSelection": lambda play, step: selections.deselect(
        play.game, play.roster, step["selectionId"]
    ),
    "setSelectionCount": lambda play, step: selections.set_number(
        play.game, play.roster, step["selectionId"], int(step["count"])
    ),
    "duplicateSelection": lambda play, step: copies.duplicate(
        play.game, play.roster, step["selectionId"]
    ),
    "duplicateForce": lambda play, step: copies.duplicate(play.game, play.roster, step["forceId"]),
    "setCostLimit": lambda play, step: labels.set_cost_limit(
        play.game, play.roster, step["costTypeId"], float(step["value"])
    ),
}
