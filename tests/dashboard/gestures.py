"""What a user does in a page, and where they look."""

import shutil
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, button, paths):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(paths)


def upload(page, folder):
    """Firefox's driver cannot choose a folder, so there it is a zip."""
    if page.context.browser.browser_type.name == "chromium":
        return pick(page, "Choose a folder", folder)
    return pick(page, "Choose an archive", shutil.make_archive(folder, "zip", folder))


def downloaded(page, link):
    """Return the name of the zip that a link saves, and the names in it."""
    with page.expect_download() as download:
        page.get_by_role("link", name=link, exact=True).click()
    return download.value.suggested_filename, ZipFile(download.value.path()).namelist()


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title, exact=True))


def shown_id(page):
    return page.url.rpartition("/")[2]


def expect_picture(image):
    image.scroll_into_view_if_needed()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def expect_nothing_cut_off(page):
    """Only a listing, a drawing or a strip of previews may be wider than its box."""
    expect(page.locator(".card").first).to_be_visible()
    expect(page.locator(".loading")).to_have_count(0)
    cut = page.evaluate(
        """() => [document.documentElement, ...document.querySelectorAll("nav, .scroller, .bars span, figcaption *")]
            .filter((one) => one.clientWidth && one.scrollWidth > one.clientWidth + 1)
            .map((one) => one.innerText.slice(0, 80))"""
    )
    assert cut == [], page.url


def forgive(visit, *texts):
    """Chromium logs each refused request as an error, even one that the page expects and explains."""
    visit.complaints[:] = [one for one in visit.complaints if not any(text in one for text in texts)]


class Photo:
    """The photo in the box editor. A point on it is a pair of shares, as a box's edges are."""

    def __init__(self, page):
        self.page, self.frame = page, page.locator(".box-frame")
        expect(self.frame).to_be_visible()

    def place(self, point):
        frame = self.frame.bounding_box()
        return {"x": frame["x"] + point[0] * frame["width"], "y": frame["y"] + point[1] * frame["height"]}

    def click(self, point):
        self.page.mouse.click(**self.place(point))

    def drag(self, start, end):
        self.page.mouse.move(**self.place(start))
        self.page.mouse.down()
        self.page.mouse.move(**self.place(end), steps=2)
        self.page.mouse.up()

    def touch(self, *fingers):
        """Each finger is the points that it passes. One point is a tap."""
        first, *later = ([self.place(point) for point in moment] for moment in zip(*fingers, strict=True))
        devtools = self.page.context.new_cdp_session(self.page)
        for type, places in (("touchStart", first), *(("touchMove", one) for one in later), ("touchEnd", [])):
            points = [one | {"id": at} for at, one in enumerate(places)]
            if later and not places:  # a finger that lifts while it moves starts a fling, which swallows the next tap
                self.page.wait_for_timeout(200)
            devtools.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})


def strike(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def box(label, *edges, crowd=False, difficult=False):
    """Return what a saved box must equal, to a pixel or so of a phone's screen."""
    return {"label": label, "box": pytest.approx(edges, abs=0.005), "crowd": crowd, "difficult": difficult}
