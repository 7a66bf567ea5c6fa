"""Brings each language's .po file in step with the source: `python -m scripts.update_translations`.

New messages get an empty translation to fill in, and unused ones go.
"""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import resources
from rulesets.language import LANGUAGES


def catalogue_file(language: str) -> Path:
    return resources.FOLDER / "translations" / language / "LC_MESSAGES" / "heerbann.po"


def messages_in_source() -> Catalog:
    template = Catalog()
    for package in ("rulesets", "desktop"):
        for file, _line, text, _comments, context in extract_from_dir(
            resources.FOLDER.parent / package
        ):
            # Without line numbers, an edit of the source leaves the .po file as it is.
            template.add(text, locations=[(f"{package}/{file}", 0)], context=context)
    return template


def update(language: str, template: Catalog) -> None:
    file = catalogue_file(language)
    with file.open("rb") as old:
        catalogue = read_po(old)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # “50 % of” is no format string
    with file.open("wb") as new:
        write_po(new, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    messages = messages_in_source()
    for code in LANGUAGES.keys() - {"en"}:
        update(code, messages)
