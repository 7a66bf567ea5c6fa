"""The tables of units and gear, and of the terms that describe them."""

from collections.abc import Mapping
from functools import cache, partial

from rulesets.army.model.catalogue import Entry
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_tree import ORDERED, Place, Tree
from rulesets.homebrew.draft import BuiltRuleset
from rulesets.homebrew.grids.grid import Grid, GridField, rows_of
from rulesets.homebrew.grids.profile_shapes import NamedWords, Records, ValueShape, ValuesShape
from rulesets.homebrew.grids.shapes import (
    ChoiceShape,
    ChoicesShape,
    Items,
    NumberShape,
    Portion,
    Price,
    Shape,
    Switch,
    WordsShape,
)
from rulesets.homebrew.grids.slots import effect_fields
from rulesets.homebrew.grids.squad_shapes import PointsByName, SizeShape
from rulesets.homebrew.grids.vocabulary import categories_of
from rulesets.homebrew.revisions import entries_in_order
from rulesets.language import _
from rulesets.values import Wording


def names(entries: Mapping[str, Entry]) -> dict[str, Wording]:
    return {key: entry.name for key, entry in entries.items()}


def units_and_categories(ruleset: Ruleset) -> ChoicesShape:
    return ChoicesShape(
        options=categories_of(ruleset) | {k: ruleset.name_of(k) for k in ruleset.units}
    )


def people_choice(ruleset: Ruleset) -> ChoiceShape:
    return ChoiceShape(options=names(ruleset.peoples), nothing=_("Every people"))


def section_grid(built: BuiltRuleset, title: str, home: Place, *fields: GridField | None) -> Grid:
    named = (GridField(_("Name"), ("name",), WordsShape()), *filter(None, fields))
    ordering = partial(entries_in_order, built, str(home[0])) if home[0] in ORDERED else None
    return Grid(
        built, title, rows_of(built, home), (*named, _description()), home, ordering=ordering
    )


def _description() -> GridField:
    return GridField(_("Description"), ("text",), WordsShape())


def _people(ruleset: Ruleset) -> GridField | None:
    hint = _("Empty: every people may take it.")
    return (
        GridField(_("People"), ("people",), people_choice(ruleset), hint)
        if ruleset.peoples
        else None
    )


def _in_categories(title: str, key: str, ruleset: Ruleset) -> GridField:
    shape = ChoicesShape(
        options={**categories_of(ruleset), **names(ruleset.categories)}, creates=("categories",)
    )
    return GridField(title, (key,), shape, _("A new name makes a new category."))


def _value_shape(ruleset: Ruleset, key: str) -> Shape:
    stat = ruleset.stats[key]
    if stat.kind != "list":
        return ValueShape(stat=stat)
    profiles = (
        *(u.profile for u in ruleset.units.values()),
        *(g.bonus for g in ruleset.gear.values()),
    )
    lists = (value for profile in profiles if isinstance(value := profile.get(key), tuple))
    return Records(stat=stat, samples=[r for each in lists for r in each if isinstance(r, Mapping)])


def units_grid(built: BuiltRuleset) -> Grid:
    ruleset = built.ruleset

    @cache
    def choice_in(people: str | None, rank: str | None = None) -> ChoiceShape:
        peoples = [each for key, each in ruleset.peoples.items() if people in (None, key)]
        if rank is None:
            return ChoiceShape(
                options={k: v for each in peoples for k, v in names(each.ranks).items()}
            )
        ranks = ((each, each.ranks[rank]) for each in peoples if rank in each.ranks)
        return ChoiceShape(
            options={
                key: names(each.branches).get(key, key)
                for each, own in ranks
                for key in own.branches
            }
        )

    def rank_shape(unit: Tree) -> Shape:
        return choice_in(unit.get("people"))

    def branch_shape(unit: Tree) -> Shape:
        return choice_in(unit.get("people"), unit.get("rank", ""))

    ranks = [rank for people in ruleset.peoples.values() for rank in people.ranks.values()]
    return section_grid(
        built,
        _("Units"),
        ("units",),
        _people(ruleset),
        GridField(_("Rank"), ("rank",), rank_shape) if ranks else None,
        GridField(_("Branch"), ("branch",), branch_shape)
        if any(r.branches for r in ranks)
        else None,
        GridField(_("Points"), ("points",), Price("0"), _("For each model, without its gear.")),
        *(
            GridField(
                ruleset.stat_heading(key),
                ("profile", key),
                _value_shape(ruleset, key),
                "\n".join(filter(None, map(str, (stat.name, stat.text)))),
                group=_("Profile"),
            )
            for key, stat in ruleset.stats.items()
        ),
        _in_categories(_("Categories"), "categories", ruleset),
        GridField(_("Starts with"), ("gear",), ChoicesShape(options=names(ruleset.gear))),
        GridField(
            _("Squad size"), ("size",), SizeShape(), _("Models in one squad: 10, 5–20 or 5+.")
        ),
        GridField(
            _("Own prices"),
            ("gear_points",),
            PointsByName(names=ChoiceShape(options=names(ruleset.gear))),
            _("What this unit pays for an item, in place of the item's price."),
        ),
        GridField(
            _("Budgets"),
            ("budgets",),
            PointsByName(names=ChoiceShape(options=names(ruleset.gear_groups))),
            _("The most points that one squad may spend in a gear group."),
        ),
        GridField(
            _("Usual size"),
            ("usual_size",),
            NumberShape(),
            _("Models in the squads that Fill makes. Empty: by the unit's price."),
        ),
        GridField(
            _("Usual gear"),
            ("usual_gear",),
            ChoicesShape(options=names(ruleset.gear)),
            _("What Fill gives it, besides what it starts with."),
        ),
        GridField(_("Plural"), ("plural",), WordsShape()),
        *effect_fields(built, "UNIT_EFFECTS", "units"),
    )


