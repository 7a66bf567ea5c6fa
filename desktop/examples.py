"""The example files that ship with the program."""

from pathlib import Path

import resources
from desktop.kinds import kind_by_ending
from rulesets.language import _


def example_files() -> list[Path]:
    return sorted((resources.FOLDER / "examples").iterdir())


def example_title(file: Path) -> str:
    kind = kind_by_ending(file)
    name = file.name.partition(".")[0].replace("-", " ").capitalize()
    return f"{_(kind.title)}: {name}" if kind else name
