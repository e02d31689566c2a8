import os
import signal

import pytest
from playwright.sync_api import sync_playwright

# A shell starts a background job with Ctrl-C ignored, and its children inherit that. The tests
# that interrupt an endless search would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module")
def browser():
    """The Chromium that PLYWISE_BROWSER names."""
    if not (program := os.environ.get("PLYWISE_BROWSER")):
        pytest.skip("needs PLYWISE_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A tab that must end with nothing on its console, and with no request to another machine."""
    page, complaints = browser.new_page(viewport={"width": 1280, "height": 900}), []
    page.on("console", lambda it: complaints.append(it.text))
    page.on("pageerror", lambda it: complaints.append(it))
    page.on("request", lambda it: it.is_navigation_request() or complaints.append(it.url))
    yield page
    page.close()
    assert complaints == []
