import pytest

from rulesets.battlescribe.editing import forces
from rulesets.battlescribe.evaluation.details import profiles_of, rules_of
from rulesets.battlescribe.evaluation.options import options_of, sections_of
from rulesets.battlescribe.evaluation.reasons import hidden_by, reasons_for
from tests.small_games import Army, category, each, entry, group, modifier, profile, tag, when


def value_of(node):
    return profiles_of(node)[0].characteristics[0].value


@pytest.mark.parametrize(
    ("kind", "value", "price"),
    [
        ("increment", 2, 14),
        ("multiply", 2, 64),
        ("divide", 2, 1),
        ("divide", 0, 8),
        ("modulo", 3, 2),
        ("triangular", 1, 14),
        ("floor", 9, 9),
        ("ceil", 5, 5),
        ("cumulative-add", 2, 12),
        ("cumulative-power", 2, 56 / 3),
        ("power", 1000, 1e15),
    ],
)
def test_arithmetic_that_is_repeated_three_times(kind, value, price):
    changed = modifier(kind, "pts", value, each("flag", "self"))
    army = Army(entry("pikes", changed, entry("flag"), pts=8))
    army.add("flag", army.add("pikes"), 3)
    assert army.points == pytest.approx(price)


@pytest.mark.parametrize(
    ("text", "changes", "result"),
    [
        ("D6+1", [("increment", 2, {"position": -1})], "D6+3"),
        ("D6+1", [("increment", 2, {"position": 1})], "D8+1"),
        ("D6+1", [("increment", 2, {"position": 3})], "D6+1"),
        ("D6+1", [("multiply", 2, {})], "D12+2"),
        ("-1", [("decrement", 1, {})], "-2"),
        ("3+", [("floor", 2, {}), ("decrement", 5, {})], "2+"),
        ("", [("append", "Slow", {"join": ", "})], "Slow"),
        ("Heavy", [("prepend", "Slow", {"join": ", "})], "Slow, Heavy"),
        ("Slow", [("append", "Slow", {"skipIfPresent": "Slow"})], "Slow"),
        ("X or X", [("replace", "1", {"arg": "X", "position": -1})], "X or 1"),
        ("D6", [("replace", "", {"arg": "+0"}), ("append", "+0", {"join": ""})], "D6"),
        ("D6+0", [("decrement", 2, {"position": -1}), ("increment", 1, {"position": -1})], "D6-1"),
    ],
)
def test_texts_are_changed_in_the_order_of_the_modifiers_types(text, changes, result):
    modifiers = [modifier(kind, "a1", value, **more) for kind, value, more in changes]
    army = Army(entry("pikes", profile("pike", *modifiers, a1=text)))
    assert value_of(army[army.add("pikes")]) == result


@pytest.mark.parametrize(("new_recruit", "price"), [(True, 6), (False, 5)])
def test_only_new_recruit_sets_before_it_adds(new_recruit, price):
    pikes = entry("pikes", modifier("increment", "pts", 1), modifier("set", "pts", 5))
    army = Army(pikes, new_recruit=new_recruit)
    army.add("pikes")
    assert army.points == price


@pytest.mark.parametrize(
    ("scope", "affects", "changed"),
    [
        ("root-entry", "profiles.Weapon", {"Pikes"}),
        ("root-entry", "profiles.Armour", set()),
        ("unit", "entries.profiles.Weapon", {"Guard"}),
        ("unit", "self.entries.recursive.profiles.Weapon", {"Pikes", "Guard", "Pike"}),
        ("model", "self.entries.recursive.pike.profiles.Weapon", {"Pike"}),
        ("force", "entries.profiles.Weapon", {"Pikes", "Bows"}),
        ("roster", "entries.forces.recursive.bows.profiles.Weapon", {"Bows"}),
    ],
)
def test_a_modifier_reaches_up_to_its_scope_and_down_from_there(scope, affects, changed):
    def armed(id, *children, **more):
        return entry(id, profile(f"{id}1", a1="1"), *children, **more)

    charm = entry("charm", modifier("set", "a1", "2", scope=scope, affects=affects))
    guard = armed("guard", armed("pike"), charm, type="model")
    army = Army(armed("pikes", guard, type="unit"), armed("bows"))
    army.add("bows")
    guard = army.add("guard", army.add("pikes"))
    army.add("pike", guard)
    army.add("charm", guard)
    armed_nodes = [node for node in army.evaluation.selections if profiles_of(node)]
    assert {node.name for node in armed_nodes if value_of(node) == "2"} == changed


