"""Printing, exporting, importing and comparing rosters in the window."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from desktop.army.workspace import ArmyWorkspace
    from desktop.shell.workspace import Host


def offer_sharing(workspace: "ArmyWorkspace") -> None:
    pass


def import_file(host: "Host", path: Path) -> None:
    pass


def import_text(host: "Host", text: str) -> None:
    pass
