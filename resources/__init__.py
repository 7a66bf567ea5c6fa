"""Data that ships with the program: icon, print templates, translations and examples."""

from pathlib import Path

FOLDER = Path(__file__).parent
ICON = FOLDER / "heerbann.svg"
EXAMPLE_GAME = FOLDER / "example_game"
