"""The tables of the peoples and their ladders."""

from rulesets.army.model.ruleset_tree import Place
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids.catalogue_grids import names, section_grid
from rulesets.homebrew.grids.grid import Grid, GridField, GridRow, rows_of
from rulesets.homebrew.grids.settings_grids import settings_grid
from rulesets.homebrew.grids.shapes import (
    ChoiceShape,
    ChoicesShape,
    NumberShape,
    Portion,
    Switch,
    WordsShape,
)
from rulesets.homebrew.grids.slots import effect_fields
from rulesets.homebrew.revisions import Change, ranks_in_order
from rulesets.language import _


def peoples_grid(built: BuiltRuleset) -> Grid:
    return section_grid(
        built, _("Peoples"), ("peoples",), *effect_fields(built, "PEOPLE_EFFECTS", "peoples")
    )


def branches_grid(built: BuiltRuleset, people: str) -> Grid:
    return section_grid(built, _("Branches"), ("peoples", people, "branches"))


def ranks_grid(built: BuiltRuleset, people: str) -> Grid:
    """The table of a people's ranks, with the lowest first, as on the ladder."""
    own, home = built.ruleset.peoples[people], ("peoples", people, "ranks")
    used = {key: own.branch_name(key) for rank in own.ranks.values() for key in rank.branches}
    branches = ChoicesShape(
        options={**used, **names(own.branches)}, creates=("peoples", people, "branches")
    )
    times = {
        "armies": _("Each army"),
        "council": _("Each council seat"),
        "league": _("Each league member"),
        "once": _("Once"),
    }
    fields = (
        GridField(_("Name"), ("name",), WordsShape()),
        GridField(
            _("Contingent"),
            ("contingent",),
            NumberShape(),
            _("The most models, for each branch."),
            is_needed=True,
        ),
        GridField(_("Branches"), ("branches",), branches, _("A new name makes a new branch.")),
        GridField(
            _("Granted"),
            ("times",),
            ChoiceShape("armies", times),
            _("How often the contingent is granted."),
        ),
        GridField(
            _("Outside the ladder"), ("outside",), Switch(), _("Always open, and opens nothing.")
        ),
    )

    def above(place: Place, selected: GridRow | None) -> list[Change]:
        rising, below = list(own.ranks), selected and selected.place[-1]
        rising.insert(
            rising.index(str(below)) + 1 if below in rising else len(rising), str(place[-1])
        )
        return [ranks_in_order(built, people, rising)]

    rows = [GridRow((*home, key)) for key in own.ranks]
    rows += [row for row in rows_of(built, home) if row not in rows]
    return Grid(
        built,
        _("Ranks"),
        rows,
        fields,
        home,
        above,
        lambda keys: ranks_in_order(built, people, keys),
    )


def steps_grid(built: BuiltRuleset) -> Grid:
    fields = (
        GridField(_("Lower rank filled to"), ("below",), Portion(), is_needed=True),
        GridField(_("Opens of the contingent"), ("allows",), Portion(), is_needed=True),
    )
    home = ("ladder", "steps")
    return Grid(built, _("Steps"), rows_of(built, home), fields, home, is_list=True)


def rulings_grid(built: BuiltRuleset) -> Grid:
    bases = {"contingent": _("The whole contingent"), "allowance": _("What is open so far")}
    roundings = {"down": _("Down"), "up": _("Up")}
    rows = [
        GridRow(("ladder", "other_branch"), _("The other branch gets"), Portion("0%")),
        GridRow(
            ("rulings", "other_branch_of"),
            _("That share is taken of"),
            ChoiceShape("contingent", bases),
        ),
        GridRow(("rulings", "rounding"), _("Round allowances"), ChoiceShape("down", roundings)),
    ]
    return settings_grid(built, _("Rulings"), rows)
