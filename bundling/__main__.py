"""Builds Heerbann for this system into dist/. Name steps in order to run only those."""

import argparse
import subprocess
import sys

from bundling import linux, macos, windows
from bundling.project import DIST, FOLDER, HERE, ROOT, WORK
from bundling.trial import try_bundle

MOST_MEGABYTES = 150


def freeze() -> None:
    folders = ["--workpath", str(WORK), "--distpath", str(FOLDER.parent)]
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", *folders]
    subprocess.run([*command, HERE / "heerbann.spec"], check=True, cwd=ROOT)
    if sys.platform == "linux":
        linux.slim_libraries()


def pack() -> None:
    DIST.mkdir(exist_ok=True)
    if (FOLDER / "heerbann.exe").exists():
        download = windows.pack()
    else:
        download = macos.pack() if sys.platform == "darwin" else linux.pack()
    megabytes = download.stat().st_size / 1e6
    print(f"{download}: {megabytes:.0f} MB")
    if megabytes >= MOST_MEGABYTES:
        raise SystemExit(f"A download must stay under {MOST_MEGABYTES} MB.")


def main() -> None:
    steps = {"freeze": freeze, "try": try_bundle, "pack": pack}
    parser = argparse.ArgumentParser("dev.py bundle", description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=", ".join(steps))
    wanted = parser.parse_args().steps or list(steps)
    if unknown := set(wanted) - set(steps):
        parser.error(f"No step {', '.join(unknown)}. There are: {', '.join(steps)}.")
    for step in wanted:
        try:
            steps[step]()
        except subprocess.CalledProcessError:
            raise SystemExit(f"The step “{step}” failed; the cause is above.") from None


if __name__ == "__main__":
    main()
