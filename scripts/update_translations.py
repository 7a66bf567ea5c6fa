"""Brings each language's .po file in step with the source: `python -m scripts.update_translations`.

New messages get an empty translation to fill in, and unused ones go.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

import resources
from rulesets.language import LANGUAGES

PACKAGES = ("rulesets", "desktop", "resources")
#: The functions that mark a message, and how many of their arguments are texts.
MARKERS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}


def catalogue_file(language: str) -> Path:
    return resources.FOLDER / "translations" / language / "LC_MESSAGES" / "heerbann.po"


def _marked_texts(source: str) -> Iterator[tuple[str, list[str]]]:
    """Babel's own extractor overlooks calls inside f-strings before Python 3.12."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in MARKERS:
            arguments = call.args[: MARKERS[call.func.id]]
            if texts := [str(text.value) for text in arguments if isinstance(text, ast.Constant)]:
                yield call.func.id, texts


def messages_in_source() -> Catalog:
    template, root = Catalog(), resources.FOLDER.parent
    for file in (file for name in PACKAGES for file in sorted((root / name).rglob("*.py"))):
        for marker, texts in _marked_texts(file.read_text("utf-8")):
            context = texts.pop(0) if marker == "pgettext" else None
            message = tuple(texts) if marker == "ngettext" else texts[0]
            # Without line numbers, an edit of the source leaves the .po file as it is.
            template.add(
                message, locations=[(file.relative_to(root).as_posix(), 0)], context=context
            )
    return template


def update(language: str, template: Catalog) -> None:
    file = catalogue_file(language)
    with file.open("rb") as old:
        catalogue = read_po(old)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    # Otherwise Babel fills these with sample names and addresses.
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = "Heerbann"
    catalogue.revision_date = catalogue.creation_date
    for message in catalogue:
        message.flags.discard("python-format")  # “50 % of” is no format string
    with file.open("wb") as new:
        write_po(new, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    messages = messages_in_source()
    for code in LANGUAGES.keys() - {"en"}:
        update(code, messages)
