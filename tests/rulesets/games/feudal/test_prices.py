from rulesets.battle.worth import fighting_values
from rulesets.games.feudal.battle import GAME
from rulesets.games.library import ruleset_for
from rulesets.progress import unwatched
from tests.battles import engaged, odds_of, squad

FEUDAL = ruleset_for("feudal")
HOUSE = [key for key, unit in FEUDAL.units.items() if "points" in unit.house]


def test_house_prices_follow_fighting_value():
    values = fighting_values(FEUDAL, GAME, unwatched)
    for key in HOUSE:
        unit = FEUDAL.units[key]
        price = unit.points + sum(FEUDAL.gear[item].points for item in unit.gear)
        assert 0.75 < values[key] / price < 1.33, key


def _beats(unit, rival):
    """At about equal points, on average over attacking and defending."""
    prices = [FEUDAL.units[key].points for key in (unit, rival)]
    budget = min(10 * max(prices), 60 * min(prices))
    own, foe = (
        squad(max(1, round(budget / p)), k) for p, k in zip(prices, (unit, rival), strict=True)
    )
    attack, defence = odds_of(engaged(own, foe)).outcomes, odds_of(engaged(foe, own)).outcomes
    won = attack["attacker_wins"] + defence["defender_wins"]
    return won > attack["defender_wins"] + defence["attacker_wins"]


def test_at_equal_points_no_house_unit_beats_every_other():
    for unit in HOUSE:
        assert not all(_beats(unit, rival) for rival in HOUSE if rival != unit), unit
