"""Battle files, for the window and the command line."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from desktop.file_handler import CheckReport, FileHandler, Options, split_audience
from rulesets.battle.battle import BATTLE_FORMAT, Battle, Side, dump_battle, load_battle
from rulesets.battle.engagement import read_situation
from rulesets.battle.settings import BadSetting
from rulesets.battle_games import engagement_of, game_for, has_battles
from rulesets.files.source import Source
from rulesets.forms import Input
from rulesets.games.library import builtin_ids, ruleset_for, ruleset_named_in
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.progress import Progress
from rulesets.schemas import Schema, schema_of

_JSON_TYPES = {"choice": "string", "number": "integer", "switch": "boolean"}


def _keys_schema(settings: list[Input]) -> Schema:
    """The JSON Schema of settings. Choices are only suggested, since home-brew may add some."""
    schema: Schema = {}
    for setting in settings:
        entry = schema.setdefault(setting.key, {"description": setting.hint or setting.title})
        if setting.kind in _JSON_TYPES:
            entry["type"] = _JSON_TYPES[setting.kind]
        if ids := {option.id for option in setting.options}:
            entry["examples"] = sorted(ids.union(entry.get("examples", ())))
    return schema


class BattleFiles(FileHandler[Battle]):
    exports = (".pdf", ".html", ".md", ".txt", ".csv")

    def load(self, source: Source) -> Battle:
        """Reads a battle, even if a roster or ruleset file that it names is missing."""
        battle = load_battle(source)
        if isinstance(battle.ruleset, str):
            ruleset_named_in(source, battle.ruleset)
        fault = None
        with suppress(Refusal):
            ruleset = ruleset_for(battle.ruleset)
            try:
                read_situation(battle, game_for(ruleset), ruleset)
            except BadSetting as bad:
                fault = source.error(str(bad), *bad.location)
        if fault:
            raise fault
        return battle

    def dump(self, value: Battle, path: Path | None) -> bytes:
        return dump_battle(value, path)

    def relinked(self, value: Battle, find: Callable[[Path], Path]) -> Battle:
        return value.relinked(find)

    def name_of(self, value: Battle) -> str:
        return value.name

    def check(self, value: Battle) -> CheckReport:
        engagement = engagement_of(value)
        summary = _("{attacker} against {defender}.").format(
            **{force.role: engagement.game.words.count(force.models) for force in engagement.forces}
        )
        return CheckReport(summary, engagement.problems, {"name": value.name}, engagement.remarks)

    def schema(self) -> Schema:
        games = filter(has_battles, map(ruleset_for, builtin_ids()))
        settings = [setting for game in games for setting in game_for(game).settings(game)]
        keys = {
            Battle: _keys_schema([setting for setting in settings if not setting.per_side]),
            Side: _keys_schema([setting for setting in settings if setting.per_side]),
        }
        return schema_of(BATTLE_FORMAT, Battle, keys)

    def export(self, value: Battle, ending: str, options: Options, progress: Progress) -> bytes:
        from desktop.sheets.battle_report import export_report

        audience, _rest = split_audience(options)
        return export_report(engagement_of(value), audience, ending, progress)


HANDLER = BattleFiles()
