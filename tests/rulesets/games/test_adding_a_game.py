"""The game that the page on contributing builds."""

import runpy

import pytest

from rulesets.army.model.roster import Squad
from rulesets.battle.worth import trial
from rulesets.files.source import parse_source
from rulesets.games.library import ruleset_from
from rulesets.progress import unwatched
from tests.test_docs import PAGES, listings


def test_its_champion_wins_five_jousts_in_six(tmp_path):
    (rules,), (code,) = (listings(PAGES["docs/contributing.md"], x) for x in ("yaml", "python"))
    (tmp_path / "battle.py").write_text(code, "utf-8")
    game = runpy.run_path(tmp_path / "battle.py")["GAME"]
    ruleset = ruleset_from(parse_source(rules.encode()))
    joust = trial(ruleset, game, Squad(unit="champion"), Squad(unit="squire", count=2))
    odds = next(odds for odds in game.odds(joust, unwatched) if odds.margin < 0.05)
    assert odds.outcomes["attacker_wins"] == pytest.approx((5 / 6) ** 2, abs=2 * odds.margin)
