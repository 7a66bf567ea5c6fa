"""Map files, for the window and the command line."""

from pathlib import Path

from desktop.handling import FileHandler, Imported, Options, Report, read_options
from rulesets.army.ruleset_choice import RulesetChoice
from rulesets.atlas.edits import owner_called
from rulesets.atlas.fields import Fields
from rulesets.atlas.mapfile import dump_map, load_map
from rulesets.atlas.model import Map
from rulesets.atlas.problems import naming_problems, summary_of, unreachable_parts
from rulesets.files.source import Source
from rulesets.games.library import carried, ruleset_for
from rulesets.language import _, format_list
from rulesets.problems import Refusal
from rulesets.progress import Progress
from rulesets.values import Handwritten


def fields_of(game: RulesetChoice | None) -> Fields:
    return ruleset_for(game).province_fields if game else {}


def game_fields(map: Map) -> Fields:
    return fields_of(map.ruleset)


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

    def check(self, value: Map) -> Report:
        facts = {
            "name": value.name,
            "provinces": len(value.provinces),
            "sea_zones": sum(province.kind == "sea" for province in value.provinces.values()),
            "owners": [owner.name for owner in value.owners.values()],
        }
        remarks = [part.message for part in unreachable_parts(value)]
        return Report(summary_of(value), naming_problems(value), facts, remarks)

    def export(self, value: Map, ending: str, options: Options, progress: Progress) -> bytes:
        from desktop.sheets.atlas.exports import export_map
        from desktop.sheets.atlas.handout import Handout, MapOptions

        chosen = dict(options)
        if (player := chosen.pop("player", None)) is not None:
            _check_player(value, str(player), chosen)
        elif ending == ".geojson":
            chosen["gm_notes"] = True  # it is data to keep, and no handout
        handout = Handout(value, game_fields(value))
        return export_map(handout, ending, read_options(MapOptions, chosen), progress)

    def import_file(self, path: Path, options: Options, progress: Progress) -> Imported[Map]:
        from rulesets.atlas.importing.choices import Choices
        from rulesets.atlas.importing.sources import import_map

        choices = dict(options)
        named = choices.pop("ruleset", None)
        game = read_options(_Game, {"ruleset": named}).ruleset if named else None
        outcome = import_map(
            path, read_options(Choices, choices), game and carried(game), fields_of, progress
        )
        return Imported(outcome.map, outcome.remarks)


class _Game(Handwritten):
    ruleset: RulesetChoice


def _check_player(map: Map, name: str, options: Options) -> None:
    if not owner_called(map, name):
        known = [owner.name for owner in map.owners.values()]
        message = (
            _("The map has no player “{name}”. Its owners are: {known}.")
            if known
            else _("The map has no player “{name}”, nor any owner.")
        )
        raise Refusal(message.format(name=name, known=format_list(known)))
    if options.get("gm_notes"):
        raise Refusal(_("A player's map cannot hold the game master's notes."))


HANDLER = MapFiles()
