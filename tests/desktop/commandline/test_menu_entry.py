import configparser
import sys
from xml.etree import ElementTree

import platformdirs
import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="the command is for Linux")
def test_the_menu_entry_names_our_file_types_and_can_be_removed(heerbann):
    share = platformdirs.user_data_path()
    assert heerbann("menu-entry").status == 0
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(share / "applications" / "heerbann.desktop")
    types = ElementTree.parse(share / "mime" / "packages" / "heerbann.xml").getroot()
    assert entry["Desktop Entry"]["Exec"] == f'"{sys.executable}" -P -m desktop %F'
    assert entry["Desktop Entry"]["MimeType"] == "".join(f"{t.get('type')};" for t in types)
    assert "*.roster.yaml" in [glob.get("pattern") for glob in types.iterfind(".//{*}glob")]
    assert heerbann("menu-entry", "--remove").status == 0
    assert not list(share.rglob("heerbann.*"))
