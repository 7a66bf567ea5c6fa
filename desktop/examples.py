"""The example files that ship with the program."""

from pathlib import Path

import resources
from desktop.kinds import kind_by_ending
from resources.example_names import EXAMPLE_NAMES
from rulesets.language import _


def example_files() -> list[Path]:
    """The example files, without what a file manager may have left there."""
    return sorted(filter(kind_by_ending, (resources.FOLDER / "examples").iterdir()))


def example_title(file: Path) -> str:
    kind = kind_by_ending(file)
    stem = file.name.partition(".")[0]
    name = _(EXAMPLE_NAMES[stem]) if stem in EXAMPLE_NAMES else stem.replace("-", " ").capitalize()
    return f"{_(kind.title)}: {name}" if kind else name
