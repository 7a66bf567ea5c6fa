"""The tables of single values, one in each row."""

from rulesets.army.model.catalogue import Wielding
from rulesets.army.model.ruleset_tree import Place
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids.grid import Grid, GridField, GridRow
from rulesets.homebrew.grids.shapes import ChoiceShape, NumberShape, Switch, WordsShape
from rulesets.language import _


def settings_grid(built: BuiltRuleset, title: str, rows: list[GridRow], home: Place = ()) -> Grid:
    return Grid(built, title, rows, (GridField(_("Value"), ()),), home)


def general_grid(built: BuiltRuleset) -> Grid:
    rows = [
        GridRow(("name",), _("Name"), WordsShape()),
        GridRow(("text",), _("Description"), WordsShape()),
        GridRow(("own_profiles",), _("Squads may have their own values"), Switch()),
    ]
    return settings_grid(built, _("General"), [*rows, *wielding_grid(built).rows])


def wielding_grid(built: BuiltRuleset) -> Grid:
    ruleset = built.ruleset
    skills = {key: stat.name or key for key, stat in ruleset.stats.items()}
    rows = [
        GridRow(("wielding", "hands"), _("Hands of a model"), NumberShape(str(Wielding().hands))),
        GridRow(
            ("wielding", "stat"), _("Skill for holding two items"), ChoiceShape(options=skills)
        ),
    ]
    if ruleset.wielding.stat:
        rows += [
            GridRow(
                ("wielding", "simple_pair"),
                _("Skill needed for two simple items"),
                NumberShape("0"),
            ),
            GridRow(
                ("wielding", "surcharge"),
                _("More skill needed for any other two"),
                NumberShape("0"),
            ),
            GridRow(("wielding", "cap"), _("Highest skill ever needed"), NumberShape()),
        ]
    return settings_grid(built, _("Hands"), rows)
