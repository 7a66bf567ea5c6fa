"""Small games in BattleScribe's format, and a server on this machine that offers them."""

import io
import threading
import zipfile
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from xml.sax.saxutils import quoteattr

_START = '<?xml version="1.0" encoding="UTF-8"?>\n<{0} xmlns="http://www.battlescribe.net/schema/{0}Schema"'


def system(id="tourney", name="Tourney", revision=1, inside=""):
    attributes = f'id={quoteattr(id)} name={quoteattr(name)} revision="{revision}"'
    return f"{_START.format('gameSystem')} {attributes}>{inside}</gameSystem>".encode()


def catalogue(name, game="tourney", revision=1, inside="", links=(), library=False):
    linked = "".join(f'<catalogueLink name="{to}" targetId="{to.lower()}"/>' for to in links)
    return (
        f"{_START.format('catalogue')} id={quoteattr(name.lower())} name={quoteattr(name)} "
        f'revision="{revision}" gameSystemId={quoteattr(game)} library="{str(library).lower()}">'
        f"{inside}<catalogueLinks>{linked}</catalogueLinks></catalogue>"
    ).encode()


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            # Without today's time, since the bytes may become part of a test's id.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return [folder / name for name in files]


TOURNEY = {
    "Tourney.gst": system(),
    "Knights.cat": catalogue("Knights", links=["Armoury"]),
    "Squires.cat": catalogue("Squires"),
    "Armoury.cat": catalogue("Armoury", library=True),
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.pages.get(self.path.partition("?")[0])
        with suppress(ConnectionError):
            if answer is None:
                self.send_error(404)
            elif callable(answer):
                answer(self)
            else:
                self.reply(answer, **{"Content-Length": len(answer)})

    def reply(self, body=b"", status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(monkeypatch):
    """`pages` holds bytes, or a function of the request, by path. `asked` lists the requests."""
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.pages, server.asked = {}, []
        server.address = f"http://127.0.0.1:{server.server_port}"
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
