"""Map files, for the window and the command line."""

from pathlib import Path

from desktop.file_handler import (
    CheckReport,
    FileHandler,
    Imported,
    Options,
    read_options,
    split_audience,
)
from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.atlas.mapfile import dump_map, load_map
from rulesets.atlas.model.map import Fields, Map
from rulesets.atlas.problems import naming_problems, summary_of, unreachable_parts
from rulesets.audience import Audience
from rulesets.files.source import Source
from rulesets.games.library import carried, ruleset_for
from rulesets.progress import Progress
from rulesets.secrecy import KnownMap, known_map
from rulesets.values import Handwritten


def fields_of(game: RulesetChoice | None) -> Fields:
    return ruleset_for(game).province_fields if game else {}


def game_fields(map: Map) -> Fields:
    return fields_of(map.ruleset)


def map_for(map: Map, audience: Audience) -> KnownMap:
    return known_map(map, ruleset_for(map.ruleset) if map.ruleset else None, audience)


class MapFiles(FileHandler[Map]):
    exports = (".png", ".svg", ".pdf", ".html", ".md", ".txt", ".csv", ".geojson")

    def load(self, source: Source) -> Map:
        map = load_map(source)
        game_fields(map)  # refuses a game that is unknown or damaged
        return map

    def dump(self, value: Map, path: Path | None) -> bytes:
        return dump_map(value)

    def name_of(self, value: Map) -> str:
        return value.name

    def check(self, value: Map) -> CheckReport:
        facts = {
            "name": value.name,
            "provinces": len(value.provinces),
            "sea_zones": sum(province.kind == "sea" for province in value.provinces.values()),
            "owners": [owner.name for owner in value.owners.values()],
        }
        remarks = [part.message for part in unreachable_parts(value)]
        return CheckReport(summary_of(value), naming_problems(value), facts, remarks)

    def export(self, value: Map, ending: str, options: Options, progress: Progress) -> bytes:
        from desktop.sheets.atlas.exports import export_map
        from desktop.sheets.atlas.handout import Handout, MapOptions

        audience, chosen = split_audience(options)
        handout = Handout(map_for(value, audience))
        return export_map(handout, ending, read_options(MapOptions, chosen), progress)

    def import_file(self, path: Path, options: Options, progress: Progress) -> Imported[Map]:
        from rulesets.atlas.importing.choices import ImportChoices
        from rulesets.atlas.importing.sources import import_map

        choices = dict(options)
        named = choices.pop("ruleset", None)
        game = read_options(_Game, {"ruleset": named}).ruleset if named else None
        outcome = import_map(
            path, read_options(ImportChoices, choices), game and carried(game), fields_of, progress
        )
        return Imported(outcome.map, outcome.remarks)


class _Game(Handwritten):
    ruleset: RulesetChoice


HANDLER = MapFiles()
