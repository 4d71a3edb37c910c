"""Headless Firefox through Marionette. Playwright needs a patched build, or one newer than ESR."""

import shutil
from base64 import b64decode
from contextlib import contextmanager

import pytest

_TIMEOUT_SECONDS = 30
# Pages come from 127.0.0.1 or a file, so no host name needs resolving.
_OFFLINE_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def wait_until(self, expression):
        """Return the first truthy value of the JavaScript `expression`."""
        from marionette_driver import Wait

        wait = Wait(self.driver, timeout=_TIMEOUT_SECONDS)
        return wait.until(lambda _: self.evaluate(expression), message=expression)

    def wait_for_element(self, selector, text=""):
        return self.wait_until(
            f"[...document.querySelectorAll({selector!r})]"
            f".find(element => element.textContent.includes({text!r}))"
        )

    def click(self, selector, text=""):
        self.wait_for_element(selector, text).click()

    def type_keys(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def print_pdf(self):
        # The client has no method for this WebDriver command.
        return b64decode(self.driver._send_message("WebDriver:Print", {}, key="value"))


@contextmanager
def open_firefox(workspace):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not on PATH")
    marionette = pytest.importorskip("marionette_driver.marionette")
    driver = marionette.Marionette(
        app="fxdesktop",
        bin=program,
        port=0,
        headless=True,
        prefs=_OFFLINE_PREFERENCES,
        workspace=str(workspace),
        gecko_log=str(workspace / "gecko.log"),
    )
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()
