"""Real Chromium, for the explorer's pages. Mark its tests `xdist_group("browser")`, so that one does for all."""

import shutil
from contextlib import contextmanager

from tests.harness import unavailable

WIDE = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 740}
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]


@contextmanager
def launched():
    from playwright.sync_api import expect, sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        unavailable("the explorer's tests need chromium on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)


@contextmanager
def visiting(chromium, server, **options):
    """A tab on a server from `Whel.serving()`. A script error, a breach of the page's policy or a dialog fails."""
    faults = []
    with chromium.new_context(**{"base_url": str(server.base_url), "viewport": WIDE} | options) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        yield page
    assert not faults


def overflows(page):
    """Whether the page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
