"""Headless Chromium, with the page's helpers that the tests and the timing share."""

from pathlib import Path

from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait

PAGE = Path(__file__).parents[2] / "build/playground/index.html"


class Browser(webdriver.Chrome):
    def __init__(self, downloads="."):
        options = webdriver.ChromeOptions()
        # Chromium's sandbox refuses to run as root.
        for flag in "--headless=new", "--no-sandbox":
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        super().__init__(options, webdriver.ChromeService("/usr/bin/chromedriver"))

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def find(self, selector):
        return self.find_element("css selector", selector)

    def wait_until(self, holds):
        WebDriverWait(self, 600, 0.02).until(lambda _: holds())

    def settle(self):
        self.wait_until(lambda: not self.find_elements("css selector", "[aria-busy=true]"))

    def start(self):
        self.resize(1480, 1000)
        self.get(PAGE.as_uri())
        self.settle()

    def lessons(self):
        return [each.text for each in self.find_elements("css selector", "nav button")]

    def lesson(self, name):
        self.find_element("xpath", f"//button[.='{name}']").click()
        self.settle()

    def choose(self, side, **values):
        for name, value in values.items():
            field = self.find(f"#{side}-settings [name={name}]")
            change = "dispatchEvent(new Event('input', {bubbles: true}))"
            self.execute_script(
                f"arguments[0].value = arguments[1]; arguments[0].{change}", field, value
            )
        self.settle()
