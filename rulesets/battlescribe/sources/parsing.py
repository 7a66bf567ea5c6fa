"""Parses one game system, catalogue or roster: XML or JSON, plain or zipped.

Tags come without BattleScribe's namespace (`selectionEntry`), and the root has no `xmlns`.
Names in any other namespace keep ElementTree's `{address}name`.
"""

import codecs
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, NoReturn
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from xml.parsers import expat

from rulesets.battlescribe.sources.from_json import element_from_json, json_root
from rulesets.battlescribe.sources.limits import DEPTH, FILE_BYTES
from rulesets.battlescribe.sources.zips import Zip, is_zip
from rulesets.files.errors import FileError, concerning
from rulesets.language import _

ROOT_TAGS = ("gameSystem", "catalogue", "roster")
_PART_ENDINGS = (".gst", ".cat", ".ros", ".json", ".xml")
_CHUNK_BYTES = 256 * 1024
_MOST_HEADER_BYTES = 4 * _CHUNK_BYTES
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.-]+)""")
_JSON_START = re.compile(rb"\s*[{\[]")
_UP_TO_DEFAULT_NAMESPACE = re.compile(
    rb"""<[^\s>]++(?:\s++(?!xmlns\s*=)[^\s=>]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'))*+"""
    rb"""\s++(xmlns\s*=\s*(?:"[^"]*"|'[^']*'))"""
)


class Header(NamedTuple):
    """A file's root without its children."""

    tag: str
    attributes: Mapping[str, str]


def namespace_of(tag: str) -> str:
    """The `xmlns` that a root of this tag has in a file."""
    return f"http://www.battlescribe.net/schema/{tag}Schema"


def parse_file(path: Path) -> Element:
    with concerning(path):
        return parse(read_bytes(path))


def read_bytes(path: Path, most: int = FILE_BYTES.most) -> bytes:
    """The first `most` bytes of a file that is within the limit."""
    size = path.stat().st_size
    FILE_BYTES.enforce(size)
    with path.open("rb") as file:
        return file.read(min(most, size or most))


def parse(data: bytes) -> Element:
    """The root of a file, with a tag from `ROOT_TAGS`. Anything else raises a `Refusal`."""
    data = _as_utf8(unzipped(data))
    if _JSON_START.match(data):
        tag, content = json_root(data)
        return element_from_json(_known(tag), content)
    header, start = _xml_header(data)
    _known(header.tag)
    root = _parse_xml(data, start)
    if root.tag.startswith("{"):  # its namespace has a prefix
        namespace = root.tag.removesuffix(header.tag)
        for element in root.iter():
            element.tag = element.tag.removeprefix(namespace)
    return root


def parse_header(data: bytes) -> Header:
    """The root of an unzipped file. Of XML, the file's beginning is enough."""
    data = _as_utf8(data)
    if not _JSON_START.match(data):
        return _xml_header(data)[0]
    tag, content = json_root(data)
    plain = {key: value for key, value in content.items() if isinstance(value, str | bool)}
    return Header(tag, element_from_json(tag, plain).attrib)


def unzipped(data: bytes) -> bytes:
    """The one file in a `.gstz`, `.catz` or `.rosz`, or the data itself if it is no zip."""
    FILE_BYTES.enforce(len(data))
    if not is_zip(data):
        return data
    archive = Zip(data)
    parts = list(archive.parts.values())
    if len(parts) > 1:
        parts = [part for part in parts if part.filename.lower().endswith(_PART_ENDINGS)]
    if len(parts) != 1:
        raise FileError(_("The zip must hold exactly one game system, catalogue or roster."))
    return archive.read(parts[0])


def _known(tag: str) -> str:
    if tag not in ROOT_TAGS:
        raise _wrong_file()
    return tag


def _wrong_file() -> FileError:
    return FileError(_("This is not a file of BattleScribe or New Recruit."))


def _as_utf8(data: bytes) -> bytes:
    """Re-encodes the text, since expat reads few encodings and tags are looked for as bytes."""
    declared = _DECLARED_ENCODING.match(data)
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data.startswith((b"<\0", b"\0<")):
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    elif declared and not declared[1].lower().startswith(b"utf"):
        encoding = declared[1].decode()
    else:
        return data.removeprefix(codecs.BOM_UTF8).lstrip()
    try:
        return data.decode(encoding).lstrip().encode()
    except (LookupError, UnicodeError) as error:
        message = _("The file cannot be read in its encoding, {encoding}.")
        raise FileError(message.format(encoding=encoding)) from error


class _RootFound(Exception):
    def __init__(self, header: Header, start: int) -> None:
        self.header = header
        self.start = start


def _xml_header(data: bytes) -> tuple[Header, int]:
    """The root and the byte where it starts. Entities can only be declared before that."""
    if not data:
        raise FileError(_("The file is empty."))
    if not data.startswith(b"<"):
        raise _wrong_file()
    parser = expat.ParserCreate("utf-8")

    def found(tag: str, attributes: dict[str, str]) -> NoReturn:
        raise _RootFound(Header(tag.rpartition(":")[2], attributes), parser.CurrentByteIndex)

    def check_doctype(name: str, system: str | None, public: str | None, inner: bool) -> None:
        _known(name.rpartition(":")[2])
        if system or public or inner:
            raise FileError(_("The file declares entities or refers to other files."))

    parser.StartElementHandler = found
    parser.StartDoctypeDeclHandler = check_doctype
    try:
        parser.Parse(data[:_MOST_HEADER_BYTES], True)
    except _RootFound as root:
        return root.header, root.start
    except expat.ExpatError as error:
        raise _damaged(error.lineno) from error
    finally:
        parser.StartElementHandler = None  # it refers to the parser, which holds a buffer
    raise _wrong_file()


def _parse_xml(data: bytes, start: int) -> Element:
    builder = TreeBuilder()
    holder = builder.start("holder", {})  # lets us see the tree while it grows
    parser = XMLParser(target=builder, encoding="utf-8")
    view, position = memoryview(data), 0
    try:
        # Leaving out the declaration is much cheaper than renaming every element.
        if declaration := _UP_TO_DEFAULT_NAMESPACE.match(data, start):
            parser.feed(view[: declaration.start(1)])
            position = declaration.end(1)
        size, newest = _CHUNK_BYTES, holder
        while position < len(data):
            parser.feed(view[position : position + size])
            position += size
            before, newest = newest, _newest_element(holder)
            # expat reads an unfinished tag again with each chunk, so those must grow.
            size = size * 3 // 2 if newest is before else _CHUNK_BYTES
        parser.close()
    except ParseError as error:
        raise _damaged(error.position[0]) from error
    _check_depth(holder[0])
    return holder[0]


def _damaged(line: int) -> FileError:
    return FileError(_("The file is damaged or incomplete."), line=line)


def _newest_element(element: Element) -> Element:
    """The end of the last branch. Endless nesting is refused before it has filled the memory."""
    depth = 0
    while len(element):
        element, depth = element[-1], depth + 1
        DEPTH.enforce(depth)
    return element


def _check_depth(root: Element) -> None:
    parents, depth = [root], 1
    while parents:
        depth += 1
        DEPTH.enforce(depth)
        parents = [child for parent in parents for child in parent[:] if len(child)]
