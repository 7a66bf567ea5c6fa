from hypothesis import given
from hypothesis import strategies as st

from rulesets.breadth_first import count_steps

PLACES = st.integers(0, 7)


@given(st.sets(st.tuples(PLACES, PLACES)), st.sets(PLACES), st.integers(0, 8), PLACES)
def test_the_steps_are_those_of_widening_ring_by_ring(ways, starts, most, goal):
    def onward(here):
        return [there for start, there in ways if start == here]

    expected = dict.fromkeys(starts, 0)
    for step in range(1, most + 1):
        expected = {there: step for here in expected for there in onward(here)} | expected
    found = count_steps(starts, onward, most=most)
    assert found == expected
    assert list(found.values()) == sorted(found.values())
    assert count_steps(starts, onward, most=most, until=goal).get(goal) == expected.get(goal)
