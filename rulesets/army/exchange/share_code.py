"""A whole roster in one line: `HEERBANN1-`, then length, checksum and deflated YAML in Base32.

Base32 has only letters and digits, which no chat program takes for markup, and it leaves every
other sign free to be skipped: line breaks, spaces and quote marks.
"""

import base64
import html
import re
import struct
import zlib

from rulesets.army.model.roster import Prices, Roster, dump_roster, load_roster
from rulesets.files.limits import SHARE_CODE_BYTES
from rulesets.files.source import source_of
from rulesets.files.yaml_text import parse_yaml
from rulesets.language import _, format_number
from rulesets.problems import Refusal

VERSION = 1
PREFIX = f"HEERBANN{VERSION}-"

_HEADER = struct.Struct(">II")
_RAW_DEFLATE = -15
#: What most rosters hold need not be in the code. Changing this needs a new `VERSION`.
_COMMON = (
    b"\npeople: \npoints_limit: \narmies: \nnotes: \nbranches: {}"
    b", profile: {, notes: , secret: [format: heerbann-roster/1\nname: \nruleset: \nsquads:"
    b"]}\n- {unit: , count: , name: , gear: ["
)
_START = re.compile(r"HEERBANN(\d{1,4})-", re.IGNORECASE)
_QUOTING = re.compile(r"^[ \t]*(?:\w{1,20}>)+", re.MULTILINE)


def write_code(roster: Roster) -> str:
    """The roster's share code. Its ruleset must be carried: a path could not be opened."""
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_COMMON)
    packed = packer.compress(dump_roster(roster.but(prices=Prices()))) + packer.flush()
    framed = _HEADER.pack(len(packed), zlib.crc32(packed)) + packed
    return PREFIX + base64.b32encode(framed).decode().rstrip("=")


def _squeezed(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9-]+", "", _QUOTING.sub("", html.unescape(text))).upper()


def holds_code(text: str) -> bool:
    """Whether the text holds a share code, even one that lost its beginning or its end."""
    squeezed = _squeezed(text)
    only_start = len(squeezed) > len("HEERBANN") and PREFIX.startswith(squeezed)
    only_end = re.fullmatch(r"(?=.*\d)[A-Z2-7]{40,}", text.strip().partition("\n")[0].strip())
    return bool(only_start or only_end or _START.search(squeezed))


def read_code(text: str) -> Roster:
    """The roster of the first share code in `text`, whatever stands around it."""
    squeezed = _squeezed(text)
    start = _START.search(squeezed)
    if start is None:
        raise _incomplete()
    if int(start[1]) > VERSION:
        raise Refusal(_("This share code is from a newer version. Update Heerbann to open it."))
    letters = squeezed[start.end() :].replace("-", "")
    length, checksum = _HEADER.unpack(_decoded(letters, _HEADER.size))
    packed = _decoded(letters, _HEADER.size + length)[_HEADER.size :]
    if zlib.crc32(packed) != checksum:
        raise _damaged()
    try:
        unpacker = zlib.decompressobj(_RAW_DEFLATE, _COMMON)
        data = unpacker.decompress(packed, SHARE_CODE_BYTES.most + 1)
        SHARE_CODE_BYTES.enforce(len(data))
        tree = parse_yaml(data.decode())
    except (zlib.error, UnicodeDecodeError) as error:
        raise _damaged() from error
    return load_roster(source_of(tree, sealed=True))


def _decoded(letters: str, size: int) -> bytes:
    needed = -(-size * 8 // 5)
    if len(letters) < needed:
        raise _incomplete(needed - len(letters) if size > _HEADER.size else 0)
    try:
        return base64.b32decode(letters[:needed] + "=" * (-needed % 8))
    except ValueError as error:
        raise _damaged() from error


def _incomplete(missing: int = 0) -> Refusal:
    if not missing:
        message = _("The share code is incomplete. Copy all of it, from “{start}” to its end.")
        return Refusal(message.format(start=PREFIX))
    message = _("The share code is incomplete (characters missing: {count}). Copy all of it.")
    return Refusal(message.format(count=format_number(missing)))


def _damaged() -> Refusal:
    return Refusal(_("The share code is incomplete or was changed on its way. Ask for it again."))
