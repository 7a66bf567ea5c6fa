import errno
import os
import threading

import pytest

from desktop.battlescribe.games.user_games import user_games
from desktop.preferences import data_folder
from rulesets.battlescribe.library import adding, download, stored_game
from rulesets.files.limits import InputLimit
from rulesets.progress import Cancelled
from tests.game_files import TOURNEY, catalogue, serving, system, written, zipped

NEWER = {
    "Tourney.gst": system(revision=2),
    "Squires.cat": catalogue("Squires", inside="<rules/>"),
    "Heralds.cat": catalogue("Heralds"),
}


@pytest.fixture
def server(monkeypatch):
    with serving(monkeypatch) as running:
        running.pages["/t.zip"] = zipped(TOURNEY)
        yield running


@pytest.fixture
def add(heerbann, tmp_path):
    return lambda files: heerbann("games", "add", *written(tmp_path, files))


def listed(heerbann, key):
    return [game[key] for game in heerbann("games", "list", "--json").lines]


def on_disk():
    return {path: path.read_bytes() for path in data_folder().rglob("*") if path.is_file()}


def test_add_list_and_remove(heerbann, add, tmp_path):
    assert "no game yet" in heerbann("games", "list").out
    assert add({"t.zip": zipped(TOURNEY)}).out == "Added Tourney, with 2 catalogues.\n"
    (tmp_path / "t.zip").unlink()
    assert heerbann("games", "list", "--json").lines == [
        {
            "id": "tourney",
            "name": "Tourney",
            "revision": 1,
            "catalogues": ["Knights", "Squires"],
            "missing": {},
            "unsupported": {},
            "address": None,
        }
    ]
    assert user_games().open("tourney").catalogue_root("armoury").get("name") == "Armoury"
    wrong = heerbann("games", "remove", "tourny")
    assert (wrong.status, "Did you mean" in wrong.err) == (2, True)
    assert heerbann("games", "remove", "tourney").status == 0
    assert (on_disk(), user_games().open("tourney")) == ({}, None)


def test_the_example_is_there_without_being_added(heerbann, add):
    assert user_games().open("saltmarch").name == "Saltmarch"
    assert heerbann("games", "remove", "saltmarch").status == 2
    add({"Pirates.cat": catalogue("Pirates", "saltmarch")})
    assert listed(heerbann, "catalogues") == [["Fen Clans", "Harbour League", "Pirates"]]
    assert len(user_games().games()) == 1
    heerbann("games", "remove", "saltmarch")
    assert "pirates" not in user_games().open("saltmarch").catalogues


def test_loose_files_join_their_game_and_mend_what_was_missing(heerbann, add):
    assert "needs its game system" in add({"k.cat": TOURNEY["Knights.cat"]}).err
    added = add({"t.gst": system(), "k.cat": TOURNEY["Knights.cat"], "x.cat": catalogue("X", "y")})
    assert "“Armoury” is missing. It is needed by: Knights." in added.out
    assert "Left out, since their game system is not there: X." in added.out
    assert listed(heerbann, "missing") == [{"Knights": ["Armoury"]}]
    assert "New: Armoury." in add({"a.cat": TOURNEY["Armoury.cat"]}).out
    add({"t.gst": system(revision=2)})
    assert (listed(heerbann, "missing"), listed(heerbann, "catalogues")) == ([{}], [["Knights"]])


@pytest.mark.parametrize("identifier", ["../../x", "CON", "a/b\\c:*", "x" * 999, "TOURNEY"])
def test_any_id_is_safe(identifier, heerbann, add):
    add({"t.gst": system(), "o.gst": system(identifier, "Other")})
    assert listed(heerbann, "id") == [identifier, "tourney"]
    assert [path.parent for path in on_disk()] == [data_folder() / "games"] * 2
    heerbann("games", "remove", identifier)
    assert listed(heerbann, "id") == ["tourney"]


