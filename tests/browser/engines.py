"""Firefox and WebKit, which Playwright can drive only in its own builds. Both are driven through the same few calls."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.servers import eventually, free_port, listens

_FIREFOX_PREFERENCES = {
    "network.proxy.type": 0,
    "network.dns.forceResolve": '"127.0.0.1"',
    "network.captive-portal-service.enabled": "false",
    "network.connectivity-service.enabled": "false",
}


@contextmanager
def _running(command, port):
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **output) as process:
        try:
            eventually(lambda: listens(port), seconds=60)
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)


class Engine:
    def __init__(self, driver, open_address):
        self.open = open_address
        self._driver = driver

    def run(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def find(self, selector):
        return self._driver.find_element("css selector", selector)


@contextmanager
def firefox(profile):
    program = shutil.which(os.environ.get("FIREFOX", "firefox-esr"))
    if not program:
        pytest.skip("Firefox is missing. Get it with: apt-get install firefox-esr, or set FIREFOX to its path")
    from marionette_driver.marionette import Marionette

    port = free_port()
    preferences = _FIREFOX_PREFERENCES | {"marionette.port": port}
    (profile / "user.js").write_text("".join(f'user_pref("{name}", {value});\n' for name, value in preferences.items()))
    with _running([program, "--headless", "--marionette", "--no-remote", "--profile", profile], port):
        driver = Marionette("127.0.0.1", port=port)
        driver.start_session()
        driver.set_window_rect(width=450, height=900)
        yield Engine(driver, driver.navigate)
        driver.delete_session()


@contextmanager
def webkit(_profile):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("WebKit is missing. Get it with: apt-get install webkit2gtk-driver xvfb xauth")
    from selenium.webdriver import Remote, WebKitGTKOptions

    options = WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    port = free_port()
    with _running(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], port):
        driver = Remote(f"http://127.0.0.1:{port}", options=options)
        driver.set_window_size(450, 900)
        yield Engine(driver, driver.get)
        driver.quit()
