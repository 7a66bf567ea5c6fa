"""Role-playing fights: an action in the tracker, and the odds of an encounter."""

import statistics

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication

import resources
from benchmarks.bare_draws import bare_draws
from benchmarks.measuring import Figure, seconds, side_by_side
from desktop.battle.kind import KIND
from desktop.shell.application import prepare
from desktop.shell.jobs import finish_all
from desktop.shell.window import MainWindow
from rulesets.battle.battle import load_battle
from rulesets.battle.odds import settled
from rulesets.battle_games import engagement_of
from rulesets.files.source import read_source
from rulesets.progress import unwatched

GAMES = ("midgard", "skirmish")
ACTIONS = 300


def example(game):
    """Four against six."""
    return load_battle(read_source(resources.FOLDER / "examples" / f"{game}.battle.yaml"))


def fifty_figures(game):
    battle = example(game).with_setting("field", None)
    for role in ("attacker", "defender"):
        first, *others = battle.side(role).squads
        others = [squad.but(count=5) for squad in others]
        squads = (first.but(count=25 - 5 * len(others)), *others)
        battle = battle.with_side(role, battle.side(role).but(squads=squads))
    return battle.but(seed=1)


def action_figures(game, window):
    """Each suggested action of some rounds in turn, beside a repaint of the same window."""
    workspace = window.add_document(KIND, fifty_figures(game), unsaved=False)
    tracker = workspace.tracker
    workspace.pages.setCurrentWidget(tracker)
    QApplication.processEvents()
    finish_all(cancel=True)
    # `repaint` would leave out every list, since Qt skips opaque children that are not dirty.
    by_phase, repaints, picture = {}, [], QPixmap(window.size())

    def act():
        tracker.turn.give_order()
        QApplication.processEvents()

    for _action in range(ACTIONS):
        by_phase.setdefault(tracker.encounter.phase, []).append(seconds(act))
        repaints.append(seconds(lambda: window.render(picture)))
    phase = max(
        by_phase, key=lambda key: statistics.median(by_phase[key]) * (len(by_phase[key]) > 9)
    )
    what = f"{game}, 50 figures: an action resolved and shown (slowest phase: {phase}) / a repaint"
    return Figure(what, statistics.median(by_phase[phase]), statistics.median(repaints), at_most=3)


def odds_figures(game):
    engagement = engagement_of(example(game))

    def simulate():
        return settled(engagement.game.odds(engagement, unwatched))

    simulated, drawn, first = side_by_side(
        simulate, bare_draws(simulate), lambda: next(engagement.game.odds(engagement, unwatched))
    )
    what = f"{game}, four against six"
    yield Figure(f"{what}: settled odds / their random numbers", simulated, drawn, at_most=65)
    yield Figure(f"{what}: first estimate / 100 ms", first, 0.1, at_most=1)


def figures():
    application = QApplication.instance() or QApplication([])
    prepare(application)
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    for game in GAMES:
        yield action_figures(game, window)
    finish_all(cancel=True)
    for game in GAMES:
        yield from odds_figures(game)
