"""References that lead nowhere, and entries that nobody can use."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial

from rulesets.army.checking.limit_words import sentence_of
from rulesets.army.model.catalogue import Gear, Unit
from rulesets.army.model.gear import gear_name, misfits, outfit_of, why_not, why_unfit
from rulesets.army.model.limits import Limit
from rulesets.army.model.overlay import limit_key
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.army.model.ruleset_tree import REMOVED, Place, entries_in, respelt, value_at
from rulesets.homebrew import revisions
from rulesets.homebrew.draft import BuiltRuleset, RulesetDraft
from rulesets.language import N_, _
from rulesets.problems import Fix, Problem, nearest, with_suggestion

Fault = Problem[RulesetDraft]

_MISSING = {
    "people": N_("{owner}: there is no people “{name}”."),
    "rank": N_("{owner}: its people has no rank “{name}”."),
    "branch": N_("{owner}: its rank has no branch “{name}”."),
    "gear": N_("{owner}: there is no gear “{name}”."),
    "group": N_("{owner}: there is no gear group “{name}”."),
    "stat": N_("{owner}: there is no value “{name}”."),
    "unit": N_("{owner}: there is no unit or category “{name}”."),
}
# Looking for what was meant is slow, and helps only with the first few.
_SUGGESTIONS = 100


def quoted_limit(limit: Limit, ruleset: Ruleset) -> str:
    return _("“{text}”").format(text=sentence_of(limit, ruleset))


class _Search:
    def __init__(self, built: BuiltRuleset) -> None:
        self.built, self.ruleset = built, built.ruleset
        units = self.ruleset.units
        used = {category for unit in units.values() for category in unit.categories}
        self.countable = {*units, *self.ruleset.categories, *used, *self.ruleset.granted_categories}
        self._suggestions = _SUGGESTIONS

    def _meant(self, name: str, known: Collection[str], cutoff: float = 0.6) -> str | None:
        self._suggestions -= 1
        return nearest(name, known, cutoff) if self._suggestions > 0 else None

    def _with_guess(self, message: str, name: str, known: Collection[str]) -> str:
        return with_suggestion(message, self._meant(name, known))

    def dangling(
        self,
        owner: object,
        place: Place,
        names: Iterable[str | None],
        what: str,
        known: Collection[str],
    ) -> Iterator[Fault]:
        for name in names:
            if name is None or name in known:
                continue
            message = _(_MISSING[what]).format(owner=owner, name=name)
            meant = self._meant(name, known)
            offered = []
            if meant:
                message = with_suggestion(message, meant)
                label = _("Use {name}").format(name=meant)
                offered.append(Fix(label, partial(self._renamed, place, name, meant)))
            if place[0] != "limits":
                offered.append(Fix(_("Leave It Out"), partial(self._renamed, place, name, None)))
            yield Problem("dangling", message, place, fixes=() if what == "stat" else (*offered,))

    def _renamed(
        self, place: Place, name: str, meant: str | None, _draft: RulesetDraft
    ) -> RulesetDraft:
        old = value_at(self.built.tree, place)
        new: object = meant
        if isinstance(old, list):
            new = [meant if item == name else item for item in old if meant or item != name]
        if isinstance(old, Mapping):
            new = {meant if k == name else k: v for k, v in old.items() if meant or k != name}
        if place[-1] == "rank" and new is None:
            return revisions.changed(self.built, [(place, None), ((*place[:-1], "branch"), None)])
        if place[0] != "limits":
            return revisions.changed(self.built, [(place, new)])
        limit = value_at(self.built.tree, place[:2])
        return revisions.with_limits(self.built, [limit], [{**limit, str(place[2]): new}])

    def of_unit(self, key: str, unit: Unit) -> Iterator[Fault]:
        ruleset, at = self.ruleset, ("units", key)
        yield from self.dangling(
            unit.name, (*at, "people"), [unit.people], "people", ruleset.peoples
        )
        peoples = [p for k, p in ruleset.peoples.items() if unit.people in (None, k)]
        if peoples or not unit.people:
            ranks = {rank for people in peoples for rank in people.ranks}
            yield from self.dangling(unit.name, (*at, "rank"), [unit.rank], "rank", ranks)
            if unit.rank is None or unit.rank in ranks:
                own = (p.ranks[unit.rank] for p in peoples if unit.rank and unit.rank in p.ranks)
                branches = {branch for rank in own for branch in rank.branches}
                yield from self.dangling(
                    unit.name, (*at, "branch"), [unit.branch], "branch", branches
                )
        for field, what, known in (
            ("gear", "gear", ruleset.gear),
            ("gear_points", "gear", ruleset.gear),
            ("budgets", "group", ruleset.gear_groups),
        ):
            yield from self.dangling(unit.name, (*at, field), getattr(unit, field), what, known)
        yield from self.dangling(
            unit.name, (*at, "usual_gear"), unit.usual_gear, "gear", ruleset.gear
        )
        for cause in misfits(unit.profile, ruleset):
            yield Problem("profile", f"{unit.name}: {cause}", (*at, "profile"))
        squad = Squad(unit=key, gear=unit.gear)
        outfit = outfit_of(squad, ruleset)
        for item in filter(ruleset.gear.__contains__, outfit.refused):
            message = _("{unit} starts with {item}, but may not take it. {reason}").format(
                unit=unit.name,
                item=gear_name(item, ruleset),
                reason=why_not(squad, item, ruleset, beside=outfit.carried),
            )
            drop = Fix(_("Leave It Out"), partial(self._renamed, (*at, "gear"), item, None))
            yield Problem("starting_gear", message, (*at, "gear"), fixes=(drop,))
        if not outfit.sizes:
            message = _(
                "{unit}: even its smallest squad cannot have all that it starts with, "
                "because of a budget or a unique item."
            )
            yield Problem("starting_gear", message.format(unit=unit.name), (*at, "gear"))

    def of_gear(self, key: str, gear: Gear) -> Iterator[Fault]:
        ruleset, at = self.ruleset, ("gear", key)
        stats = [ruleset.stat_key(name) or name for name in gear.requires]
        for field, names, what, known in (
            ("people", [gear.people], "people", ruleset.peoples),
            ("group", [gear.group], "group", ruleset.gear_groups),
            ("pair", [gear.pair], "gear", ruleset.gear),
            ("needs", gear.needs, "gear", ruleset.gear),
            ("only_for", gear.only_for, "unit", self.countable),
            ("requires", stats, "stat", ruleset.stats),
        ):
            yield from self.dangling(gear.name, (*at, field), names, what, known)
        for field, bonus in (("bonus", gear.bonus), ("pair_bonus", gear.pair_bonus)):
            for cause in misfits(bonus, ruleset):
                yield Problem("profile", f"{gear.name}: {cause}", (*at, field))
        is_sound = ruleset.gear.keys() >= set(ruleset.with_needs(key))
        if ruleset.units and is_sound and not _has_a_bearer(key, gear, ruleset):
            message = _("{item}: no unit can carry it.").format(item=gear.name)
            remove = Fix[RulesetDraft](
                _("Remove It"), lambda _draft: revisions.without(self.built, [at])
            )
            yield Problem("unusable_gear", message, at, fixes=(remove,))

    def of_limits(self) -> Iterator[Fault]:
        for at, limit in enumerate(self.ruleset.limits):
            for field in ("units", "categories", "of", "requires", "excludes", "people"):
                what = "people" if field == "people" else "unit"
                names = [limit.people] if field == "people" else getattr(limit, field)
                known = self.ruleset.peoples.keys() if field == "people" else self.countable
                if any(name and name not in known for name in names):
                    owner = quoted_limit(limit, self.ruleset)
                    yield from self.dangling(owner, ("limits", at, field), names, what, known)

    def of_the_overlay(self) -> Iterator[Fault]:
        """Finds misspelt ids, which change nothing in the base or add a hollow entry."""
        built, written = self.built, respelt(self.built.draft.tree, self.built.base)
        for section in ("units", "gear", "peoples", "categories", "gear_groups"):
            inherited, own = entries_in(built.base, section), written.get(section)
            for key, entry in own.items() if isinstance(own, Mapping) and built.base else ():
                if key in inherited:
                    continue
                if entry == REMOVED:
                    message = _("“{name}” is to be removed, but the base has no such entry.")
                elif not entry.keys() & {"name", "profile"} and self._meant(key, inherited, 0.8):
                    message = _("The base has no “{name}”, so this adds an entry without a name.")
                else:
                    continue
                message = self._with_guess(message.format(name=key), key, inherited)
                undo = Fix(_("Leave It Out"), partial(self._dropped, (section, key)))
                yield Problem("dangling", message, (section, key), fixes=(undo,))
        inherited_limits = set(map(limit_key, built.base.get("limits", [])))
        limits = built.draft.tree.get("limits", [])
        for at, limit in enumerate(limits if isinstance(limits, list) else ()):
            if REMOVED in limit and limit_key(limit) not in inherited_limits:
                message = _("A limit is to be removed, but the base has none that says the same.")
                undo = Fix(_("Leave It Out"), partial(self._struck, at))
                yield Problem("stray_removal", message, ("limits", at), fixes=(undo,))

    def of_the_rules(self, part: object, place: Place) -> Iterator[Fault]:
        """Finds unknown units in the game's tables, such as those of a starting army."""
        retired = self.ruleset.retired.units
        for name in (place[-1], part):
            if isinstance(name, str) and name in retired and name not in self.ruleset.units:
                message = _("{unit} is removed, but the game's tables still name it.")
                yield Problem("dangling", message.format(unit=retired[name].name or name), place)
        if isinstance(part, Mapping) and self._is_keyed_by_units(place):
            known = {*self.ruleset.units, *retired}
            for key in (key for key in part if key.lower() not in known):
                message = _("The game's tables name “{name}”, but there is no such unit.")
                message = self._with_guess(message.format(name=key), key, self.ruleset.units)
                undo = Fix(_("Leave It Out"), partial(self._dropped, (*place, key)))
                yield Problem("dangling", message, (*place, key), fixes=(undo,))
        if isinstance(part, Mapping | list):
            for key, item in part.items() if isinstance(part, Mapping) else enumerate(part):
                yield from self.of_the_rules(item, (*place, key))

    def _is_keyed_by_units(self, place: Place) -> bool:
        """Whether this part of the game's `rules` is, like a starting army, a number for each."""
        old, units = value_at(self.built.base, place), entries_in(self.built.base, "units")
        return isinstance(old, Mapping) and bool(old) and old.keys() <= units.keys()

    def _dropped(self, place: Place, _draft: RulesetDraft) -> RulesetDraft:
        return revisions.reset(self.built, [place])

    def _struck(self, at: int, draft: RulesetDraft) -> RulesetDraft:
        return revisions.with_limits(self.built, [draft.tree["limits"][at]])


