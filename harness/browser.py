"""Headless Chromium and Firefox, and a record of what their pages complain of and ask for."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Route, sync_playwright

# With these, and no name resolving but loopback's, Chromium sends nothing of its own.
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
# Playwright's profile already turns off updates, telemetry and safe browsing. These turn off the rest.
_QUIET_FIREFOX: dict[str, str | float | bool] = {
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,  # no DNS over HTTPS
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "ui.prefersReducedMotion": 1,  # which BiDi cannot set
}


def find_firefox() -> str | None:
    """Named by FIREFOX, or on PATH."""
    return shutil.which(os.environ.get("FIREFOX", "firefox-esr")) or shutil.which("firefox")


def find_chromium() -> str | None:
    """Named by CHROMIUM, or on PATH, or Playwright's own. The headless shell opens a page with half the CPU time."""
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
    return own if Path(own).exists() else None


@contextmanager
def open_browser(executable: str) -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=executable, args=_QUIET) as browser,
    ):
        yield browser


@contextmanager
def open_firefox(executable: str) -> Iterator[Browser]:
    """A stock Firefox, driven over WebDriver BiDi. It aborts rather than connect to another host."""
    with (
        sync_playwright() as playwright,
        playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=executable,
            firefox_user_prefs=_QUIET_FIREFOX,
            env={**os.environ, "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
        ) as browser,
    ):
        yield browser


class Visit:
    """A new profile on one service. A request for anywhere else is recorded as a complaint, and not sent."""

    def __init__(self, browser: Browser, url: str, **options: Any) -> None:
        self.complaints: list[str] = []
        # With no GPU, a pulsing status would keep the CPU drawing for as long as a job runs.
        if browser.browser_type.name == "chromium":
            options["reduced_motion"] = "reduce"
        self.context = browser.new_context(base_url=url, **options)
        self.context.set_default_timeout(60_000)
        # Playwright matches a pattern itself. A function would be called here for each of a page's many files.
        self.context.route(re.compile(f"^(?!(blob:)?{re.escape(url)}/)"), self._refuse)
        self.context.on("console", lambda said: self.complaints.append(said.text) if said.type == "error" else None)
        self.context.on("weberror", lambda raised: self.complaints.append(str(raised.error.stack)))
        self.page: Page = self.context.new_page()

    def _refuse(self, route: Route) -> None:
        self.complaints.append(f"An outside request: {route.request.url}")
        route.abort()
