import random
from dataclasses import replace

import pytest

import resources
from rulesets.battlescribe.data.game import Game
from rulesets.battlescribe.editing import copies, forces, labels, selections
from rulesets.battlescribe.editing.defaults import Draft, full_prices
from rulesets.battlescribe.evaluation.breaches import Fault
from rulesets.battlescribe.evaluation.evaluation import Evaluation, evaluate
from rulesets.battlescribe.evaluation.nodes import ForceNode
from rulesets.battlescribe.evaluation.options import Option, options_of
from rulesets.battlescribe.evaluation.tree import options_in
from rulesets.battlescribe.roster.model import walk
from rulesets.battlescribe.sources.finding import read_games
from rulesets.problems import Refusal
from tests.small_games import Army, category, entry, group, limit, link, modifier, tag, when

ONE = limit("min", 1), limit("max", 1)


def test_models_are_one_selection_unless_they_can_differ():
    plain = entry("plain", limit("min", 3), entry("pike", *ONE))
    fancy = entry("fancy", limit("min", 2), entry("plume", limit("max", 1)))
    army = Army(entry("pikes", plain, fancy))
    army.add("plain", unit := army.add("pikes"))
    assert army.inside(unit) == [("Plain", 4), ("Pike", 4), ("Fancy", 1), ("Fancy", 1)]
    army.edit(selections.set_count, unit, "plain", 3)
    army.edit(selections.set_count, unit, "fancy", 1)
    assert army.inside(unit) == [("Plain", 3), ("Pike", 3), ("Fancy", 1)]
    assert army.faults == [(Fault.TOO_FEW, "Fancy", 1, 2)]


def test_default_amounts_make_variants_of_a_model():
    command = entry("horn", defaultAmount="1,0,0"), entry("flag", defaultAmount="0,1,0")
    army = Army(entry("pikes", entry("man", limit("min", 10), *command, defaultAmount="1,1,8")))
    army.add("man", unit := army.add("pikes"), 10)
    assert army.inside(unit) == [("Man", 1), ("Horn", 1), ("Man", 1), ("Flag", 1), ("Man", 18)]


@pytest.mark.parametrize(
    ("lowering", "count"),
    [
        (modifier("set", "min", 0), 2),
        (modifier("decrement", "min", 2), 2),
        (modifier("set", "min", 1), 2),
        (modifier("set", "min", 0, when("atLeast", 1, "roster", "lord")), 0),
    ],
)
def test_a_minimum_that_is_always_waived_is_a_default(lowering, count):
    army = Army(entry("lord", entry("hound", limit("min", 2), lowering)))
    lord = army.add("lord")
    assert sum(number for _name, number in army.inside(lord)) == count
    army.edit(selections.set_count, lord, "hound", 1)
    assert army.faults == []


def test_a_switch_that_shows_units_starts_on():
    switch = entry("switch", *ONE, modifier("set", "min", 0))
    unit = entry("imp", modifier("set", "hidden", True, when("lessThan", 1, "force", "switch")))
    army = Army(switch, unit)
    assert army.inside(army.force) == [("Switch", 1)]
    assert not any(option.hidden for option in options_of(army[army.force]))


@pytest.mark.parametrize(
    ("default", "new_recruit", "chosen"),
    [("axe", False, "Axe"), ("", False, None), ("", True, "Pike"), ("none", True, None)],
)
def test_what_a_group_starts_on(default, new_recruit, chosen):
    arms = entry("club", hidden=True), entry("pike"), entry("axe")
    lord = entry("lord", group("arms", *ONE, *arms, defaultSelectionEntryId=default))
    army = Army(lord, new_recruit=new_recruit)
    assert army.inside(army.add("lord")) == ([(chosen, 1)] if chosen else [])


def test_a_default_that_lowers_the_minimum_is_taken_once():
    two = modifier("set", "min", 2, when("lessThan", 1, "parent", "pair"))
    arms = group("arms", limit("min", 1), two, entry("pair"), defaultSelectionEntryId="pair")
    army = Army(entry("lord", arms))
    assert army.inside(army.add("lord")) == [("Pair", 1)]


def test_choosing_replaces_the_other_of_the_group():
    army = Army(entry("lord", group("arms", *ONE, entry("pike"), entry("axe", pts=3))))
    army.edit(selections.choose, lord := army.add("lord"), "axe")
    (arms,) = options_of(army[lord])
    assert (arms.least, arms.most, arms.count) == (1, 1, 1)
    found = [(each.name, each.count, each.room, each.price) for each in arms.options]
    assert found == [("Pike", 0, 0, {}), ("Axe", 1, 0, {"pts": 3})]


@pytest.mark.parametrize(("automatic", "men"), [(True, 10), (False, 5)])
def test_automatic_constraints_follow_an_edit(automatic, men):
    doubled = (
        modifier("multiply", k, 2, when("atLeast", 1, "parent", "more")) for k in ("min", "max")
    )
    limits = (limit(kind, 5, automatic=automatic) for kind in ("min", "max"))
    army = Army(entry("pikes", entry("man", *limits, *doubled), entry("more")))
    more = army.add("more", unit := army.add("pikes"))
    assert army.inside(unit) == [("Man", men), ("More", 1)]
    army.edit(selections.remove, more)
    assert army.inside(unit) == [("Man", 5)]
    army.add("man", unit)
    assert army.faults == [(Fault.TOO_MANY, "Man", 6, 5)]


