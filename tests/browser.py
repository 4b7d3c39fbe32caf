"""Headless Chromium for the tests of pages. Import both fixtures: `chromium` and `visit`."""

import os
import shutil
from dataclasses import dataclass, field
from typing import Any

import pytest


@dataclass
class Visit:
    """An open page, and what it has done that a self-contained page must not."""

    page: Any
    errors: list = field(default_factory=list)  # on the console, uncaught, or in a dialog
    requests: list = field(default_factory=list)  # for anything but the page itself


def _missing(what):
    assert not os.environ.get("CI"), f"CI must have {what}"
    pytest.skip(f"{what} is not installed")


@pytest.fixture(scope="module")
def chromium():
    """One to a module, since Playwright's event loop would trouble later tests that use asyncio."""
    if not (program := shutil.which("chromium")):
        _missing("chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _missing("Playwright")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """`visit(path, width=390, javascript=False)` opens a file, offline, and gives a `Visit`."""
    contexts = []

    def open_page(path, width=1100, javascript=True):
        viewport = {"width": width, "height": 900}
        context = chromium.new_context(
            viewport=viewport, java_script_enabled=javascript, offline=True
        )
        contexts.append(context)
        seen, url = Visit(context.new_page()), path.resolve().as_uri()

        def on_console(message):
            if message.type in ("error", "warning"):
                seen.errors.append(message.text)

        def on_dialog(dialog):
            seen.errors.append(f"a dialog: {dialog.message}")
            dialog.dismiss()

        def on_request(request):
            if request.url != url and not request.url.startswith("data:"):
                seen.requests.append(request.url)

        seen.page.on("console", on_console)
        seen.page.on("dialog", on_dialog)
        seen.page.on("pageerror", lambda error: seen.errors.append(str(error)))
        seen.page.on("request", on_request)
        seen.page.goto(url)
        return seen

    yield open_page
    for context in contexts:
        context.close()
