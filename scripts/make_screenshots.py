"""Takes the manual's pictures from the real window: `python -m scripts.make_screenshots [NAME…]`.

It needs a display at 100 % scale, or `QT_QPA_PLATFORM=offscreen`.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtTest import QTest

import resources
from desktop.army.kind import KIND as ARMY
from desktop.shell.application import start_qt
from desktop.shell.jobs import finish_all
from desktop.shell.localising import speak
from desktop.shell.window import MainWindow
from rulesets.army.model.roster import Roster, Squad

IMAGES = resources.FOLDER.parent / "docs" / "images"
SIZE = (1280, 720)


def army(window: MainWindow) -> None:
    """Three quarters of the commoners open half of the burghers, and there are two too many."""
    squads = (
        Squad(unit="emperor", name="Emperor Otto", gear=("sword", "warhorse")),
        Squad(unit="knight", count=12, name="Riders of the Dawn", gear=("lance", "warhorse")),
        Squad(unit="mendicant", count=42, name="Friars", gear=("club",)),
        Squad(unit="burgher", count=5, name="Guild of Mainz", gear=("crossbow",)),
        Squad(unit="soldier", count=80, name="First Levy", gear=("spear",)),
        Squad(unit="soldier", count=40, name="Bowmen", gear=("short_bow",)),
    )
    roster = Roster(name="Host of the Rhine", ruleset="feudal", points_limit=5000, squads=squads)
    workspace: Any = window.add_document(ARMY, roster, unsaved=False)
    workspace.roster_view.select([1])


def example(name: str) -> Callable[[MainWindow], None]:
    return lambda window: window.open_copy(resources.FOLDER / "examples" / name)


def battle(window: MainWindow) -> None:
    example("feudal.battle.yaml")(window)
    workspace: Any = window.current
    workspace.show_pane(workspace.why)


def midgard(window: MainWindow) -> None:
    example("midgard.battle.yaml")(window)
    workspace: Any = window.current
    workspace.pages.setCurrentWidget(workspace.tracker)
    workspace.document.edit("", lambda battle: battle.but(seed=3))
    actions = {action.shortcut().toString(): action for action in workspace.tracker.actions()}
    for key in ("F5", "F5", "Shift+F5", "Shift+F5", "Shift+F5"):
        actions[key].trigger()
        finish_all()


def homebrew(window: MainWindow) -> None:
    example("club.ruleset.yaml")(window)
    workspace: Any = window.current
    workspace.contents.setCurrentRow(1)


SCENES = {
    "army": army,
    "battlescribe": example("saltmarch.rosz"),
    "battle": battle,
    "midgard": midgard,
    "map": example("four-crowns.hbmap"),
    "homebrew": homebrew,
    "campaign": example("realms.hbcampaign"),
}


def take(scene: Callable[[MainWindow], None], target: Path) -> None:
    window = MainWindow()
    window.showNormal()
    window.resize(*SIZE)
    scene(window)
    # A finished job may start another after a pause, as the map's painter does.
    for _pause in range(4):
        QTest.qWait(300)
        finish_all()
    window.grab().save(str(target))
    with Image.open(target) as picture:
        small = picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    small.save(target, optimize=True)
    for workspace in window.workspaces():
        workspace.document.undo_stack.setClean()
    window.close()


def main(names: list[str]) -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            os.environ[name] = home
        start_qt()
        speak("en")
        for name in names or SCENES:
            take(SCENES[name], IMAGES / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
