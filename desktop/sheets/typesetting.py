"""From a template and its data to a PDF, or to pages for the screen and the printer."""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal

import resources
from desktop.font_files import FOLDERS
from rulesets.language import current_language
from rulesets.values import AnyCase, Handwritten

TEMPLATES = resources.FOLDER / "templates"
#: Tags let a screen reader follow a PDF, but make it up to twenty times as large.
_MOST_TAGGED_BYTES = 200_000


MapPaper = Literal["a5", "a4", "a3", "a2", "a1", "a0", "letter"]
#: The shorter and the longer side, in millimetres.
PAPERS: dict[str, tuple[float, float]] = {
    "a5": (148, 210),
    "a4": (210, 297),
    "a3": (297, 420),
    "a2": (420, 594),
    "a1": (594, 841),
    "a0": (841, 1189),
    "letter": (215.9, 279.4),
}
#: Of a page that is turned into dots. It takes four bytes for each.
_MOST_DOTS = 36_000_000


def dots_per_inch(paper: str, wanted: int) -> int:
    """The wanted resolution, or less on a large sheet, which is seen from further away."""
    short, long = PAPERS[paper]
    return min(wanted, int(25.4 * (_MOST_DOTS / short / long) ** 0.5))


class PageStyle(Handwritten):
    """The options of every printout. Subclass it to add those of one."""

    paper: Annotated[Literal["a4", "letter"], AnyCase] = "a4"
    ink_saving: bool = False


@dataclass(frozen=True)
class Sheet:
    #: Below resources/templates, such as `roster/cards.typ`.
    template: str
    #: For the PDF's properties and the foot of each page.
    title: str
    #: What the template finds as `data`, dataclasses too. As JSON, so that names stay text.
    data: Mapping[str, Any]
    style: PageStyle = field(default_factory=PageStyle)
    #: SVG or JSON by name, as for `image("/arms.svg")`. Typst takes only text from memory.
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    #: Stands at the head of every page of an owner's copy.
    mark: str = ""
    #: Further printouts in the same file, each from a new page on.
    followed_by: Sequence["Sheet"] = ()


def to_pdf(sheet: Sheet) -> bytes:
    pdf: bytes = _compile(sheet, format="pdf")
    if not sheet.followed_by:
        return pdf

    from pypdf import PdfWriter

    # Set one by one, since Typst would need gigabytes for the lists of a large event.
    joined, out = PdfWriter(io.BytesIO(pdf)), io.BytesIO()
    for further in sheet.followed_by:
        joined.append(io.BytesIO(to_pdf(further)), further.title, import_outline=False)
    joined.write(out)
    return out.getvalue()


def to_pages(sheet: Sheet, ppi: int) -> list[bytes]:
    """Sets the pages as SVG, or as PNG at `ppi` if there are pictures, which Qt would blur."""
    pages = _compile(sheet, format="png" if sheet.pictures else "svg", ppi=ppi)
    following = (page for further in sheet.followed_by for page in to_pages(further, ppi))
    return [*(pages if isinstance(pages, list) else [pages]), *following]


def pictures_as_pages(pictures: Sequence[str]) -> bytes:
    """A PDF with each of these SVGs on a page of its own."""
    import typst

    files: Any = {"main.typ": _templates()["pictures.typ"], "pictures.json": _as_json(pictures)}
    return typst.compile(files, font_paths=_fonts(), pdf_tags=False)


def _compile(sheet: Sheet, **output: Any) -> Any:
    content = {
        "title": sheet.title,
        "mark": sheet.mark,
        "language": current_language(),
        "paper": sheet.style.paper,
        "ink_saving": sheet.style.ink_saving,
        "is_pdf": output["format"] == "pdf",
        "data": sheet.data,
    }
    files: Any = {
        **_templates(),
        **{name: _printable(picture) for name, picture in sheet.pictures.items()},
        "sheet.json": _as_json(content),
        "main.typ": f'#include "/{sheet.template}"'.encode(),
    }
    is_tagged = len(files["sheet.json"]) <= _MOST_TAGGED_BYTES
    import typst

    return typst.compile(files, font_paths=_fonts(), pdf_tags=is_tagged, **output)


def _printable(picture: bytes) -> bytes:
    if b"<text" not in picture:
        return picture
    from desktop.sheets.svg_lettering import for_typst  # it loads Qt

    return for_typst(picture.decode()).encode()


def _as_json(content: object) -> bytes:
    return json.dumps(content, ensure_ascii=False, default=vars).encode(errors="replace")


@cache
def _templates() -> dict[str, bytes]:
    files = TEMPLATES.rglob("*.typ")
    return {file.relative_to(TEMPLATES).as_posix(): file.read_bytes() for file in files}


@cache
def _fonts() -> Any:
    """Typst's fonts: its own Libertinus, the maps', and the system's for other scripts."""
    import typst

    return typst.Fonts(font_paths=list(FOLDERS.values()))
