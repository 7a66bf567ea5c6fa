"""The tables of single values, one in each row."""

from rulesets.army.catalogue import Wielding
from rulesets.army.homebrew.choice_shapes import Choice
from rulesets.army.homebrew.draft import Brew
from rulesets.army.homebrew.grid import Field, Grid, Row
from rulesets.army.homebrew.shapes import Number, Switch, Words
from rulesets.army.ruleset_tree import Place
from rulesets.language import _


def settings_grid(brew: Brew, title: str, rows: list[Row], home: Place = ()) -> Grid:
    return Grid(brew, title, rows, (Field(_("Value"), ()),), home)


def general_grid(brew: Brew) -> Grid:
    rows = [
        Row(("name",), _("Name"), Words()),
        Row(("text",), _("Description"), Words()),
        Row(("own_profiles",), _("Squads may have their own values"), Switch()),
    ]
    return settings_grid(brew, _("General"), [*rows, *wielding_grid(brew).rows])


def wielding_grid(brew: Brew) -> Grid:
    ruleset = brew.ruleset
    skills = {key: stat.name or key for key, stat in ruleset.stats.items()}
    rows = [
        Row(("wielding", "hands"), _("Hands of a model"), Number(str(Wielding().hands))),
        Row(("wielding", "stat"), _("Skill for holding two items"), Choice(options=skills)),
    ]
    if ruleset.wielding.stat:
        rows += [
            Row(("wielding", "simple_pair"), _("Skill needed for two simple items"), Number("0")),
            Row(("wielding", "surcharge"), _("More skill needed for any other two"), Number("0")),
            Row(("wielding", "cap"), _("Highest skill ever needed"), Number()),
        ]
    return settings_grid(brew, _("Hands"), rows)
