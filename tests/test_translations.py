"""German is complete, and changes nothing that a program reads."""

import os
import string
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po
from pydantic import BaseModel

import resources
from desktop.examples import example_files
from desktop.shell.localising import speak
from rulesets.army.model.profile import Stat
from rulesets.atlas.model.terrain import terrains
from rulesets.files.yaml_text import parse_yaml
from rulesets.games.library import builtin_ids, ruleset_for
from rulesets.values import Wording
from scripts.update_translations import catalogue_file, messages_in_source

EXAMPLES = resources.FOLDER / "examples"


@pytest.fixture(scope="module")
def german():
    with catalogue_file("de").open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def keys(catalogue):
    return {(message.context, *forms(message.id)) for message in catalogue if message.id}


def placeholders(text):
    return {part[1:] for part in string.Formatter().parse(text) if part[1] is not None}


def test_every_message_is_translated_and_none_is_left_over(german):
    wanted = keys(messages_in_source())
    done = keys(m for m in german if all(forms(m.string)) and not m.fuzzy)
    assert not wanted - done, "run scripts.update_translations, and fill these in"
    assert not keys(german) - wanted, "run scripts.update_translations"
    assert not german.obsolete


def test_placeholders_and_plural_forms_match(german):
    assert german.plural_forms == "nplurals=2; plural=(n != 1);"
    assert not list(german.check())
    for message in filter(lambda message: message.id, german):
        english, translated = forms(message.id), forms(message.string)
        assert list(map(placeholders, translated)) == list(map(placeholders, english)), english
        assert [t.endswith("…") for t in translated] == [e.endswith("…") for e in english], english


def wordings_in(value):
    if isinstance(value, Wording):
        yield value
    elif isinstance(value, BaseModel):
        yield from wordings_in([getattr(value, name) for name in type(value).model_fields])
    elif hasattr(value, "values"):
        yield from wordings_in(list(value.values()))
    elif isinstance(value, list | tuple):
        for part in value:
            yield from wordings_in(part)


def english_only(tree):
    if isinstance(tree, dict):
        if "en" in tree and not tree.get("de"):
            yield tree["en"]
        tree = list(tree.values())
    for part in tree if isinstance(tree, list) else ():
        yield from english_only(part)


def test_every_wording_in_the_data_has_german():
    catalogues = [terrains(), *map(ruleset_for, builtin_ids())]
    # Abbreviations such as LP are the games' own, and German already.
    texts = [text for text in wordings_in(catalogues) if text and not text.en.isupper()]
    assert len(texts) > 500
    assert [text.en for text in texts if not text.de] == []
    files = [*resources.FOLDER.parent.glob("rulesets/**/*.yaml"), *EXAMPLES.glob("*.yaml")]
    assert [*english_only([parse_yaml(file.read_text("utf-8")) for file in files])] == []


def test_the_environment_chooses_german_with_german_numbers():
    command = [sys.executable, "-m", "desktop", "check", EXAMPLES / "feudal.roster.yaml"]
    environment = os.environ | {"LANGUAGE": "de", "PYTHONUTF8": "1"}
    out = subprocess.check_output(command, env=environment, encoding="utf-8")
    assert out.endswith(": gültig. 382 Modelle, 19.842 Punkte.\n")


def test_dice_are_shown_with_a_w_and_kept_with_a_d():
    speak("de")
    damage = Stat(kind="dice")
    assert damage.format("1d6+2") == "1W6+2"
    assert damage.fit("1W6+2") == "1d6+2"


def shape_of(tree):
    """Everything but the sentences."""
    if isinstance(tree, dict):
        return {key: shape_of(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return [shape_of(part) for part in tree]
    return str if isinstance(tree, str) else tree


def test_json_and_files_are_the_same_in_both_languages(heerbann, tmp_path):
    answers, files = [], []
    for language in ("en", "de"):
        speak(language)
        checked = heerbann("check", "--json", *example_files())
        odds = heerbann("odds", "--json", EXAMPLES / "elements.battle.yaml")
        answers.append(shape_of(checked.lines + odds.lines))
        filled = tmp_path / f"{language}.roster.yaml"
        heerbann("fill", EXAMPLES / "feudal.roster.yaml", "-o", filled)
        files.append(filled.read_bytes())
    assert answers[0] == answers[1]
    assert files[0] == files[1]


@pytest.mark.parametrize(
    ("arguments", "status", "expected"),
    [
        ("--help", 0, ["Aufruf: heerbann", "Optionen:", "Befehle:", "Diese Hilfe zeigen."]),
        ("generate -h", 0, ["[nötig]", "[Standard: 60]", "[Standard: 50%]"]),
        ("check", 2, ["Aufruf:", "Hilfe gibt „heerbann check -h“.", "Fehler: Das Argument"]),
        ("check --jsn x", 2, ["Unbekannte Option: --jsn (Möglich: --json)"]),
        ("check --json=1 x", 2, ["nimmt keinen Wert"]),
        ("export x", 2, ["Die Option '--output' / '-o' fehlt."]),
        ("export x -o", 2, ["Die Option '-o' braucht einen Wert."]),
        ("schemas a b", 2, ["Zu viele Argumente (b)"]),
        ("generate -o x --seed a", 2, ["Ungültiger Wert für '--seed': Das ist keine ganze Zahl."]),
        ("--", 2, ["Der Befehl fehlt."]),
        ("-- march", 2, ["Es gibt keinen Befehl 'march'."]),
    ],
)
def test_typer_speaks_german_too(heerbann, arguments, status, expected):
    speak("de")
    outcome = heerbann(*arguments.split())
    assert outcome.status == status
    for phrase in expected:
        assert phrase in (outcome.err if status else outcome.out)
