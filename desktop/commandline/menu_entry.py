"""`heerbann menu-entry`: the freedesktop.org files that put the program in a Linux desktop."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

import resources
from desktop.command_output import say
from desktop.kinds import Kind, all_kinds
from rulesets.files.errors import concerning
from rulesets.files.writing import replace_file
from rulesets.language import _
from rulesets.problems import Refusal


def _quoted(argument: str) -> str:
    """Quotes an argument for an `Exec` line, and then escapes it as a value."""
    quoted = re.sub(r'(["`$\\])', r"\\\1", argument)
    return '"' + quoted.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n") + '"'


def _entry() -> str:
    types = "".join(f"application/x-{kind.format};" for kind in all_kinds())
    return f"""[Desktop Entry]
Type=Application
Name=Heerbann
Comment={_("Muster an army, draw its realm, and know the odds.")}
Exec={_quoted(sys.executable)} -P -m desktop %F
Icon=heerbann
Categories=Game;BoardGame;
MimeType={types}
"""


def _globs(kind: Kind) -> str:
    return "".join(f'<glob pattern="*{suffix}" weight="80"/>' for suffix in kind.suffixes)


def _file_types() -> str:
    types = "".join(
        f"""  <mime-type type="application/x-{kind.format}">
    <comment>Heerbann: {_(kind.title)}</comment>
    <icon name="heerbann"/>
    {_globs(kind)}
  </mime-type>
"""
        for kind in all_kinds()
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
{types}</mime-info>
"""


def menu_entry(
    remove: Annotated[bool, typer.Option("--remove", help=_("Take them out again."))] = False,
) -> None:
    if sys.platform in ("win32", "darwin"):
        raise Refusal(_("This command is for Linux desktops."))
    share = platformdirs.user_data_path()
    files: dict[Path, bytes] = {
        share / "applications/heerbann.desktop": _entry().encode(),
        share / "mime/packages/heerbann.xml": _file_types().encode(),
        share / "icons/hicolor/scalable/apps/heerbann.svg": resources.ICON.read_bytes(),
    }
    for path, data in files.items():
        with concerning(path):
            if remove:
                path.unlink(missing_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                replace_file(path, data)
        say((_("Removed {path}") if remove else _("Wrote {path}")).format(path=path))
    for program, folder in (
        ("update-mime-database", "mime"),
        ("update-desktop-database", "applications"),
    ):
        if found := shutil.which(program):
            subprocess.run([found, share / folder], capture_output=True, check=False)
