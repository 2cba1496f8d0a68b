"""Finds the browser for the page's tests. Run as a script, it says so if there is none."""

import shutil

NAMES = "chromium", "chromium-browser"
MISSING = "No chromium on PATH, so the report's tests in a browser are skipped."
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


if __name__ == "__main__" and not find_chromium():
    print(MISSING)
