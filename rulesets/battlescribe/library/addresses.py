"""Turns the address that a user gives into that of a zip. Nothing here uses the network."""

import re
from urllib.parse import quote, urlsplit, urlunsplit

from rulesets.language import _
from rulesets.problems import Refusal

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_GITHUB = re.compile(
    r"(?:(?:https?|git|ssh)://)?(?:git@|www\.)?github\.com[/:]"
    r"(?P<repository>[\w-]+/[\w.-]+?)(?:\.git)?(?:/(?P<rest>[^?#]*))?(?:[?#].*)?",
    re.IGNORECASE | re.ASCII,
)
_GITHUB_ZIP = re.compile(r"(archive|releases|raw|blob)/.+\.(zip|bsr|gstz|catz)", re.IGNORECASE)
_GITHUB_VERSION = re.compile(r"(?:tree|commits?|releases/tag)/(.+)|blob/([^/]+)/.+")
_ALLOWED_IN_ADDRESSES = "%/:=&?~+!$,;'@()*[]"


def is_address(text: str) -> bool:
    """Whether the text is meant as an address, and not as a path."""
    return bool(_SCHEME.match(text.strip()) or _GITHUB.fullmatch(text.strip()))


def zip_address(text: str) -> str:
    """The zip of a GitHub repository, branch, tag or commit. Other addresses name it themselves."""
    text = text.strip().strip("<>\"'")
    if github := _GITHUB.fullmatch(text):
        text = f"https://github.com/{github['repository']}/{_github_zip(github['rest'] or '')}"
    wrong = Refusal(_("Give the address of a GitHub repository or a zip, starting with https://."))
    try:
        parts = urlsplit(text)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise wrong
        path, query = (quote(part, _ALLOWED_IN_ADDRESSES) for part in (parts.path, parts.query))
    except ValueError as error:
        raise wrong from error
    if parts.username is not None:
        raise Refusal(_("An address cannot hold a password. Download the zip, and add that."))
    return urlunsplit((parts.scheme, parts.netloc, path, query, ""))


def _github_zip(page: str) -> str:
    page = page.strip("/")
    if _GITHUB_ZIP.fullmatch(page):
        return re.sub(r"^blob/", "raw/", page)
    if page.startswith("archive/"):
        return page.removesuffix(".tar.gz") + ".zip"
    version = _GITHUB_VERSION.fullmatch(page)
    return f"archive/{(version[1] or version[2]) if version else 'HEAD'}.zip"


def shown_address(address: str) -> str:
    """The address without its query, which may hold a key."""
    return re.split(r"[?#]", address.strip())[0]
