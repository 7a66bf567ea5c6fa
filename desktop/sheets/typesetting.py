"""From a template and its data to a PDF, or to pages for the screen and the printer."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal

import typst

import resources
from rulesets.language import current_language
from rulesets.values import AnyCase, Handwritten

TEMPLATES = resources.FOLDER / "templates"
#: Tags let a screen reader follow a PDF, but make it up to twenty times as large.
_MOST_TAGGED_BYTES = 200_000
_FROM_ROOT = re.compile(rb'"/(?=[\w/]+\.(?:typ|json)")')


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
    #: SVG by name, for `image("/map.svg")`. Typst takes only text from memory, so no PNG.
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    #: Stands at the head of every page of an owner's copy.
    mark: str = ""
    #: Further printouts in the same file, each from a new page on.
    followed_by: Sequence["Sheet"] = ()


def to_pdf(sheet: Sheet) -> bytes:
    pdf: bytes = _compile(sheet, format="pdf")
    return pdf


def to_pages(sheet: Sheet, ppi: int) -> list[bytes]:
    """Sets the pages as SVG, or as PNG at `ppi` if there are pictures, which Qt would blur."""
    pages = _compile(sheet, format="png" if sheet.pictures else "svg", ppi=ppi)
    return pages if isinstance(pages, list) else [pages]


def _compile(sheet: Sheet, **output: Any) -> Any:
    files: Any = {**_templates(), **sheet.pictures, "sheet.json": _content(sheet, sheet.title)}
    main = f'#include "/{sheet.template}"'
    for number, further in enumerate(sheet.followed_by):
        # A template finds its data in a fixed place, so each printout gets a folder of its own.
        root = f'"/{number}/'.encode()
        files |= {f"{number}/{n}": _FROM_ROOT.sub(root, t) for n, t in _templates().items()}
        files[f"{number}/sheet.json"] = _content(further, sheet.title)
        main += f'\n#pagebreak(weak: true)\n#include "/{number}/{further.template}"'
    size = sum(len(data) for name, data in files.items() if name.endswith("sheet.json"))
    files["main.typ"] = main.encode()
    return typst.compile(files, font_paths=_fonts(), pdf_tags=size <= _MOST_TAGGED_BYTES, **output)


def _content(sheet: Sheet, document_title: str) -> bytes:
    content = {
        "document": document_title,
        "title": sheet.title,
        "mark": sheet.mark,
        "language": current_language(),
        "paper": sheet.style.paper,
        "ink_saving": sheet.style.ink_saving,
        "data": sheet.data,
    }
    return json.dumps(content, ensure_ascii=False, default=vars).encode(errors="replace")


@cache
def _templates() -> dict[str, bytes]:
    files = TEMPLATES.rglob("*.typ")
    return {file.relative_to(TEMPLATES).as_posix(): file.read_bytes() for file in files}


@cache
def _fonts() -> typst.Fonts:
    """Typst's fonts: its own Libertinus, and the system's for scripts that this lacks."""
    return typst.Fonts()
