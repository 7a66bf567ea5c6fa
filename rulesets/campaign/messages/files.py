"""Reading a message from a text file or a saved e-mail."""

from pathlib import Path

from rulesets.files.errors import concerning
from rulesets.files.limits import MESSAGE_BYTES
from rulesets.files.text import read_bytes, read_text
from rulesets.language import _
from rulesets.problems import Refusal

ENDINGS = (".txt", ".eml")


def read_message_file(path: Path) -> str:
    if path.suffix.lower() != ".eml":
        return read_text(path, MESSAGE_BYTES)
    from email import message_from_bytes, policy

    with concerning(path):
        mail = message_from_bytes(read_bytes(path, MESSAGE_BYTES), policy=policy.default)
        body = mail.get_body(("plain",))
        try:
            return str(body.get_content()) if body else ""
        except LookupError as error:
            raise Refusal(_("This e-mail cannot be read. Copy its text instead.")) from error
