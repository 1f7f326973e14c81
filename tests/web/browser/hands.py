"""What a user does with mouse and keyboard."""

from playwright.sync_api import expect

LEFT_CLICK = {"button": "left", "clickCount": 1}
PHONE = {"width": 360, "height": 740}


def on_page(tab):
    return tab.frame_locator("#frame")


def wait_for_wrapper(tab):
    expect(tab.locator("#progress")).to_contain_text("checked")


def name_field(tab, name, further=None):
    expect(tab.get_by_label("Field", exact=True)).to_be_focused()
    tab.keyboard.type(name)
    if further:
        tab.get_by_label(further).check()
    tab.keyboard.press("Enter")
    wait_for_wrapper(tab)


def click_on(tab, selector, words, drag=False):
    """With the mouse, at the place where these words are drawn."""
    left, right, middle = (
        on_page(tab)
        .locator(selector)
        .evaluate(
            """(element, words) => {
            const text = [...element.childNodes].find((node) => node.data?.includes(words)), range = new Range();
            range.setStart(text, text.data.indexOf(words));
            range.setEnd(text, text.data.indexOf(words) + words.length);
            const box = range.getBoundingClientRect(), frame = frameElement.getBoundingClientRect();
            return [frame.x + box.left + 1, frame.x + box.right - 1, frame.y + box.y + box.height / 2];
        }""",
            words,
        )
    )
    # Playwright's own drag waits for a timer in each frame, and a sandboxed frame runs none.
    devtools, end = tab.context.new_cdp_session(tab), right if drag else left
    for action, x in (("mousePressed", left), ("mouseMoved", end), ("mouseReleased", end)):
        devtools.send("Input.dispatchMouseEvent", {"type": action, "x": x, "y": middle, **LEFT_CLICK})


def highlighted(tab):
    return tab.evaluate("[...frames[0].CSS.highlights.values()].flatMap((ranges) => [...ranges].map(String))")


def search_for(tab, words):
    tab.wait_for_load_state("domcontentloaded")
    tab.keyboard.press("/")
    tab.keyboard.type(words)
    tab.keyboard.press("Enter")


def mark(tab, words, name, further=None):
    wait_for_page(tab)
    on_page(tab).get_by_text(words, exact=True).first.click()
    name_field(tab, name, further)


def wait_for_page(tab):
    expect(tab.locator("#values > *, #lists > *").first).to_be_visible()


def downloaded(tab, link):
    with tab.expect_download() as download:
        link.click()
    return download.value.path().read_text(encoding="utf-8-sig")
