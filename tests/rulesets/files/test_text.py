import io
import zipfile

import pytest

from rulesets.files.errors import FileError
from rulesets.files.text import decode

WESTERN = ["Bo", "Späher", "Öl", "Fuß", "A–B", "King’s", "„Wölfe“", "“Reds”", "3×4", "½", "€", "…"]
OTHERS = ["Łódź", "Дружина", "武士", "⚔", "🐉"]
FILES = ["8 {}", "Einheit;Anzahl\r\n{};8\r\n", "OTTO DER GROSSE\n{}\n", "name: {}\nsquads: []\n"]


@pytest.mark.parametrize("file", FILES)
def test_short_files_are_read_as_they_were_saved(file):
    for word in WESTERN + OTHERS:
        text = file.format(word)
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            assert decode(f"\ufeff{text}".encode(encoding)) == text
        assert decode(text.encode()) == text
        if word in WESTERN:
            assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_the_only_umlaut_may_end_a_long_file(encoding):
    text = "Soldier,80,spear\n" * 70_000 + "Späher,2,\n"
    assert decode(text.encode(encoding)).endswith("spear\nSpäher,2,\n")


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""


def test_what_is_not_text_is_refused_with_advice():
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as packed:
        packed.writestr("xl/workbook.xml", "<workbook/>")
    old_workbook = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
    for data in (workbook.getvalue(), old_workbook, b"a\x81b", "Späher".encode("utf-16")[:-1]):
        with pytest.raises(FileError, match=r"not text.*CSV"):
            decode(data)
