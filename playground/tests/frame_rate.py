"""Prints how often the page shows a new picture while a corner or the camera keeps moving."""

from browser import Browser

MOVE = """
const [done, seconds, start] = [arguments[0], 4, performance.now()];
const shown = ["left", "right"].map((side) => {
  const pen = document.querySelector(`#${side}-picture`).getContext("2d");
  const [own, count] = [Object.getPrototypeOf(pen), {pictures: 0}];
  pen.drawImage = (...values) => (count.pictures++, own.drawImage.apply(pen, values));
  pen.putImageData = (band, ...at) => {
    count.pictures += band.height / 540;
    own.putImageData.call(pen, band, ...at);
  };
  return count;
});
let moves = 0;
(function move() {
  const [corner, yaw] = [".corner", "[name=yaw]"].map((each) => document.querySelector(each));
  if (corner.offsetParent) {
    const key = moves++ % 120 < 60 ? "ArrowLeft" : "ArrowRight";
    corner.dispatchEvent(new KeyboardEvent("keydown", {key}));
  } else {
    yaw.value = moves++ % 180;
    yaw.dispatchEvent(new Event("input", {bubbles: true}));
  }
  if (performance.now() - start < 1000 * seconds) requestAnimationFrame(move);
  else done([moves, ...shown.map((count) => count.pictures)].map((each) => each / seconds));
})();
"""


def report(browser, name):
    print(f"{name:16}", *(f"{rate:6.0f}" for rate in browser.execute_async_script(MOVE)))


with Browser() as browser:
    browser.start()
    print("In each second:   moves   left  right")
    for lesson in browser.lessons():
        browser.lesson(lesson)
        report(browser, lesson)
    browser.lesson("Anisotropy")
    browser.choose("right", filter="sharp")
    report(browser, "A sharp floor")
