"""What goes into a bundle. The build itself tries the result, and takes too long for a test."""

import io
import os
import plistlib
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import PySide6
import pytest

from bundling import generated, icu_data, licences, macos, project, selection, windows
from desktop.examples import example_files
from desktop.file_types import file_types
from desktop.loading import load_file


@pytest.fixture(autouse=True)
def scratch_build_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(generated, "_FOLDER", tmp_path / "generated")


def test_a_bundle_takes_what_is_found_as_a_file():
    places = {place.as_posix() for place in project.own_files()}
    assert places >= {
        "desktop/army/kind.py",
        "rulesets/games/feudal/ruleset.yaml",
        "resources/examples/saltmarch.rosz",
        "resources/manual/images/army.png",
    }
    assert not [place for place in places if "__pycache__" in place]


def test_libraries_are_found_wherever_they_are_imported(tmp_path):
    source = tmp_path / "module.py"
    source.write_text(
        "import desktop.kinds, no_such_module_here\n"
        "from shapely import Geometry, Polygon\n"
        "from PIL import Image\n"
        "def later():\n"
        "    from scipy import ndimage\n"
        "    from scipy.sparse import coo_array, csgraph\n"
    )
    assert project.imported_libraries([source]) == [
        "PIL.Image",
        "scipy.ndimage",
        "scipy.sparse",
        "scipy.sparse.csgraph",
        "shapely",
    ]


def test_only_a_module_that_the_last_build_lacks_causes_a_new_analysis():
    generated.record_analysis(["json"], ["json", "re"])
    assert generated.modules_to_analyse(["json", "re"]) == ["json"]
    assert generated.modules_to_analyse(["csv", "json"]) == ["csv", "json"]


def test_bytecode_follows_its_source(tmp_path):
    source = tmp_path / "module.py"
    for word in ("first", "other"):
        source.write_text(f"word = '{word}'")
        (file,) = generated.bytecode({source.relative_to(tmp_path): source}).values()
        assert word.encode() in file.read_bytes()


@pytest.mark.parametrize(
    ("place", "used"),
    [
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("PySide6/Qt/plugins/tls/libqopensslbackend.so", False),
        ("PySide6/translations/qtbase_de.qm", True),
        ("PySide6/translations/qtbase_fr.qm", False),
        ("PySide6/opengl32sw.dll", False),
        ("babel/locale-data/de_CH.dat", True),
        ("babel/locale-data/dav.dat", False),
        ("pyqtgraph/icons/peegee/peegee_512px.png", False),
        ("pyqtgraph/icons/auto.png", True),
        ("certifi/cacert.pem", True),
    ],
)
def test_unused_parts_of_libraries_stay_out(place, used):
    assert selection.is_used(place) == used


QT_ASKS_ICU = """
from functools import cmp_to_key
from pathlib import Path
from PySide6.QtCore import QCollator, QLocale, QStringDecoder, QTimeZone
for language in ("de", "sv"):
    print(*sorted(["Pfalz", "Öde", "aue"], key=cmp_to_key(QCollator(QLocale(language)).compare)))
print(QLocale("tr").toUpper("i"), QStringDecoder("Shift_JIS").isValid())
print(QTimeZone(b"Europe/Berlin").displayName(QTimeZone.StandardTime, locale=QLocale("de")))
print(*{line.split()[-1] for line in Path("/proc/self/maps").open() if "libicudata" in line})
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Qt for Linux brings ICU")
def test_qt_does_not_miss_the_blanked_parts_of_icu(tmp_path):
    (whole,) = Path(PySide6.__file__).parent.glob("Qt/lib/libicudata.so.*")
    data = whole.read_bytes()
    blanked = icu_data.without_unused_parts(data)
    assert len(blanked) == len(data)
    assert blanked.count(0) > data.count(0) + 8_000_000
    (copy := tmp_path / whole.name).write_bytes(blanked)
    environment = os.environ | {"LD_PRELOAD": str(copy)}
    command = [sys.executable, "-X", "utf8", "-c", QT_ASKS_ICU]
    assert subprocess.check_output(command, env=environment).decode().splitlines() == [
        "aue Öde Pfalz",
        "aue Pfalz Öde",
        "İ True",
        "Mitteleuropäische Normalzeit",
        str(copy),
    ]


def test_the_licences_cover_python_qt_and_indirect_dependencies():
    texts = {title.split()[0].lower(): text for title, text in licences.sections([])}
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in texts["python"]
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["lgpl-3"]
    assert "SIL OPEN FONT LICENSE" in texts["fontpkg-spectral"].upper()
    assert "Redistribution" in texts["markupsafe"]
    assert "pytest" not in texts


@pytest.mark.parametrize("file_type", file_types(), ids=lambda each: each.suffix)
def test_a_file_type_knows_what_its_files_are_made_of(file_type, tmp_path):
    kind = file_type.kind
    example = min(filter(kind.suffix_of, example_files()), key=lambda file: file.stat().st_size)
    data = example.read_bytes()
    if file_type.suffix != kind.suffix:
        data = kind.handler.dump(load_file(example)[1], tmp_path / f"copy{file_type.suffix}")
    text = "xml" if data.startswith(b"<") else "yaml"
    assert file_type.container == ("zip" if zipfile.is_zipfile(io.BytesIO(data)) else text)


def test_windows_and_macos_take_no_ending_from_another_program():
    own, shared = {".hbmap", ".hbcampaign"}, {".yaml", ".rosz", ".ros"}
    claims = dict(re.findall(r"ACTION} (\S+) (\w+)", "\n".join(windows.file_type_lines())))
    assert claims == dict.fromkeys(own, "own") | dict.fromkeys(shared, "shared")
    plist = plistlib.loads(plistlib.dumps(macos.info_plist()))
    declared = {
        each["UTTypeIdentifier"]: each["UTTypeTagSpecification"]["public.filename-extension"]
        for each in plist["UTExportedTypeDeclarations"]
    }
    ranks = {
        f".{ending}": each["LSHandlerRank"]
        for each in plist["CFBundleDocumentTypes"]
        for ending in each.get("CFBundleTypeExtensions") or declared[each["LSItemContentTypes"][0]]
    }
    assert ranks == dict.fromkeys(own, "Owner") | dict.fromkeys(shared, "Alternate")


@pytest.mark.skipif(not shutil.which("makensis"), reason="NSIS is not installed")
def test_the_installer_compiles_without_a_warning(tmp_path, monkeypatch):
    folder = tmp_path / "heerbann"
    (folder / "_internal").mkdir(parents=True)
    (folder / "_internal" / licences.FILE_NAME).write_text("MIT")
    monkeypatch.setattr(windows, "FOLDER", folder)
    monkeypatch.setattr(windows, "DIST", tmp_path)
    assert b'level="asInvoker"' in windows.pack().read_bytes()
