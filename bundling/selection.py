"""Which parts of the libraries go into a bundle."""

import sys
from pathlib import PurePath

from rulesets.language import LANGUAGES

#: Libraries import these only on paths that we never take.
UNUSED_MODULES = [
    *(f"PySide6.{name}" for name in ("QtDBus", "QtTest", "QtUiTools", "QtSvgWidgets")),
    *(f"scipy.{name}" for name in ("cluster", "integrate", "interpolate", "io", "signal", "stats")),
    *("pydantic.mypy", "pydantic.v1", "pyqtgraph.opengl", "pygments", "rich", "tkinter"),
    *("curses", "readline", "sqlite3"),
]

#: By folder, how the names of the Qt plugins that we use begin. An empty text takes all.
_QT_PLUGINS = {
    "iconengines": ("qsvgicon",),
    "imageformats": ("qgif", "qjpeg", "qsvg", "qwebp"),
    "platforminputcontexts": ("compose", "ibus"),
    "platforms": ("qcocoa", "qoffscreen", "qwayland.", "qwayland-generic", "qwindows", "qxcb"),
    "platformthemes": ("qxdgdesktopportal",),
    "printsupport": ("",),
    "wayland-decoration-client": ("",),
    "wayland-shell-integration": ("xdg-shell",),
}

#: PyInstaller leaves these to the system, since graphics drivers need their own. We draw without
#: a driver, but Qt does not load without them, not even to write a PDF on a server.
_LINKED_BY_QT = ("EGL.so.1", "GL.so.1", "GLX.so.0", "GLdispatch.so.0", "xcb.so.1")
LINUX_LIBRARIES = [f"lib{name}" for name in _LINKED_BY_QT if sys.platform == "linux"]


def is_used(place: str) -> bool:
    """Whether the program needs the library's file that would stand at this place in the bundle."""
    path = PurePath(place)
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return path.name.removeprefix("lib").startswith(_QT_PLUGINS.get(path.parent.name, ()))
    if path.suffix == ".qm":
        return path.stem in {f"qtbase_{language}" for language in LANGUAGES}
    if path.parts[:2] == ("qtawesome", "fonts"):
        return path.name.startswith(("materialdesignicons6", "fontawesome6-solid"))
    if path.parts[:3] == ("pyqtgraph", "icons", "peegee"):  # its own logo, for its own windows
        return False
    if path.parent.name == "locale-data":
        return path.stem.partition("_")[0] in {"root", *LANGUAGES}
    return path.name != "opengl32sw.dll"


def used_binaries(binaries: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Of a hook's files and their folders, those that the program needs."""
    return [each for each in binaries if is_used(str(PurePath(each[1], PurePath(each[0]).name)))]
