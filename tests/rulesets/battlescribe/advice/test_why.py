import pytest

from rulesets.battlescribe.advice.room import why_not
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.evaluation.options import options_of
from rulesets.language import use_language
from tests.saltmarch import add, entry, named, tourney


def condition(type, value=1, scope="force", child="id-squire", field="selections", more=""):
    return (
        f'<condition type="{type}" value="{value}" field="{field}" scope="{scope}" '
        f'childId="{child}" shared="true" includeChildSelections="true" {more}/>'
    )


def listed(*tests):
    plain = "".join(each for each in tests if each.startswith("<condition "))
    groups = "".join(each for each in tests if each.startswith("<conditionGroup "))
    local = "".join(each for each in tests if each.startswith("<local"))
    return (
        f"<conditions>{plain}</conditions><conditionGroups>{groups}</conditionGroups>"
        f"<localConditionGroups>{local}</localConditionGroups>"
    )


def group(type, *tests, more=""):
    return f'<conditionGroup type="{type}" {more}>{listed(*tests)}</conditionGroup>'


def modifier(field, value, inside, type="set"):
    return f'<modifier type="{type}" field="{field}" value="{value}">{inside}</modifier>'


def why(folder, *modifiers, hidden=False, most=None):
    """Why a Knight cannot take a Lance, in an army that also has a Herald and no Squire."""
    rules = f"<modifiers>{''.join(modifiers)}</modifiers>"
    if most is not None:
        limit = f'id="most" type="max" value="{most}" field="selections" scope="parent"'
        rules += f"<constraints><constraint {limit}/></constraints>"
    lance = entry("Lance", rules, type="upgrade", more=f'hidden="{str(hidden).lower()}"')
    knight = entry("Knight", f"<selectionEntries>{lance}</selectionEntries>", 20)
    game, roster = tourney(folder, knight, *map(entry, ("Squire", "Page", "Herald")))
    roster = add(game, roster, "Knight", "Herald")
    (option,) = options_of(named(game, roster, "Knight"))
    return why_not(evaluate(game, roster), option)


SQUIRE, PAGE = condition("atLeast"), condition("atLeast", child="id-page")
HERALD = condition("atLeast", child="id-herald")
LOCAL = (
    '<localConditionGroup type="atLeast" value="2" scope="force" field="selections">'
    f"{listed(condition('instanceOf', scope='self'), condition('before', scope='self'))}"
    "</localConditionGroup>"
)
NEEDS = {
    SQUIRE: "the army has “Squire”",
    condition("atLeast", 3): "the army has at least 3 × “Squire”",
    condition("greaterThan", 4, "parent", "model"): "Knight has at least 5 models",
    condition("lessThan", 2, "roster", "unit"): "the army has at most 1 unit",
    condition("atMost", 0, child="id-herald"): "the army has no “Herald”",
    condition("equalTo", 0, child="any"): "the army has no selections",
    condition("equalTo", 2): "the army has exactly 2 × “Squire”",
    condition("notEqualTo", 0): "the army has “Squire”",
    condition("notEqualTo", 2, child="unit"): "the army has more or less than 2 units",
    condition("atLeast", 50, more='percentValue="true"'): "the army has at least 50\xa0% “Squire”",
    condition("lessThan", 10, child="any", field="points"): "the army has less than 10 pts",
    condition("atLeast", 9, field="points"): "the army has at least 9 pts in “Squire”",
    condition("atLeast", 1500, field="limit::points"): "the army's limit is at least 1,500 pts",
    condition("atLeast", 2, "roster", "any", "forces"): "the army has at least 2 forces",
    condition("atLeast", 1, "unit", "any", "associations"): "Knight has at least 1 attachment",
    condition("atLeast", scope="root-entry"): "Knight has “Squire”",
    condition("atLeast", scope="model"): "the model has “Squire”",
    condition("atLeast", scope="id-page"): "“Page” has “Squire”",
    condition("atLeast", child="12ab-34cd"): "the army has an option of another catalogue",
    condition("instanceOf", scope="parent"): "Knight counts as “Squire”",
    condition("instanceOf", scope="ancestor"): "the selection is part of “Squire”",
    condition("notInstanceOf", child="id-host"): "the force does not count as “Host”",
    condition("notInstanceOf", 1, "primary-catalogue", "knights"): "the army is not from “Knights”",
    group("and", SQUIRE, HERALD, PAGE): "the army has “Squire” and “Page”",
    group("or", SQUIRE, PAGE): "the army has “Squire” or “Page”",
    group("not", HERALD): "the army has no “Herald”",
    group("and", condition("instanceOf", scope="parent"), group("or", SQUIRE, PAGE)): (
        "Knight counts as “Squire” and (the army has “Squire” or “Page”)"
    ),
    group("count", SQUIRE, HERALD, more='min="2"'): (
        "at least 2 of these are true: the army has “Squire”; the army has “Herald”"
    ),
    LOCAL: "the army has at least 2 selections (counted only if the selection counts as “Squire” "
    "and it comes earlier in the list)",
}


@pytest.mark.parametrize("test", NEEDS, ids=range(len(NEEDS)))
def test_each_kind_of_condition_is_put_into_words(tmp_path, test):
    shown = why(tmp_path, modifier("hidden", "false", listed(test)), hidden=True)
    assert shown == f"“Lance” is only available when {NEEDS[test]}."
    # The same rule, written the other way round.
    if test != LOCAL:
        assert why(tmp_path, modifier("hidden", "true", listed(group("not", test)))) == shown


def test_an_option_that_nothing_shows_and_one_that_is_there(tmp_path):
    assert why(tmp_path, hidden=True) == "The game does not offer “Lance” here."
    assert why(tmp_path, modifier("hidden", "true", listed(SQUIRE))) == ""


def test_a_forbidden_option_says_what_forbids_or_would_allow_it(tmp_path):
    assert why(tmp_path, modifier("most", 0, listed(HERALD)), most=1) == (
        "Knight may not have “Lance”. This is because the army has “Herald”."
    )
    assert why(tmp_path, modifier("most", 1, listed(SQUIRE)), most=0) == (
        "Knight may not have “Lance”. It is allowed when the army has “Squire”."
    )
    repeat = '<repeat value="5" repeats="1" field="selections" scope="parent" childId="model"/>'
    per_five = modifier("most", 1, f"<repeats>{repeat}</repeats>", "increment")
    assert why(tmp_path, per_five, most=0) == (
        "Knight may not have “Lance”. It is allowed when Knight has at least 5 models."
    )


def test_the_reason_is_a_german_sentence(tmp_path):
    use_language("de")
    tests = listed(HERALD), listed(condition("lessThan", 3))
    assert why(tmp_path, *(modifier("hidden", "true", each) for each in tests)) == (
        "„Lance“ ist nur verfügbar, wenn die Armee ohne „Herald“ ist "
        "und die Armee mindestens 3 × „Squire“ hat."
    )
