"""Values as people type them."""

import pytest

from rulesets.language import format_share, speaking
from rulesets.values import read_share, written_share


@pytest.mark.parametrize(
    ("typed", "written", "german"),
    [("1/200", "0.5%", "0,5 %"), ("0,25", "25%", "25 %"), ("1/3", "1/3", "1/3")],
)
def test_a_share_is_written_and_shown_in_per_cent_where_that_is_exact(typed, written, german):
    share = read_share(typed)
    with speaking("de"):
        assert (written_share(share), format_share(share).replace("\xa0", " ")) == (written, german)
    assert read_share(written) == read_share(german) == share
