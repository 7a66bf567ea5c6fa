import pytest

from rulesets.searching import matches


@pytest.mark.parametrize(
    ("search", "found"),
    [("", True), ("KOLN", True), ("burger köln", True), ("gross", True), ("köln knight", False)],
)
def test_every_word_must_occur_whatever_its_case_and_accents(search, found):
    assert matches(search, ["Großbürger", "von Köln"]) == found