def test_the_third_of_a_unit_costs_more():
    tests = when("before", 1, "self", "any"), when("instanceOf", 1, "self", "pikes")
    earlier = when("atLeast", 2, "parent", "", *tests, kind="localConditionGroup", repeats=1)
    dearer = modifier("increment", "pts", 5, tag("conditionGroup", earlier, type="and"))
    army = Army(entry("pikes", dearer, pts=10), entry("bows"))
    army.add("bows")
    army.add("pikes", count=4)
    assert [node.costs.get("pts") for node in army[army.force].selections[1:]] == [10, 10, 15, 15]
    assert sections_of(army[army.force])[0].options[0].price == {"pts": 15}


@pytest.mark.parametrize(("chosen", "price"), [("", 0), ("a", 0), ("ab", 1), ("abc", 0)])
def test_a_group_counts_its_true_conditions(chosen, price):
    parts = [when("atLeast", 1, "force", name) for name in "abc"]
    two = modifier("set", "pts", 1, tag("conditionGroup", *parts, type="count", min=2, max=2))
    army = Army(entry("pikes", two), *map(entry, "abc"))
    for name in ("pikes", *chosen):
        army.add(name)
    assert army.points == price


def test_the_first_hero_leads_and_lets_followers_in():
    none_yet = when("lessThan", 1, "force", "leader")
    hero = entry(
        "hero",
        modifier("set-primary", "category", "leader", none_yet, scope="root-entry"),
        modifier("add", "category", "led", scope="force", affects="self.entries.recursive.pikes"),
    )
    pikes = entry("pikes", modifier("set", "hidden", True, when("notInstanceOf", 1, "self", "led")))
    slots = tag("forceEntry", category("leader"), id="host")
    army = Army(
        hero, pikes, system=[slots, *(tag("categoryEntry", id=c) for c in ("leader", "led"))]
    )

    def offered():
        sections = sections_of(army[army.force])
        return {o.name: s.name for s in sections for o in s.options if not o.hidden}

    assert offered() == {"Hero": "Leader"}
    army.add("hero", count=2)
    assert [node.primary for node in army[army.force].selections] == ["leader", None]
    assert offered() == {"Hero": "Uncategorised", "Pikes": "Uncategorised"}


def test_counts_within_a_stack_are_for_one_of_it():
    guard = entry(
        "guard",
        modifier("increment", "pts", 2, each("pike", "self")),
        entry("pike", collective=True),
    )
    army = Army(entry("pikes", guard))
    army.add("pike", army.add("guard", army.add("pikes"), 5))
    assert army.points == 10


def test_battlescribe_names_a_profile_after_what_changed_it():
    faster = modifier("set", "a1", "12", when("atLeast", 1, "parent", "horse"))
    army = Army(entry("lord", profile("man", faster, a1="6"), entry("horse")), new_recruit=False)
    army.add("horse", lord := army.add("lord"))
    assert (profiles_of(army[lord])[0].name, value_of(army[lord])) == ("Man (Horse)", "12")


def test_annotations_messages_and_linked_forces_with_costs():
    wing = tag("forceEntry", tag("cost", typeId="pts", value=7), id="wing", shared_list=True)
    host = tag("forceEntry", tag("forceEntryLink", id="left", targetId="wing"), id="host")
    pikes = entry(
        "pikes",
        modifier("append", "annotation", "old"),
        modifier("add", "warning", "Rusty."),
        tag("rule", id="wall"),
        modifier("append", "name", "of Pikes", affects="rules"),
    )
    army = Army(pikes, system=[host, wing])
    node = army.add("pikes", army.edit(forces.add_force, "realm", "left", army.force))
    assert (army.points, army[node].name) == (7, "Pikes (old)")
    assert army[node].force.entry.id == "left::wing"
    assert rules_of(army[node])[0].name == "Wall of Pikes"
    assert [(b.text, b.illegal) for b in army.evaluation.breaches] == [("Rusty.", False)]


def test_a_hidden_option_shows_the_condition_that_hides_it():
    hide = modifier("set", "hidden", True, when("lessThan", 2, "roster", "lord"))
    army = Army(entry("lord", group("relics", hide, entry("crown"))))
    lord = army.add("lord")
    crown = options_of(army[lord])[0].options[0]
    (reason,) = reasons_for(hidden_by(crown.node), "hidden")
    assert crown.hidden
    assert [(check.holds, check.found, check.value) for check in reason.checks] == [(True, 1, 2)]
