"""What a user does in a page, and where they look."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, button, paths):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(paths)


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
