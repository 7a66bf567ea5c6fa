"""The tables of the peoples and their ladders."""

from rulesets.army.homebrew.catalogue_grids import names, section_grid
from rulesets.army.homebrew.choice_shapes import Choice, Choices
from rulesets.army.homebrew.draft import Brew
from rulesets.army.homebrew.grid import Field, Grid, Row, rows_of
from rulesets.army.homebrew.revisions import Change, ranks_in_order
from rulesets.army.homebrew.settings_grids import settings_grid
from rulesets.army.homebrew.shapes import Number, Portion, Switch, Words
from rulesets.army.homebrew.slots import effect_fields
from rulesets.army.ruleset_tree import Place
from rulesets.language import _


def peoples_grid(brew: Brew) -> Grid:
    return section_grid(
        brew, _("Peoples"), ("peoples",), *effect_fields(brew, "PEOPLE_EFFECTS", "peoples")
    )


def branches_grid(brew: Brew, people: str) -> Grid:
    return section_grid(brew, _("Branches"), ("peoples", people, "branches"))


def ranks_grid(brew: Brew, people: str) -> Grid:
    """The highest rank stands at the top, as on the ladder."""
    own, home = brew.ruleset.peoples[people], ("peoples", people, "ranks")
    used = {key: own.branch_name(key) for rank in own.ranks.values() for key in rank.branches}
    branches = Choices(
        options={**used, **names(own.branches)}, creates=("peoples", people, "branches")
    )
    times = {
        "armies": _("Each army"),
        "council": _("Each council seat"),
        "league": _("Each league member"),
        "once": _("Once"),
    }
    fields = (
        Field(_("Name"), ("name",), Words()),
        Field(
            _("Contingent"),
            ("contingent",),
            Number(),
            _("The most models, for each branch."),
            is_needed=True,
        ),
        Field(_("Branches"), ("branches",), branches, _("A new name makes a new branch.")),
        Field(
            _("Granted"),
            ("times",),
            Choice("armies", times),
            _("How often the contingent is granted."),
        ),
        Field(
            _("Outside the ladder"), ("outside",), Switch(), _("Always open, and opens nothing.")
        ),
    )

    def above(place: Place, selected: Row | None) -> list[Change]:
        rising, below = list(own.ranks), selected and selected.place[-1]
        rising.insert(
            rising.index(str(below)) + 1 if below in rising else len(rising), str(place[-1])
        )
        return [ranks_in_order(brew, people, rising)]

    rows = [Row((*home, key)) for key in reversed(list(own.ranks))]
    rows += [row for row in rows_of(brew, home) if row not in rows]
    return Grid(
        brew,
        _("Ranks"),
        rows,
        fields,
        home,
        above,
        lambda keys: ranks_in_order(brew, people, keys[::-1]),
    )


def steps_grid(brew: Brew) -> Grid:
    fields = (
        Field(_("Rank below filled to"), ("below",), Portion(), is_needed=True),
        Field(_("Opens of the contingent"), ("allows",), Portion(), is_needed=True),
    )
    home = ("ladder", "steps")
    return Grid(brew, _("Steps"), rows_of(brew, home), fields, home, is_list=True)


def rulings_grid(brew: Brew) -> Grid:
    bases = {"contingent": _("The whole contingent"), "allowance": _("What is open so far")}
    roundings = {"down": _("Down"), "up": _("Up")}
    rows = [
        Row(("ladder", "other_branch"), _("The other branch gets"), Portion("0%")),
        Row(
            ("rulings", "other_branch_of"), _("That share is taken of"), Choice("contingent", bases)
        ),
        Row(("rulings", "rounding"), _("Round allowances"), Choice("down", roundings)),
    ]
    return settings_grid(brew, _("Rulings"), rows)
