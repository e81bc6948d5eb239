"""The page, opened from its file in headless Chromium. TEXQ_COMMAND is the native command."""

import json
import math
import os
import random
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

from browser import Browser
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select

SIDES = "left", "right"
FILTERS = "nearest", "bilinear", "bicubic", "trilinear", "anisotropic", "sharp"
ADDRESSES = "wrap", "clamp", "mirror", "mirror-once", "border"

# Counts what the workers are asked, and keeps the left one's last inspection.
EAVESDROP = """
window.heard = { workers: 0, inspections: 0 };
window.Worker = class extends Worker {
  constructor(address) {
    super(address);
    const isLeft = heard.workers++ === 0;
    this.addEventListener("message", ({ data: { result } }) => {
      if (isLeft && (result === null || result?.patches)) heard.inspection = result;
    });
  }
  postMessage(message) {
    heard.inspections += message.method === "inspect";
    super.postMessage(message);
  }
};
"""


def to_light(code):
    return code / 3294.6 if code <= 10 else ((code / 255 + 0.055) / 1.055) ** 2.4


def to_code(light):
    return 3294.6 * light if light <= 0.0031308 else 255 * (1.055 * light ** (1 / 2.4) - 0.055)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = cls.enterClassContext(Browser(cls.folder))
        cls.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": EAVESDROP})

    def setUp(self):
        self.browser.start()

    def tearDown(self):
        # An attempt to use the network would be among these.
        self.assertEqual(self.browser.get_log("browser"), [])

    def script(self, code, *values):
        return self.browser.execute_script(code, *values)

    def find(self, selector):
        return self.browser.find(selector)

    def open(self, path):
        self.find("[name=file]").send_keys(str(path))
        self.browser.settle()

    def noise(self, name, mode, size=(97, 61)):
        texels = random.Random(3).randbytes(size[0] * size[1] * len(mode))
        Image.frombytes(mode, size, texels).save(self.folder / name)
        return self.folder / name

    def point_at(self, x, y):
        ActionChains(self.browser, 0).move_to_element_with_offset(
            self.find("#surface"), x - 480, y - 270
        ).perform()
        self.browser.settle()
        return tuple(map(int, self.find("#left-settings dd").text.split(",")))

    def shown(self, side, x, y):
        read = "return [...arguments[0].getContext('2d').getImageData(...arguments[1], 1, 1).data]"
        return tuple(self.script(read, self.find(f"#{side}-picture"), [x, y]))

    def command(self, side="left"):
        return self.find(f"#{side}-result .command").text

    def texq(self, *words):
        return subprocess.check_output([os.environ["TEXQ_COMMAND"], *words, "-q"], cwd=self.folder)

    def check_commands(self):
        source = self.folder / self.command().split()[2]
        if not source.exists():
            self.find("#save").click()
            self.browser.wait_until(lambda: source.exists() and source.stat().st_size)
        for side in SIDES:
            self.texq(*self.command(side).split()[1:])
            (level,) = json.loads(self.texq("info", f"{side}.png", "--json"))["levels"]
            self.assertEqual(
                self.find(f"#{side}-result .hash").text, level["sha256"], self.command(side)
            )
        self.assertEqual(self.find("#problem").text, "")

    def test_the_corpus_has_its_committed_hashes(self):
        self.find("#check").click()
        self.browser.wait_until(
            lambda: "running" not in self.find("#verdict").text or self.find("#problem").text
        )
        verified = subprocess.check_output(
            [os.environ["TEXQ_COMMAND"], "verify", "--backend", "portable"], text=True
        )
        wanted = [line.split()[1:] for line in verified.splitlines() if line.startswith("portable")]
        self.assertEqual(
            [line.split() for line in self.find("#sections").text.splitlines()], wanted
        )
        self.assertEqual(
            self.find("#verdict").text, f"All {len(wanted)} hashes are the committed ones."
        )

    def test_each_lessons_commands_give_its_hashes(self):
        for name in self.browser.lessons():
            self.browser.lesson(name)
            self.check_commands()
        for side in SIDES:
            self.assertEqual(
                self.shown(side, 500, 300),
                (*Image.open(self.folder / f"{side}.png").getpixel((500, 300)), 255),
            )

    def test_so_does_every_setting_on_files_with_and_without_alpha(self):
        for path in self.noise("clear.png", "RGBA"), self.noise("photo.jpg", "RGB", (700, 333)):
            self.browser.lesson("Anisotropy")
            self.open(path)
            for is_panorama in False, True:
                for turn in range(0, len(FILTERS), 2):
                    for step, side in enumerate(SIDES, turn):
                        address = ADDRESSES[step % len(ADDRESSES)]
                        self.browser.choose(
                            side,
                            filter=FILTERS[step],
                            address=address,
                            maxAnisotropy=5,
                            lodBias=-0.75,
                        )
                    self.check_commands()
                self.assertEqual(self.find("#stretched").is_displayed(), is_panorama)
                self.find("[name=isPanorama]").click()

    def rebuilt(self):
        """The inspected pixel's red, from the taps that are drawn and the texels under them."""
        patches = self.script(
            "return heard.inspection.patches.map((it) => ({...it, texels: [...it.texels.data]}))"
        )
        light = total = 0
        for patch in patches:
            side, (left, top) = math.isqrt(len(patch["texels"]) // 4), patch["corner"]
            for tap in patch["taps"]:
                weight = tap.get("weight") or self.weight_of(tap, patch)
                light += weight * to_light(
                    patch["texels"][4 * ((tap["row"] - top) * side + tap["column"] - left)]
                )
                total += weight
        return to_code(light / total)

    def weight_of(self, tap, patch):
        ((x, y),) = patch["probes"]
        dx, dy = tap["column"] - x / 256, tap["row"] - y / 256
        if "ellipse" in patch:
            width, height, shear = (each / 256 for each in patch["ellipse"])
            q = ((dx - dy * shear) / width) ** 2 + (dy / height) ** 2
            return (1.5625 - q) * (5.125 - q) * (9 - q) ** 4
        if len(patch["taps"]) == 16:
            return math.prod(
                1.5 * t**3 - 2.5 * t**2 + 1 if t < 1 else -0.5 * t**3 + 2.5 * t**2 - 4 * t + 2
                for t in (abs(dx), abs(dy))
            )
        return math.prod(
            3 * math.sin(t) * math.sin(t / 3) / t**2 if t else 1
            for t in (math.pi * dx, math.pi * dy)
        )

    def test_the_taps_that_are_drawn_make_the_pixel(self):
        # Waves of middling brightness, which the sharp filter's bounds leave nearly alone.
        waves = bytes(
            int(128 + 40 * math.sin(x / 3.1) + 40 * math.sin(y / 2.3))
            for y in range(300)
            for x in range(600)
        )
        Image.frombytes("L", (600, 300), waves).save(self.folder / "waves.png")
        for lesson, pixels in (
            ("Anisotropy", ((30, 100), (552, 150), (900, 260), (471, 500))),
            ("Panorama", ((30, 100), (700, 400))),
        ):
            self.browser.lesson(lesson)
            self.open(self.folder / "waves.png")
            for turn, name in enumerate(FILTERS):
                self.browser.choose(
                    "left", filter=name, address=("wrap", "mirror", "clamp")[turn % 3]
                )
                for place in pixels:
                    red = self.shown("left", *self.point_at(*place))[0]
                    self.assertAlmostEqual(
                        self.rebuilt(),
                        red,
                        msg=(lesson, name, place),
                        delta=3 if name == "sharp" else 0.6,
                    )

    def test_a_pixel_has_its_coordinates_unless_it_is_beyond_the_horizon(self):
        x, y = self.point_at(400, 469)
        u, v = map(
            float,
            self.browser.find_elements("css selector", "#left-settings dd")[1].text.split(","),
        )
        self.assertAlmostEqual(u, (x - 100) / 760, delta=0.002)
        self.assertAlmostEqual(v, 1 - (470 - y) / 590, delta=0.002)
        self.point_at(400, 10)
        self.assertIn("beyond the horizon", self.find("#right-settings dl").text)

    def test_levels_are_coloured_and_the_hash_stays(self):
        Image.new("L", (512, 512), 255).save(self.folder / "white.png")
        self.open(self.folder / "white.png")
        before = self.find("#left-result .hash").text
        self.find("[name=showsLevels]").click()
        self.browser.settle()
        self.assertEqual(self.find("#left-result .hash").text, before)
        swatches = self.script(
            "return [...document.querySelectorAll('#legend li')].map((it) => it.style.borderColor)"
        )
        self.assertEqual(len(swatches), 10)
        for place, level in ((480, 530), 0), ((480, 42), 9):
            self.assertEqual(f"rgb{self.shown('left', *place)[:3]}", swatches[level])

    def test_corners_follow_the_pointer_and_the_keyboard_and_stay_convex(self):
        corner = self.find(".corner")
        ActionChains(self.browser, 0).drag_and_drop_by_offset(corner, -40, 25).perform()
        corner.send_keys(Keys.RIGHT, Keys.SHIFT, Keys.UP)
        self.browser.settle()
        self.assertIn("--corners 281,235,640,220,", self.command())
        corner.send_keys(Keys.SHIFT, Keys.RIGHT * 60)
        self.browser.settle()
        self.assertLess(int(self.command().split()[7].split(",")[0]), 640)
        self.check_commands()

    def test_a_panorama_follows_a_drag(self):
        self.browser.lesson("Panorama")
        ActionChains(self.browser, 0).drag_and_drop_by_offset(
            self.find("#surface"), -192, 96
        ).perform()
        self.find("[name=fov]").send_keys(Keys.LEFT)
        self.browser.settle()
        self.assertIn("--yaw 20 --pitch 5 --fov 99", self.command())
        self.check_commands()

    def test_moves_do_not_queue_up_behind_a_busy_worker(self):
        self.script(
            """heard.inspections = 0;
            for (let move = 0; move < 50; move++)
              arguments[0].dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}));""",
            self.find(".corner"),
        )
        self.browser.settle()
        self.assertIn("--corners 270,220,", self.command())
        self.assertEqual(self.script("return heard.inspections"), 2 * len(SIDES))

    def test_tab_reaches_every_control_and_arrows_choose_a_pixel(self):
        controls = "button, select, input, #surface"
        usable = [
            each
            for each in self.browser.find_elements("css selector", controls)
            if each.is_enabled() and each.size["width"]
        ]
        reached = []
        for _ in usable:
            ActionChains(self.browser).send_keys(Keys.TAB).perform()
            reached.append(self.browser.switch_to.active_element)
        self.assertEqual(reached, usable)
        self.assertTrue(all(each.accessible_name for each in usable))
        self.find("#surface").send_keys(Keys.LEFT, Keys.SHIFT, Keys.DOWN)
        self.browser.settle()
        self.assertEqual(self.find("#left-settings dd").text, "551, 160")

    def test_it_fits_a_narrow_screen(self):
        for width in 320, 700, 1440:
            self.browser.resize(width, 700)
            for lesson in "Mip levels", "Panorama":
                self.browser.lesson(lesson)
                spare = (
                    "const it = document.documentElement; return it.scrollWidth - it.clientWidth"
                )
                self.assertEqual(self.script(spare), 0, width)

    def test_a_file_that_cannot_be_used_is_named_and_the_last_picture_stays(self):
        def chunk(body):
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        header = b"IHDR" + struct.pack(">IIBBBBB", 16385, 1, 8, 0, 0, 0, 0)
        wide = b"\x89PNG\r\n\x1a\n" + b"".join(
            map(chunk, (header, b"IDAT" + zlib.compress(bytes(16386)), b"IEND"))
        )
        before = self.command()
        for name, contents, cause in (
            ("empty.png", b"", "it is empty"),
            ("<b>notes.exr", b"no picture", "cannot decode it"),
            ("cut.png", self.noise("whole.png", "RGB").read_bytes()[:9000], "cut short"),
            ("cut.jpg", self.noise("whole.jpg", "RGB").read_bytes()[:3000], "cut short"),
            ("wide.png", wide, "it is 16385x1"),
        ):
            (self.folder / name).write_bytes(contents)
            self.open(self.folder / name)
            self.assertRegex(self.find("#problem").text, f"^“{name}” cannot be used: .*{cause}")
            self.assertEqual(self.command(), before)

    def test_a_file_that_is_still_loading_stays_when_it_is_called_a_panorama(self):
        tick = "document.querySelector('[name=isPanorama]').click()"
        self.script(f"document.addEventListener('change', () => {tick}, {{once: true}})")
        self.open(self.noise("round.png", "RGB", (64, 32)))
        self.assertEqual(self.find("#picture-name").text, "round.png, 64x32")
        self.assertIn("reproject", self.command())

    def test_a_dropped_files_name_stays_text(self):
        name = "<img src=x onerror=alert(1)>; $(rm -r) '\".png"
        drop = """const dataTransfer = new DataTransfer();
            for (const name of arguments[1])
              dataTransfer.items.add(new File([Uint8Array.from(arguments[0])], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));"""
        contents = list(self.noise("small.png", "RGB", (5, 3)).read_bytes())
        self.script(drop, contents, ["one.png", "two.png"])
        self.assertIn("it was given 2", self.find("#problem").text)
        self.script(drop, contents, [name])
        self.browser.settle()
        self.assertEqual(self.find("#picture-name").text, f"{name}, 5x3")
        self.assertRegex(self.command(), r"^[\w ,.-]+$")
        self.check_commands()
        Select(self.find("[name=picture]")).select_by_visible_text("Flag")
        self.browser.settle()
        self.assertEqual(self.find("#picture-name").text, "Flag, 8x8")


if __name__ == "__main__":
    unittest.main()
