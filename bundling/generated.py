"""The files of a bundle that the checkout does not hold: bytecode, metadata and pictures."""

import json
import py_compile
import sys
from importlib import util
from pathlib import Path
from typing import TYPE_CHECKING

import resources
from bundling.project import VERSION, WORK

if TYPE_CHECKING:
    from PIL.Image import Image

_FOLDER = WORK / "generated"
_LAST_ANALYSIS = "analysis.json"


def write_text(name: str | Path, text: str, encoding: str = "utf-8") -> Path:
    file = _FOLDER / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding)
    return file


def bytecode(files: dict[Path, Path]) -> dict[Path, Path]:
    """Compiles the modules among the files. Installed, Python might not be able to store that."""
    compiled = {}
    for place, source in files.items():
        if source.suffix == ".py":
            cached = place.parent / "__pycache__" / Path(util.cache_from_source(str(place))).name
            file = compiled[cached] = _FOLDER / cached
            # Bytes 8 to 16 of such bytecode are the hash of its source.
            made_from = file.read_bytes()[8:16] if file.exists() else None
            if made_from != util.source_hash(source.read_bytes()):
                # Installers change the files' times, so the bytecode must not depend on them.
                mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
                py_compile.compile(str(source), str(file), str(place), True, 0, mode)
    return compiled


def package_metadata(libraries: list[str]) -> dict[Path, Path]:
    """Our version for `importlib.metadata`, and the list of libraries for the trial."""
    texts = {
        "METADATA": f"Metadata-Version: 2.1\nName: heerbann\nVersion: {VERSION}\n",
        "libraries.txt": "\n".join(libraries),
    }
    folder = Path(f"heerbann-{VERSION}.dist-info")
    return {folder / name: write_text(folder / name, text) for name, text in texts.items()}


def modules_to_analyse(libraries: list[str]) -> list[str]:
    """The last build's list if it brought in all of these, since a new one takes minutes."""
    record = _FOLDER / _LAST_ANALYSIS
    asked, frozen = json.loads(record.read_bytes()) if record.exists() else ([], [])
    return asked if set(libraries) <= {*asked, *frozen, *sys.builtin_module_names} else libraries


def record_analysis(asked: list[str], frozen: list[str]) -> None:
    write_text(_LAST_ANALYSIS, json.dumps([asked, frozen]))


def _emblem(size: int) -> "Image":
    from PIL import Image
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(resources.ICON)).render(painter)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))


def icon(ending: str) -> Path:
    """The program's icon as `.ico` or `.icns`, in all the sizes that the format holds."""
    file = _FOLDER / f"heerbann{ending}"
    if not file.exists() or file.stat().st_mtime < resources.ICON.stat().st_mtime:
        file.parent.mkdir(parents=True, exist_ok=True)
        _emblem(1024).save(file)
    return file


def installer_picture() -> Path:
    """The side of the installer's first and last page, at twice NSIS's size for fine screens."""
    from PIL import Image

    picture, emblem = Image.new("RGB", (328, 628), "#efe6d2"), _emblem(240)
    picture.paste(emblem, ((picture.width - emblem.width) // 2, 56), emblem)
    file = _FOLDER / "installer.bmp"
    file.parent.mkdir(parents=True, exist_ok=True)
    picture.save(file)
    return file
