"""Takes the manual's pictures from the real window: `python -m scripts.make_screenshots [NAME…]`.

It needs a display at 100 % scale, or `QT_QPA_PLATFORM=offscreen`, and `page` needs Chromium.
"""

import html
import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

import resources
from desktop.army.kind import KIND as ARMY
from desktop.atlas.files import HANDLER as MAPS
from desktop.loading import load_file
from desktop.sheets.atlas.handout import MapOptions
from desktop.sheets.campaign.exports import export_report
from desktop.sheets.campaign.report import TurnReport
from desktop.shell.application import start_qt
from desktop.shell.jobs import finish_all
from desktop.shell.localising import speak
from desktop.shell.window import MainWindow
from rulesets.army.model.roster import Roster, Squad
from rulesets.atlas.generation.recipe import Recipe
from rulesets.atlas.generation.world import generate
from rulesets.atlas.model.theme import SHIPPED
from rulesets.audience import Audience
from rulesets.campaign.messages.resolving import resolve_round
from rulesets.language import LANGUAGES
from rulesets.progress import unwatched
from rulesets.secrecy import known_campaign
from scripts import walkthrough_scenes
from scripts.walkthrough_scenes import Scene, settle

IMAGES = resources.FOLDER.parent / "docs" / "images"
SIZE = (1280, 720)
_FINGER = """const press = (selector) => document.querySelector(selector)
  .dispatchEvent(new MouseEvent("click", { bubbles: true }));
const tap = (id) => press(`#province-${id}`);"""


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


def field(window: MainWindow) -> None:
    """The archers choose their target, once the lines have met."""
    example("field.battle.yaml")(window)
    workspace: Any = window.current
    workspace.document.edit("", lambda battle: battle.but(seed=3))
    page = workspace.tracker
    while page.selection.field.round < 3 or page.selection.field.phase == "movement":
        page.driver.finish_phase()
    page.driver.pause()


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


def page(_window: MainWindow) -> Image.Image:
    """A player's page on three phones, in Chromium: a march, a levy, and the message."""
    campaign = load_file(resources.FOLDER / "examples" / "realms.hbcampaign")[1]
    known = known_campaign(resolve_round(campaign).campaign, Audience("Grisholt"))
    text = export_report(TurnReport(known), ".html", MapOptions()).decode()
    ids = {province.title: id for id, province in known.view.map.provinces.items()}
    aim = f"tap({ids['Erlengau']}); tap({ids['Barenwald']});"
    levy = 'press("#offers button"); press("dialog input + button");'
    send = f'{aim} press("#place .main"); {levy} press("dialog .main"); sending.scrollIntoView();'
    frames = "".join(
        f'<iframe srcdoc="{html.escape(f"{text}<script>{_FINGER}{taps}</script>")}"></iframe>'
        for taps in (aim, levy, send)
    )
    style = "body { margin: 0; background: #888 } iframe { float: left; width: 390px; "
    style += "height: 720px; margin: 15px 0 0 15px; border: 0; border-radius: 12px }"
    with tempfile.TemporaryDirectory() as folder:
        source, picture = Path(folder, "phones.html"), Path(folder, "phones.png")
        source.write_text(f'<meta charset="utf-8"><style>{style}</style>{frames}', "utf-8")
        flags = ["--headless", "--hide-scrollbars", "--window-size=1230,900"]
        flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        flags += ["--disable-background-networking", f"--user-data-dir={folder}"]
        command = ["chromium", *flags, f"--screenshot={picture}", source.as_uri()]
        subprocess.run(command, check=True, capture_output=True)
        with Image.open(picture) as whole:
            return whole.crop((0, 0, 1230, 750))


def themes(_window: MainWindow) -> Image.Image:
    """A small map in each built-in theme."""
    map, whole = generate(Recipe(provinces=24, players=3, seed=5)), Image.new("RGB", (1280, 880))
    for place, id in enumerate(SHIPPED):
        png = MAPS.export(map, ".png", {"theme": id, "hide": "legend"}, unwatched)
        with Image.open(io.BytesIO(png)) as picture:
            whole.paste(picture.resize((640, 440)), (place % 2 * 640, place // 2 * 440))
    return whole


#: The pictures by their path in `IMAGES`. One in a folder is in that folder's language.
SCENES: dict[str, Scene] = {
    "army": army,
    "battlescribe": example("saltmarch.rosz"),
    "battle": battle,
    "field": field,
    "midgard": midgard,
    "map": example("four-crowns.hbmap"),
    "map-themes": themes,
    "homebrew": homebrew,
    "campaign": example("realms.hbcampaign"),
    "page": page,
    **{
        name if language == "en" else f"{language}/{name}": scene
        for language in LANGUAGES
        for name, scene in walkthrough_scenes.SCENES.items()
    },
}


def take(scene: Scene, target: Path) -> None:
    window = MainWindow()
    window.showNormal()
    window.resize(*SIZE)
    own = scene(window)
    settle()
    target.parent.mkdir(exist_ok=True)
    window.grab().save(str(target))
    with own or Image.open(target) as picture:
        small = picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    small.save(target, optimize=True)
    for workspace in window.workspaces():
        workspace.document.undo_stack.setClean()
    window.close()


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as home:
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            os.environ[name] = home
        start_qt()
        for name in names or SCENES:
            speak(name.rpartition("/")[0] or "en")
            take(SCENES[name], IMAGES / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
