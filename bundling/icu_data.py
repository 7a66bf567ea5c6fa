"""Blanks the parts of ICU's data that Qt never reads, so that they take no room in the archive.

Qt for Linux brings ICU, and calls it to sort, to change case, and for encodings and time zones.
"""

import struct
from itertools import pairwise

#: Word breaking, number spelling, transliteration, and names of currencies, languages and units.
_UNUSED_FOLDERS = {b"brkitr", b"rbnf", b"translit", b"curr", b"lang", b"unit"}


def without_unused_parts(library: bytes) -> bytes:
    """The library `libicudata` with zeros for those parts, which ICU then takes for missing."""
    # ICU's ucmndata.h: a header that begins with its size and has the format's name at byte 12,
    # the number of items, and for each where its name and its data begin.
    header = library.index(b"CmnD") - 12
    contents = header + struct.unpack_from("=H", library, header)[0]
    (count,) = struct.unpack_from("=I", library, contents)
    items = struct.iter_unpack("=II", library[contents + 4 : contents + 4 + 8 * count])
    blanked = bytearray(library)
    for (name, start), (_next_name, end) in pairwise(items):
        path = library[contents + name : library.index(0, contents + name)]
        if path.split(b"/")[1] in _UNUSED_FOLDERS:
            blanked[contents + start : contents + end] = bytes(end - start)
    return bytes(blanked)