CIRCLE = (
    '<sharedSelectionEntryGroups><selectionEntryGroup id="g" name="Gear"><entryLinks>'
    '<entryLink targetId="g"/></entryLinks></selectionEntryGroup></sharedSelectionEntryGroups>'
)
BAD = {
    "damaged": zipped(NEWER)[:-40],
    "Z.cat, line 2": zipped(NEWER | {"Z.cat": catalogue("Z")[:-3]}),
    "leads outside": zipped(NEWER | {"../z.txt": b""}),
    "circle: Gear → Gear": zipped(NEWER | {"Z.cat": catalogue("Z", inside=CIRCLE)}),
    "entities": zipped(NEWER | {"Z.cat": b'<!DOCTYPE catalogue [<!ENTITY a "b">]><catalogue/>'}),
    "has no id": zipped(NEWER | {"Z.cat": b"<catalogue/>"}),
    "holds no game system": zipped({"README.md": b""}),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_data_gets_one_message_and_changes_nothing(cause, heerbann, add, server):
    heerbann("games", "add", f"{server.address}/t.zip")
    before = on_disk()
    server.pages["/t.zip"] = BAD[cause]
    for outcome in (add({"bad.zip": BAD[cause]}), heerbann("games", "update", "tourney")):
        assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
        assert cause in outcome.err
    assert on_disk() == before


def test_an_update_replaces_the_download_and_keeps_what_the_user_added(heerbann, add, server):
    server.pages["/moved"] = lambda request: request.reply(status=302, Location="/t.zip")
    heerbann("games", "add", f"{server.address}/moved?key=secret")
    add({"Ours.cat": catalogue("Ours")})
    assert listed(heerbann, "address") == [f"{server.address}/moved"]
    assert server.asked == ["/moved?key=secret", "/t.zip"]
    assert heerbann("games", "update", "Tourney").out == "Tourney is up to date.\n"
    in_use = user_games().open("tourney")
    server.pages["/t.zip"] = zipped(NEWER | {"Joust.gst": system("joust", "Joust")})
    assert heerbann("games", "update", "tourney").out.split("\n  - ") == [
        "Updated Tourney.",
        "New: Heralds.",
        "Changed: Tourney, Squires.",
        "Gone: Armoury, Knights.\n",
    ]
    assert listed(heerbann, "catalogues") == [["Heralds", "Ours", "Squires"]]
    assert in_use.catalogue_root("knights").get("name") == "Knights"
    assert user_games().open("tourney").revision == 2


FAILURES = {
    "nothing at this address": None,
    "status 500": lambda request: request.reply(status=500),
    "not the address of a zip": b"<html>",
    "broke off": lambda request: request.reply(b"PK..", **{"Content-Length": 99}),
    "Over 9,999": lambda request: request.reply(b"PK" + bytes(20_000)),
    "Over 9,999.": lambda request: request.reply(b"PK", **{"Content-Length": 10_000}),
    "status 302": lambda request: request.reply(status=302, Location="/t.zip"),
    "not safe": lambda request: request.reply(
        status=302, Location=request.server.address.replace("http", "ftp")
    ),
    "no longer holds Tourney": zipped({"j.gst": system("joust")}),
}


@pytest.mark.parametrize("cause", FAILURES)
def test_a_failed_download_leaves_the_game_whole(cause, heerbann, server, monkeypatch):
    monkeypatch.setattr(download, "DOWNLOAD_BYTES", InputLimit(9_999, "Over {limit}."))
    heerbann("games", "add", f"{server.address}/t.zip?key=secret")
    before = on_disk()
    server.pages["/t.zip"] = FAILURES[cause]
    outcome = heerbann("games", "update", "tourney")
    assert (outcome.status, on_disk()) == (2, before)
    assert cause in outcome.err
    assert "secret" not in outcome.err


def test_a_silent_server_is_given_up(heerbann, server, monkeypatch):
    monkeypatch.setattr(download, "SILENT_SECONDS", 0.05)
    given_up = threading.Event()
    server.pages["/t.zip"] = lambda request: given_up.wait()
    outcome = heerbann("games", "add", f"{server.address}/t.zip")
    given_up.set()
    assert "does not answer" in outcome.err


def test_a_download_reports_progress_and_can_be_cancelled(server):
    address, seen = f"{server.address}/t.zip", []
    adding.from_address(user_games(), address, seen.append)
    assert seen == sorted(seen)
    assert 0 == seen[0] < 0.9 < seen[-1] <= 1

    def cancel(done):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        adding.from_address(user_games(), address, cancel)
    assert on_disk() == {}


def test_a_full_disk_leaves_the_old_game(add, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "full")

    add(TOURNEY)
    before = on_disk()
    monkeypatch.setattr(os, "fsync", fail)
    assert "The disk is full" in add(NEWER).err
    assert on_disk() == before


def test_a_damaged_stored_game_can_be_added_again_or_removed(heerbann, add):
    add(TOURNEY)
    (path,) = on_disk()
    path.write_bytes(b"PK")
    assert listed(heerbann, "error") == ["The file is damaged or incomplete."]
    add(TOURNEY)
    assert listed(heerbann, "name") == ["Tourney"]
    path.write_bytes(zipped({"index.json": "[]"}))
    heerbann("games", "remove", *listed(heerbann, "id"))
    assert on_disk() == {}


def test_a_new_version_of_the_program_looks_at_the_data_again(heerbann, server, monkeypatch):
    heerbann("games", "add", f"{server.address}/t.zip")
    before, (path,) = heerbann("games", "list").out, on_disk()
    monkeypatch.setattr(stored_game, "_program_version", lambda: "99")
    assert not stored_game.read_summary(path)[1]
    assert heerbann("games", "list").out == before
    assert stored_game.read_summary(path)[1]