def test_room_heeds_categories_and_a_share_follows_the_cost_limit():
    share = limit("max", 25, "roster", id="share", field="limit::pts", percentValue=True)
    host = tag("forceEntry", category("lords", limit("max", 3), share), id="host")
    lord = entry("lord", category("lords", primary=True), entry("horse", pts=5), pts=10)
    stray = entry("stray", category("others", primary=True))
    army = Army(
        lord, stray, system=[host, *(tag("categoryEntry", id=c) for c in ("lords", "others"))]
    )
    army.add("horse", lord := army.add("lord"))
    assert Option(army[army.force], army[lord].entry).room == 2
    assert army.faults == []
    army.edit(labels.set_cost_limit, "pts", 40)
    army.add("stray")
    assert army.faults == [(Fault.TOO_MANY, "Lords", 15, 10), (Fault.NO_SLOT, "Stray", None, None)]


def test_an_association_needs_partners_and_copies_keep_their_ties():
    bearer = tag("association", id="bearer", min=1, max=1, scope="parent", childId="model")
    army = Army(entry("pikes", entry("flag", bearer), entry("man", entry("hat"), type="model")))
    flag = army.add("flag", unit := army.add("pikes"))
    assert army.faults == [(Fault.ASSOCIATION, "Flag", 0, 1)]
    men, (association,) = [army.add("man", unit) for _man in "12"], army[flag].entry.associations
    assert army.faults == []
    army.roster = labels.associate(army.roster, flag, association, men)
    assert army.faults == [(Fault.ASSOCIATION, "Flag", 2, 1)]
    flag, *men = army[army.edit(copies.duplicate, unit)].selections
    assert [tie.to for tie in flag.stored.ties] == [man.id for man in men]


def test_a_paste_finds_the_entry_by_other_links_and_the_parent_that_takes_it():
    def army_with(link_id):
        pikes = entry("pikes", entry("flag", pts=2), pts=10, shared_list=True)
        return Army(pikes, link(link_id, "pikes"), entry("bows"))

    source, target = army_with("old"), army_with("new")
    source.add("flag", unit := source.add("old"))
    source.roster = labels.rename(source.roster, unit, "The Bold")
    pasted = target.edit(copies.paste, bows := target.add("bows"), [source[unit].stored])
    assert (target.points, target[pasted].stored.custom_name) == (12, "The Bold")
    assert (target[pasted].parent.id, target[pasted].entry.id) == (target.force, "new::pikes")
    with pytest.raises(Refusal, match="“Flag” cannot be added"):
        target.edit(copies.paste, bows, source[unit].stored.selections)


def test_an_edit_shares_what_it_leaves_alone():
    army = Army(entry("pikes", entry("flag", *ONE), entry("horn")))
    first, second = army.add("pikes"), army.add("pikes")
    other, flag = army[first].stored, army[second].stored.selections[0]
    army.add("horn", second)
    assert army[first].stored is other
    assert army[second].stored.selections[0] is flag


def test_past_the_limits_an_edit_is_refused():
    army = Army(
        entry("pikes", entry("man")), entry("horde", entry("mob", entry("a"), limit("min", 1e9)))
    )
    unit = army.add("pikes")
    with pytest.raises(Refusal, match="limit of 50,000"):
        army.add("pikes", count=50_000)
    for too_many in (lambda: army.add("man", unit, 10**7), lambda: army.add("horde")):
        with pytest.raises(Refusal, match="limit of 1,000,000"):
            too_many()
    with pytest.raises(Refusal, match="no longer in the roster"):
        army.add("man", "nowhere")


def counted_plainly(node, deep, child_forces):
    """A tally by asking every selection of the roster whether it lies in the node."""
    tally = {}
    for selection in node.root.below():
        above = list(selection.ancestors())
        if node not in above:
            continue
        between = above[: above.index(node)]
        forces = [each for each in between if isinstance(each, ForceNode)]
        in_child_force = any(each.parent is not node.root for each in forces)
        if (deep or between == forces) and (child_forces or not in_child_force):
            for key in selection.keys:
                tally[key] = tally.get(key, 0) + selection.number
    return tally


@pytest.mark.parametrize("seed", range(4))
def test_a_growing_draft_counts_and_prices_like_a_plain_evaluation(seed):
    game, dice = Game(read_games(resources.EXAMPLE_GAME)[0]), random.Random(seed)
    catalogue = game.playable[seed % 2].id
    roster = forces.add_force(game, forces.new_roster(game, ""), catalogue, "warband")
    roster = forces.add_force(game, roster, catalogue, "vanguard", roster.forces[0].id)
    kinds = [(deep, child_forces) for deep in (False, True) for child_forces in (False, True)]
    for _edit in range(25):
        evaluation = evaluate(game, roster)
        parent = dice.choice([n for n in evaluation.nodes.values() if options_in(n).entries])
        chosen, other = dice.choices(options_in(parent).entries, k=2)
        draft = Draft(game, roster)
        nodes = [node := draft.parent(parent.id), *node.ancestors()]
        assert all(each.tally(*kind) is not None for each in nodes for kind in kinds)
        draft.price(node, other)
        draft.add(node, chosen, dice.randint(1, 2))
        for each in nodes:
            for kind in kinds:
                tally = {key: count for key, count in each.tally(*kind).items() if count}
                assert tally == counted_plainly(each, *kind)
        price = full_prices(game, roster, parent.id, [other, chosen])[chosen.id]
        before, roster = roster, selections.select(game, roster, parent.id, chosen.id)
        if parent is parent.force:
            plain = Evaluation(game, replace(roster))
            assert plain.node(copies.added_ids(before, roster)[0]).total == price
    assert len({part.id for part in walk(roster)}) == len(list(walk(roster))) > 15
