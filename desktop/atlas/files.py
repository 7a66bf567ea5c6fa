"""Map files, for the window and the command line."""

from pathlib import Path

from desktop.handling import FileHandler, Options, Report
from rulesets.atlas.fields import Fields
from rulesets.atlas.geojson import geojson_bytes
from rulesets.atlas.mapfile import dump_map, load_map
from rulesets.atlas.model import Map
from rulesets.atlas.problems import map_problems, summary_of
from rulesets.files.source import Source
from rulesets.games.library import ruleset_for
from rulesets.progress import Progress


def game_fields(map: Map) -> Fields:
    return ruleset_for(map.ruleset).province_fields if map.ruleset else {}


class MapFiles(FileHandler[Map]):
    exports = (".geojson",)

    def load(self, source: Source) -> Map:
        map = load_map(source)
        game_fields(map)  # refuses a game that is unknown or damaged
        return map

    def dump(self, value: Map, path: Path | None) -> bytes:
        return dump_map(value)

    def name_of(self, value: Map) -> str:
        return value.name

    def check(self, value: Map) -> Report:
        facts = {
            "name": value.name,
            "provinces": len(value.provinces),
            "sea_zones": sum(province.kind == "sea" for province in value.provinces.values()),
            "owners": [owner.name for owner in value.owners.values()],
        }
        return Report(summary_of(value), map_problems(value), facts)

    def export(self, value: Map, ending: str, options: Options, progress: Progress) -> bytes:
        return geojson_bytes(value, game_fields(value))


HANDLER = MapFiles()
