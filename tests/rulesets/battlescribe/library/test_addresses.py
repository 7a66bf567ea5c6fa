import pytest

from rulesets.battlescribe.library.addresses import is_address, zip_address
from rulesets.problems import Refusal

REPOSITORY = "https://github.com/Club/our.game"


@pytest.mark.parametrize(
    ("typed", "archive"),
    [
        (REPOSITORY, "archive/HEAD.zip"),
        (f" {REPOSITORY}/ \n", "archive/HEAD.zip"),
        (f"{REPOSITORY}.git", "archive/HEAD.zip"),
        (f"{REPOSITORY}?tab=readme-ov-file#top", "archive/HEAD.zip"),
        ("github.com/Club/our.game", "archive/HEAD.zip"),
        ("HTTP://www.GitHub.com/Club/our.game/releases", "archive/HEAD.zip"),
        ("git@github.com:Club/our.game.git", "archive/HEAD.zip"),
        (f"{REPOSITORY}/releases/latest/download/index.bsi", "archive/HEAD.zip"),
        (f"{REPOSITORY}/tree/main", "archive/main.zip"),
        (f"{REPOSITORY}/tree/fix/größe", "archive/fix/gr%C3%B6%C3%9Fe.zip"),
        (f"{REPOSITORY}/blob/next/Our%20Game.gst", "archive/next.zip"),
        (f"{REPOSITORY}/commit/801555b", "archive/801555b.zip"),
        (f"{REPOSITORY}/releases/tag/v1.2", "archive/v1.2.zip"),
        (f"{REPOSITORY}/archive/refs/heads/main.zip", "archive/refs/heads/main.zip"),
        (f"{REPOSITORY}/archive/refs/tags/v1.tar.gz", "archive/refs/tags/v1.zip"),
        (f"{REPOSITORY}/releases/download/v1/a.bsr", "releases/download/v1/a.bsr"),
        (f"{REPOSITORY}/blob/main/a b.zip", "raw/main/a%20b.zip"),
    ],
)
def test_a_github_address_leads_to_its_zip(typed, archive):
    assert is_address(typed)
    assert zip_address(typed) == f"{REPOSITORY}/{archive}"


def test_another_address_stays():
    assert zip_address("https://club.example/a%20b.zip?k=1") == "https://club.example/a%20b.zip?k=1"


@pytest.mark.parametrize("path", ["games/ours", "C:\\games\\ours.zip", "C://games", "ours.gst"])
def test_a_path_is_no_address(path):
    assert not is_address(path)


@pytest.mark.parametrize(
    "typed",
    ["", "ours", "file:///a.zip", "ftp://a.example/a", "https://", "https://[", "http://a:b/"],
)
def test_what_is_not_on_the_web_is_refused(typed):
    with pytest.raises(Refusal, match="starting with https"):
        zip_address(typed)


def test_a_password_is_neither_used_nor_shown():
    with pytest.raises(Refusal, match=r"^An address cannot hold a password\. Download the zip"):
        zip_address("https://me:secret@club.example/a.zip")