def _has_a_bearer(key: str, gear: Gear, ruleset: Ruleset) -> bool:
    units = ruleset.units_named(gear.only_for) if gear.only_for else ruleset.units
    items = ruleset.with_needs(key)
    asked = sorted((n, stat) for i in items for stat, n in ruleset.gear[i].requires.items())
    profile = {stat: least for least, stat in asked} if ruleset.own_profiles else {}
    squads = (Squad(unit=unit, gear=tuple(items), profile=profile) for unit in units)
    outfits = (outfit_of(s, ruleset) for s in squads if not why_unfit(s, key, ruleset, ()))
    return any(outfit.sizes and not outfit.refused for outfit in outfits)


def reference_faults(built: BuiltRuleset) -> Iterator[Fault]:
    search, ruleset = _Search(built), built.ruleset
    yield from search.of_the_overlay()
    for key, unit in ruleset.units.items():
        yield from search.of_unit(key, unit)
    for key, gear in ruleset.gear.items():
        yield from search.of_gear(key, gear)
    yield from search.of_limits()
    for key, troops in ruleset.mix.items():
        yield from search.dangling(
            troops.name, ("mix", key, "of"), troops.of, "unit", search.countable
        )
    yield from search.of_the_rules(ruleset.rules, ("rules",))
    stat = [ruleset.wielding.stat]
    yield from search.dangling(_("Hands"), ("wielding", "stat"), stat, "stat", ruleset.stats)
