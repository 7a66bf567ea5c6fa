import pytest

from desktop.army.roster.roster_view import followed
from rulesets.army.model.roster import Squad

A, B, C = Squad(unit="soldier"), Squad(unit="soldier", count=2), Squad(unit="archer")


@pytest.mark.parametrize(
    ("selected", "new", "expected"),
    [
        ([1], (A, B.but(count=9), C), [1]),
        ([1], (B, A, C), [0]),
        ([0, 2], (B, C), [1]),
        ([0], (B, C), []),
        ([2], (A, A, B, C), [3]),
        ([2], (B.but(count=5), C.but(count=5)), [1]),
        ([1, 2], (C.but(), A.but(), B.but()), [0, 2]),
    ],
)
def test_the_selection_stays_on_its_squads(selected, new, expected):
    assert followed(selected, (A, B, C), new) == expected
