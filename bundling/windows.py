"""The Windows installer. NSIS can also make it on Linux, from a folder frozen on Windows."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bundling import generated
from bundling.project import DIST, FOLDER, HERE, VERSION
from desktop.file_types import file_types
from rulesets.language import LANGUAGES, _, speaking

#: The program without a console, named as Python names its own.
WINDOW_PROGRAM = "heerbannw"


def version_resource() -> Any:
    """Gives the programs the name that Explorer shows under “Open with”."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    texts = dict.fromkeys(("FileDescription", "ProductName"), "Heerbann")
    texts |= dict.fromkeys(("FileVersion", "ProductVersion"), VERSION)
    table = info.StringTable("040904B0", [info.StringStruct(*each) for each in texts.items()])
    english_in_unicode = info.VarStruct("Translation", [0x409, 0x4B0])
    kids = [info.StringFileInfo([table]), info.VarFileInfo([english_in_unicode])]
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), kids)


def _quoted(text: str) -> str:
    return '"' + text.replace("$", "$$").replace('"', '$\\"') + '"'


def file_type_lines() -> Iterator[str]:
    """NSIS code with each ending's title, and a macro that applies another to every ending."""
    types = {each.ending: each for each in file_types()}
    for language, nsis_name in zip(LANGUAGES, ("ENGLISH", "GERMAN"), strict=True):
        for ending, each in types.items():
            with speaking(language):
                title = _(each.title) if each.suffix == ending else each.container.upper()
            shown = _quoted(f"Heerbann: {title}" if each.owns_ending else title)
            yield f"LangString title{ending} ${{LANG_{nsis_name}}} {shown}"
    yield "!macro EachEnding ACTION"
    for ending, each in types.items():
        yield f"  !insertmacro ${{ACTION}} {ending} {'own' if each.owns_ending else 'shared'}"
    yield "!macroend"


def pack() -> Path:
    # NSIS does not put itself on the path.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not makensis:
        raise SystemExit("The installer is made with NSIS: install it from nsis.sourceforge.io.")
    installer = DIST / f"Heerbann-{VERSION}-windows-x64-setup.exe"
    values = {
        "VERSION": VERSION,
        "SOURCE": FOLDER,
        "INSTALLER": installer,
        "ICON": generated.icon(".ico"),
        "PICTURE": generated.installer_picture(),
        "WINDOW": f"{WINDOW_PROGRAM}.exe",
        "FILE_TYPES": generated.write_text("types.nsh", "\n".join(file_type_lines()), "utf-8-sig"),
        "KILOBYTES": sum(file.stat().st_size for file in FOLDER.rglob("*")) // 1024,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    script = HERE / "installer.nsi"
    subprocess.run([makensis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script], check=True)
    return installer
