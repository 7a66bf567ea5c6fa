import json
import struct
from xml.etree.ElementTree import fromstring, tostring

import pytest

import resources
from rulesets.battlescribe.sources.parsing import parse, parse_file
from rulesets.problems import Refusal
from tests.game_files import catalogue, zipped

PLAIN = '<catalogue id="a" name="Kämpfer"><rule name="x &lt; y">Größe</rule></catalogue>'
NAMESPACE = "http://www.battlescribe.net/schema/catalogueSchema"


def shape(element):
    return element.tag, element.attrib, (element.text or "").strip(), list(map(shape, element))


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\r\n{PLAIN}'


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        PLAIN.encode("utf-8-sig"),
        b"\n " + declared("UTF-8").encode(),
        declared("utf-16").encode(),
        *(declared(e).encode(e) for e in ("utf-16", "utf-16-be", "utf-32", "cp1252", "gb18030")),
        f"<!DOCTYPE catalogue><!-- <a xmlns='b'> -->{PLAIN}".encode(),
        PLAIN.replace(' name="K', f"\n xmlns = '{NAMESPACE}' name=\"K").encode(),
        PLAIN.replace("<", "<b:")
        .replace("<b:/", "</b:")
        .replace(" id", f' xmlns:b="{NAMESPACE}" id')
        .encode(),
        zipped({"a.cat": PLAIN, "__MACOSX/._a.cat": "x", "readme.txt": "x"}),
    ],
    ids=lambda data: repr(data[:44]),
)
def test_every_way_to_save_a_file_gives_the_same_elements(data):
    assert shape(parse(data)) == shape(fromstring(PLAIN))


@pytest.mark.parametrize("path", sorted(resources.EXAMPLE_GAME.iterdir()), ids=lambda p: p.name)
def test_parsing_equals_renaming_every_element(path):
    obvious = fromstring(path.read_bytes())
    for element in obvious.iter():
        element.tag = element.tag.partition("}")[2]
    assert tostring(parse_file(path)) == tostring(obvious)


def test_foreign_names_and_names_that_look_like_a_namespace_are_kept():
    root = parse(b"""<roster name=' xmlns="x" >' xmlns="n" xmlns:o="other"><o:a/><b/></roster>""")
    assert root.attrib == {"name": ' xmlns="x" >'}
    assert [child.tag for child in root] == ["{other}a", "b"]


def test_json_becomes_the_elements_of_xml():
    entry = {
        "hidden": False,
        "costs": [{"value": 2.5}, {"value": 10}],
        "rules": [{"description": "Brave 🛡", "alias": ["A", "B"]}],
        "profiles": [{"characteristics": [{"name": "M", "$text": 6}]}],
        "modifiers": [{"repeats": [{"repeats": 1}]}],
        "constraints": [],
        "page": None,
    }
    content = {"xmlns": NAMESPACE, "sharedSelectionEntries": [entry], "battleScribeVersion": 2.03}
    xml = """<catalogue battleScribeVersion="2.03"><sharedSelectionEntries>
      <selectionEntry hidden="false"><costs><cost value="2.5"/><cost value="10"/></costs>
      <rules><rule><description>Brave 🛡</description><alias>A</alias><alias>B</alias></rule></rules>
      <profiles><profile><characteristics><characteristic name="M">6</characteristic>
      </characteristics></profile></profiles>
      <modifiers><modifier><repeats><repeat repeats="1"/></repeats></modifier></modifiers>
      </selectionEntry></sharedSelectionEntries></catalogue>"""
    assert shape(parse(json.dumps({"catalogue": content}).encode())) == shape(fromstring(xml))


def test_json_yields_only_characters_that_xml_can_hold():
    name = json.dumps("\0 \x1b \b \ud800 \\u0000 \\b \n 🛡")
    root = parse(f'{{"catalogue": {{"name": {name}}}}}'.encode())
    assert fromstring(tostring(root)).get("name") == "\ufffd " * 4 + "\\u0000 \\b \n 🛡"


def test_a_text_longer_than_many_chunks_is_read_whole():
    text = "ä" * 1_000_000
    root = parse(f'<catalogue><a b="{text}">{text}</a><c/></catalogue>'.encode())
    assert (root[0].get("b"), root[0].text, root[1].tag) == (text, text, "c")


def nested(levels, closed=True):
    inside = "<a>" * (levels - 1) + "</a>" * (levels - 1) * closed
    return f"<catalogue>{inside}<b/></catalogue>".encode()


def test_two_hundred_levels_are_read():
    assert len(list(parse(nested(200)).iter("a"))) == 199


def declaring(size, data):
    """The zip, with this unpacked size in the directory entry of its last part."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


BAD = {
    "empty": (b"", "is empty"),
    "cut": (catalogue("A")[:-9], "line 2: The file is damaged"),
    "cut in the header": (catalogue("A")[:60], "damaged"),
    "cut zip": (zipped({"a.cat": PLAIN})[:-30], "damaged"),
    "cut JSON": (b'{"catalogue": {"id": "a', "damaged"),
    "odd JSON": (b'{"catalogue": {"rules": [[], 1]}}', "damaged"),
    "picture": (b"\x89PNG\r\n", "not a file of BattleScribe"),
    "web page": (b"<!DOCTYPE html><html><br></html>", "not a file of BattleScribe"),
    "other JSON": (b"[1]", "not a file of BattleScribe"),
    "unknown encoding": (declared("runes").encode(), "encoding, runes"),
    "no encoding of text": (declared("zlib").encode(), "encoding, zlib"),
    "entities": (b'<!DOCTYPE roster [<!ENTITY a "b">]><roster>&a;</roster>', "entities"),
    "entities in UTF-16": ('<!DOCTYPE roster [<!ENTITY a "b">]><a/>'.encode("utf-16"), "entities"),
    "outside reference": (b'<!DOCTYPE roster SYSTEM "beside.dtd"><roster/>', "other files"),
    "one level too deep": (nested(201), "200 levels"),
    "endless nesting": (nested(500_000, closed=False), "200 levels"),
    "deep JSON": (b'{"catalogue":' + b'{"a":' * 201 + b"1" + b"}" * 202, "200 levels"),
    "endless JSON": (b"[" * 100_000, "200 levels"),
    "zip bomb": (declaring(100_000_001, zipped({"a.cat": PLAIN})), "100 MB"),
    "zip that understates": (declaring(10, zipped({"a.cat": PLAIN * 999})), "damaged"),
    "zip in a zip": (zipped({"a.cat": zipped({"a.cat": PLAIN})}), "not a file of BattleScribe"),
    "two in a zip": (zipped({"a.cat": PLAIN, "b.cat": PLAIN}), "exactly one"),
    **{
        path: (zipped({path: PLAIN}), "leads outside")
        for path in ("../a.cat", "x/../../a.cat", "/a.cat", "..\\a.cat", "C:\\a.cat")
    },
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input_is_refused_with_its_cause(name):
    data, cause = BAD[name]
    with pytest.raises(Refusal, match=cause):
        parse(data)


def test_an_oversized_file_is_refused_by_its_size(tmp_path):
    with (tmp_path / "huge.cat").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(Refusal, match=r"huge\.cat.*100 MB"):
        parse_file(tmp_path / "huge.cat")
