"""Draws docs/images/plan.png: one plan's page in a wide window and on a phone. Needs playwright and Chromium."""

import shutil
from html import escape
from pathlib import Path

from playwright.sync_api import sync_playwright

from triflow_graph import plan

REQUEST = "Two days in Helsinki from 4 May 2027, two of us, 600 euros"
IMAGE = Path(__file__).parents[1] / "docs" / "images" / "plan.png"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
FRAMES = """
<body style="margin: 24px; background: #dfe7e5; font: 13px sans-serif; color: #44514f">
<iframe srcdoc="{page}" width="980" height="960" style="border: 0; border-radius: 12px; margin-right: 20px"></iframe>
<iframe srcdoc="{page}" width="375" height="940" style="border: 10px solid #1c2528; border-radius: 34px"></iframe>
<p style="margin: 8px 0 0">Data: {credit}</p>
"""


def main() -> None:
    result = plan(REQUEST, model="")
    credit = "; ".join(source.attribution for source in result.sources)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(offline=True, viewport={"width": 1450, "height": 1025})
        page.set_content(FRAMES.format(page=escape(result.to_html()), credit=escape(credit)))
        page.frames[2].evaluate("document.getElementById('day-2').scrollIntoView()")
        page.screenshot(path=IMAGE)


if __name__ == "__main__":
    main()