def gear_grid(built: BuiltRuleset) -> Grid:
    ruleset = built.ruleset
    bonus, example = ValuesShape(stats=ruleset.stats, signed=True), _("Such as: K +1, V +2")
    simple = GridField(
        _("Simple"), ("simple",), Switch(), _("Two simple items are easier to hold.")
    )
    return section_grid(
        built,
        _("Gear"),
        ("gear",),
        GridField(_("Group"), ("group",), ChoiceShape(options=names(ruleset.gear_groups))),
        GridField(_("Points"), ("points",), Price("0")),
        GridField(
            _("Per"),
            ("per",),
            ChoiceShape("model", {"model": _("Model"), "squad": _("Squad")}),
            _("Whether each model has and pays for one, or the squad has one in all."),
        ),
        GridField(
            _("Needs"), ("requires",), ValuesShape(stats=ruleset.stats), _("Such as: WK 4, K 3")
        ),
        GridField(_("Gives"), ("bonus",), bonus, example),
        GridField(_("Only for"), ("only_for",), units_and_categories(ruleset), _("Empty: anyone.")),
        _people(ruleset),
        GridField(_("Only beside"), ("needs",), ChoicesShape(options=names(ruleset.gear))),
        GridField(_("Unique"), ("unique",), Switch(), _("An army may have it only once.")),
        GridField(_("Hands"), ("hands",), NumberShape(), _("How many hands it takes.")),
        simple if ruleset.wielding.stat else None,
        GridField(_("Pairs with"), ("pair",), ChoiceShape(options=names(ruleset.gear))),
        GridField(_("The pair gives"), ("pair_bonus",), bonus, example),
        _in_categories(_("Counts as"), "grants", ruleset),
        *effect_fields(built, "GEAR_EFFECTS", "gear"),
    )


def gear_groups_grid(built: BuiltRuleset) -> Grid:
    hint = _("How many items of the group one squad may have. Empty: any number.")
    return section_grid(
        built,
        _("Gear Groups"),
        ("gear_groups",),
        GridField(
            _("At least"),
            ("least",),
            NumberShape(),
            _("How many items of the group a squad must have, if it can take them."),
        ),
        GridField(_("At most"), ("most",), NumberShape(), hint),
    )


def categories_grid(built: BuiltRuleset) -> Grid:
    return section_grid(built, _("Categories"), ("categories",))


def mix_grid(built: BuiltRuleset) -> Grid:
    members = units_and_categories(built.ruleset)
    return section_grid(
        built,
        _("Usual Mix"),
        ("mix",),
        GridField(_("Share of the points"), ("share",), Portion(), _("Such as: 20%")),
        GridField(_("Made of"), ("of",), members, _("Empty: whatever no other row has.")),
    )


def stats_grid(built: BuiltRuleset) -> Grid:
    kinds = {
        "number": _("Number"),
        "pair": _("Pair, such as 3/5"),
        "dice": _("Dice, such as 1d6+2"),
        "text": _("Text"),
        "list": _("List"),
    }
    within = _("Gear never takes a value out of this range.")
    hint = _("What its cells may say. A new word goes last, and is of the last one's kind.")
    words = GridField(_("Words"), ("words",), NamedWords(), hint)
    return section_grid(
        built,
        _("Values"),
        ("stats",),
        GridField(_("Column heading"), ("short",), WordsShape(), _("A short form, such as HP.")),
        GridField(_("Kind"), ("kind",), ChoiceShape("number", kinds)),
        GridField(_("Least"), ("least",), NumberShape(), within),
        GridField(_("Most"), ("most",), NumberShape(), within),
        GridField(
            _("Boxes on cards"), ("boxes",), Switch(), _("A unit card has a box for each point.")
        ),
        words if any(s.words or s.kind == "list" for s in built.ruleset.stats.values()) else None,
    )


def province_fields_grid(built: BuiltRuleset) -> Grid:
    kinds = ChoiceShape("number", {"number": _("Number"), "text": _("Text")})
    return section_grid(
        built,
        _("Province fields"),
        ("province_fields",),
        GridField(_("Kind"), ("kind",), kinds),
        GridField(_("Secret"), ("secret",), Switch(), _("Only the game master knows it.")),
        GridField(
            _("Usual"), ("usual",), Items(), _("What a generated map draws from, such as: 1, 6")
        ),
    )
