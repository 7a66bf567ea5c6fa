"""Opens web pages in a real browser. The fixture `browser` hands one out."""

import html
import json
import os
import re
import subprocess

PHONE = 390
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1000,700 --hide-scrollbars --dump-dom"
)
#: Finds what reaches past the right edge, or scrolls or is cut off within the page.
_MEASURE = """<script>onload = () => {
const faults = [];
for (const frame of document.querySelectorAll("iframe")) for (const width of WIDTHS) {
  frame.style.width = `${width}px`;
  const page = frame.contentDocument;
  const isClipped = (each) => each.scrollWidth > each.clientWidth + 1
    && frame.contentWindow.getComputedStyle(each).overflowX !== "visible";
  const wide = [...page.body.querySelectorAll("*")].find((each) => !each.ownerSVGElement
    && (each.getBoundingClientRect().right > width + 1 || isClipped(each)));
  const fault = !page.body.innerText ? "empty" : wide ? wide.innerText.slice(0, 60)
    : page.documentElement.scrollWidth > width ? "the page" : null;
  if (fault !== null) faults.push([frame.name, width, fault]);
}
document.title = JSON.stringify(faults);
}</script>"""


class Browser:
    def __init__(self, program, folder):
        self._program, self._folder = program, folder

    def visit(self, page):
        """Opens the page, and returns the JSON that its script leaves in the title."""
        file = self._folder / "page.html"
        file.write_text(page, "utf-8")
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        profile = f"--user-data-dir={self._folder / 'profile'}"
        command = [self._program, *_FLAGS.split(), *as_root, profile, file.as_uri()]
        shown = subprocess.run(command, capture_output=True, check=True, timeout=100).stdout
        return json.loads(html.unescape(re.search("<title>(.*?)</title>", shown.decode())[1]))

    def too_wide(self, pages, widths=(PHONE,)):
        """`[name, width, culprit]` for each of the named pages that must be scrolled sideways."""
        frames = "".join(
            f'<iframe name="{html.escape(name)}" srcdoc="{html.escape(page)}"></iframe>'
            for name, page in pages.items()
        )
        script = _MEASURE.replace("WIDTHS", json.dumps(list(widths)))
        return self.visit(f'<!DOCTYPE html><meta charset="utf-8"><title></title>{frames}{script}')
