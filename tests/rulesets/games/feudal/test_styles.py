"""A quick look at the balance of the eleven styles. The benchmark fights all of their pairings."""

from statistics import fmean

from benchmarks.field_battles import STYLES, engaged
from rulesets.progress import unwatched


def first_estimate(attacker, defender):
    engagement = engaged(attacker, defender)
    return next(engagement.game.odds(engagement, unwatched)).outcomes


def test_an_army_against_itself_wins_half_and_seldom_draws():
    mirrors = [first_estimate(style, style) for style in STYLES]
    assert len(mirrors) == 11
    assert 0.4 <= fmean(each["attacker_wins"] for each in mirrors) <= 0.6
    assert max(each["stalemate"] + each["both_destroyed"] for each in mirrors) <= 0.2


def test_the_elven_bows_do_not_beat_everyone():
    shares = [
        first_estimate("elfbows", style)["attacker_wins"] for style in STYLES if style != "elfbows"
    ]
    assert fmean(shares) <= 0.65 and min(shares) < 0.5
