"""A small map with secrets and awkward names, and how to read its exports."""

import io
from xml.etree import ElementTree

from pypdf import PdfReader
from shapely import box

from desktop.atlas.files import map_for
from desktop.sheets.atlas.handout import Handout
from rulesets.atlas.model.invariants import build_map
from rulesets.atlas.model.map import Marker, Owner, Province
from rulesets.audience import PUBLIC

AWKWARD = '<b>&"</script>'
SECRET = "Dragon"


def realm():
    names = ["Aue", AWKWARD, "=1+1 #x *y*", "Zürn 東\x01"]
    return build_map(
        (
            Province(
                id=id,
                name=name,
                owner=1 if id < 3 else None,
                terrain="forest" * (id == 1),
                note="Fine ale." * (id == 1),
                gm_note=SECRET * (id == 1),
                fields={"gold": 5, "hidden_gold": 4711},
                shape=box(x := (id - 1) % 2 * 300, y := (id - 1) // 2 * 200, x + 300, y + 200),
            )
            for id, name in enumerate(names, 1)
        ),
        name="Rhine & <i>Main</i>",
        ruleset="elements",
        owners=[Owner(id=1, name="Anna", colour="#d55e00")],
        markers=[Marker(id=1, kind="town", at=(40, 160), name="Bonn")],
    )


def handout_of(map, **more):
    return Handout(map_for(map, PUBLIC), **more)


def pdf_pages(path):
    return PdfReader(io.BytesIO(path.read_bytes())).pages


def text_in(path):
    if path.suffix == ".pdf":
        return "\n".join(page.extract_text() for page in pdf_pages(path))
    return path.read_text("utf-8-sig")


def svg_texts(path):
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]
