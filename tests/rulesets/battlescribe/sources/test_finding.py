import json
from pathlib import Path

import pytest

from rulesets.battlescribe.sources import finding
from rulesets.battlescribe.sources.finding import looks_like_game_data, read_games
from rulesets.battlescribe.sources.game_data import MissingCatalogues
from rulesets.files.limits import InputLimit
from rulesets.problems import Refusal
from tests.game_files import TOURNEY, catalogue, system, written, zipped

SHARED_GAMES = Path(__file__).parents[5] / "shared" / "battlescribe" / "games"
CLUTTER = {"README.md": b"x", "package.json": b"{", ".git/a.cat": b"x", "__MACOSX/a.cat": b"x"}
ZIPPED_EACH = {f"{name}z": zipped({name: data}) for name, data in TOURNEY.items()}


def as_json(tag, name, **more):
    return json.dumps({tag: {**more, "id": name.lower(), "name": name, "revision": 1}}).encode()


SOURCES = {
    "loose": TOURNEY,
    "loose and zipped": ZIPPED_EACH,
    "capitals": {name.upper(): data for name, data in TOURNEY.items()},
    "GitHub": {"t.zip": zipped({f"t-main/{n}": data for n, data in (TOURNEY | CLUTTER).items()})},
    "repository": {"t.bsr": zipped(ZIPPED_EACH | {"index.xml": b"<dataIndex/>"})},
    "JSON": {
        "t.json": as_json("gameSystem", "Tourney"),
        "k.json": as_json("catalogue", "Knights", gameSystemId="tourney", readme="x" * 9000),
        "s.json": as_json("catalogue", "Squires", gameSystemId="tourney"),
        "a.json": as_json("catalogue", "Armoury", gameSystemId="tourney", library=True),
    },
}


@pytest.mark.parametrize("form", SOURCES)
def test_every_form_of_a_game_gives_the_same(form, tmp_path):
    paths = written(tmp_path, SOURCES[form])
    written(tmp_path, CLUTTER)
    assert all(map(looks_like_game_data, paths))
    for source in [paths] if len(paths) == 1 else [paths, [tmp_path]]:
        (game,) = read_games(*source)
        assert (game.id, game.name, game.revision) == ("tourney", "Tourney", 1)
        listed = [(file.name, file.library) for file in game.catalogues.values()]
        assert listed == [("Armoury", True), ("Knights", False), ("Squires", False)]
        assert game.catalogue_root("knights").get("name") == "Knights"


def test_other_files_do_not_look_like_a_game(tmp_path):
    others = {"m.json": b'{"type": "Feature"}', "m.zip": zipped({"map.xml": "<a/>"}), "a.txt": b""}
    assert not any(map(looks_like_game_data, [*written(tmp_path, others), tmp_path]))


def test_one_source_holds_two_games_and_the_newest_copy_counts(tmp_path):
    more = {"J.gst": system("joust", "Joust"), "H.cat": catalogue("Heralds", "joust")}
    written(tmp_path, TOURNEY | more | {"new/Squires.cat": catalogue("Squires", revision=10)})
    joust, tourney = read_games(tmp_path)
    assert list(joust.catalogues) == ["heralds"]
    assert tourney.catalogues["squires"].revision == 10


def test_a_catalogue_is_parsed_only_on_demand(tmp_path):
    written(tmp_path, TOURNEY | {"Squires.cat": catalogue("Squires")[:-5]})
    (game,) = read_games(tmp_path)
    assert game.catalogue_root("knights") is game.catalogue_root("knights") is not None
    with pytest.raises(Refusal, match=r"Squires\.cat.*damaged"):
        game.catalogue_root("squires")


def test_a_missing_catalogue_is_named_through_links_that_circle(tmp_path):
    armoury = catalogue("Armoury", links=["Knights", "Stables"], library=True)
    written(tmp_path, TOURNEY | {"Armoury.cat": armoury})
    (game,) = read_games(tmp_path)
    game.require_complete("squires")
    with pytest.raises(MissingCatalogues, match=r"“Knights” needs .*: Stables\."):
        game.require_complete("knights")


def test_the_size_of_a_game_counts_what_is_zipped_twice(tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "GAME_BYTES", InputLimit(50_000, "Over {limit}."))
    inner = {f"{n}.catz": zipped({"a.cat": catalogue(n, inside=" " * 30_000)}) for n in "AB"}
    with pytest.raises(Refusal, match="Over 50,000"):
        read_games(*written(tmp_path, {"t.bsr": zipped(TOURNEY | inner)}))


@pytest.mark.skipif(not SHARED_GAMES.is_dir(), reason="other people's games are not here")
def test_a_real_source_with_two_games():
    games = read_games(*SHARED_GAMES.glob("the-9th-age-*.zip"))
    assert [len(game.catalogues) for game in games] == [26, 15]
