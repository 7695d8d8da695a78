"""The page in a real Chromium, on a phone's screen and a laptop's."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.bot.display.replay.pages import ODD_NAMES, ODD_TITLE, odd_page
from tests.thoroughness import THOROUGH

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM and not THOROUGH, reason="no chromium on PATH")
GUNNER, _, FAR = ODD_NAMES
GUNNER_AT = "page.tableau.pieces.find((one) => one.id[0] === 'R').at"
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "CI needs a chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    file = tmp_path_factory.mktemp("replay") / "battle.html"
    file.write_bytes(odd_page())
    return file.as_uri()


@pytest.fixture
def visit(browser, address):
    """Opens the page. It must fetch nothing and log nothing."""
    pages, requests, complaints = [], [], []

    def open_page(width, **options):
        page = browser.new_page(viewport={"width": width, "height": 780}, offline=True, **options)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not complaints and [url for url in requests if not url.startswith((address, "data:"))] == []


def press(page, selector):
    """Without Playwright's wait for the control to stand still, which would be most of the test's time."""
    page.locator(selector).click(force=True)


def drawn(page, expression):
    return page.evaluate(f"{TWO_FRAMES}.then(() => {expression})")


def fits(page):
    return page.evaluate("[document.documentElement, byId('pages')].every((one) => one.scrollWidth <= one.clientWidth)")


def on_the_map(page, pixel):
    box = page.locator("#map").bounding_box()
    return box["x"] + pixel[0], box["y"] + pixel[1]


def check_timeline(page):
    moment = page.locator("#moment")
    expect(moment).to_have_text("Deployment")
    press(page, "#forward")
    expect(moment).to_have_text("Turn 1, first half")
    page.keyboard.press("End")
    expect(page.locator("#story")).to_contain_text("wins")
    expect(page.locator("#verdict")).to_be_visible()
    press(page, "#back")
    page.keyboard.press("ArrowLeft")
    expect(moment).to_have_text("Turn 1, second half")
    page.locator("#timeline").fill("1")
    expect(moment).to_have_text("Turn 1, first half")


def check_tabs(page):
    told = {"orders": "turns 2 to port", "dice": "rolls", "score": "dice scored", "key": "fire that hit", "ships": FAR}
    for tab, text in told.items():
        press(page, f"[data-tab={tab}]")
        expect(page.locator(f"#{tab}")).to_contain_text(text)
        assert fits(page)
    press(page, "#viewpoints button:has-text('Red')")
    expect(page.locator("#roster")).not_to_contain_text(FAR)


def check_tapping(page):
    page.evaluate("scrollTo(0, 0)")
    pixel = drawn(page, f"page.camera.pixel({GUNNER_AT})")
    page.mouse.click(*on_the_map(page, pixel))
    expect(page.locator("#card")).to_contain_text(GUNNER)
    assert "class-3 beam" in page.locator("#card canvas").get_attribute("aria-label") and fits(page)
    expect(page.locator("#map")).to_be_in_viewport(ratio=0.99)


def check_link(page):
    press(page, "#link")
    link, card = page.locator("#shared input").input_value(), page.locator("#card").text_content()
    assert link == page.url and "#at=1&view=red&tab=ships&ship=R" in link
    page.reload()
    expect(page.locator("#card")).to_have_text(card)
    expect(page.locator("#viewpoints [aria-pressed=true]")).to_contain_text("Red")
    press(page, "#close")
    expect(page.locator("#story")).to_be_visible()
    page.evaluate("location.hash = 'at=99&view=nobody&tab=__proto__'")
    expect(page.locator("#moment")).to_have_text("Turn 2, second half")


@pytest.mark.parametrize("width", [390, 1280])
def test_each_control_does_its_job(visit, width):
    page = visit(width, reduced_motion="reduce")
    assert page.title().startswith(ODD_TITLE)
    check_timeline(page)
    check_tabs(page)
    check_tapping(page)
    check_link(page)


def test_it_plays_smoothly_and_the_camera_can_be_moved(visit):
    page = visit(390, has_touch=True)
    page.locator("#start").tap()
    assert drawn(page, "page.playhead.time") > 0
    page.keyboard.press("Space")
    paused, picture = drawn(page, "[page.playhead.time, byId('map').toDataURL()]")
    assert drawn(page, "page.playhead.time") == paused
    flight = []
    for time in ("0", "0.2", "1", "1.9"):
        page.locator("#timeline").fill(time)
        flight.append(page.evaluate(f"{GUNNER_AT}[0]"))
    assert flight == sorted(set(flight))
    assert drawn(page, "byId('map').toDataURL()") != picture

    def camera():
        return drawn(page, "[page.camera.scale, page.camera.centre[0]]")

    scale, centre = following = camera()
    x, y = on_the_map(page, (195, 120))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 50, y)
    page.mouse.up()
    assert camera() == pytest.approx([scale, centre - 50 / scale])
    touch = page.context.new_cdp_session(page)
    for kind, fingers in (("touchStart", (-30, 30)), ("touchMove", (-60, 60)), ("touchEnd", ())):
        points = [{"x": x + across, "y": y} for across in fingers]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert camera()[0] == pytest.approx(2 * scale)
    page.mouse.wheel(0, 100)
    assert camera()[0] < 2 * scale
    press(page, "#whole")
    whole = camera()[0]
    press(page, "#zoom-in")
    assert whole < camera()[0] < scale
    press(page, "#follow")
    assert camera() == following
    press(page, "#speed")
    assert drawn(page, "page.playhead.speed") == 2


def test_without_scripts_it_still_tells_the_battle(visit):
    page = visit(390, java_script_enabled=False)
    text = page.locator("body").inner_text()
    assert "Turn 2, second half" in text and GUNNER in text and "Watch the battle" not in text
    assert page.locator("img").bounding_box()["width"] <= 390
