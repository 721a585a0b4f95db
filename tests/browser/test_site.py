"""The static site, as `tools/build_site.py` builds it."""

import pytest
from lessons import NOTEBOOKS


@pytest.mark.needs("latex2mathml")
def test_the_site_on_a_phone_with_no_network(browser, tmp_path):
    from build_site import build

    build(tmp_path, [NOTEBOOKS / "03_common_skeleton.ipynb", NOTEBOOKS / "04_breadth_first.ipynb"])
    page, faults = browser.new_page(offline=True, viewport={"width": 390, "height": 800}), []
    page.on("pageerror", faults.append)
    page.on("requestfailed", faults.append)
    page.goto((tmp_path / "index.html").as_uri())
    page.get_by_role("link", name="The common skeleton").click()
    assert "Changing the settings needs" in page.inner_text("main")
    page.get_by_role("link", name="Breadth-first search →").click()
    page.locator(".ll-guess input").press_sequentially("25\n")
    assert "The answer is 37" in page.inner_text("main")
    player = page.locator(".ll-player[data-step]").nth(1)
    player.get_by_role("button", name="End").click()
    assert "The path has 25 steps" in player.inner_text()
    assert "$" not in page.inner_text("main")
    assert page.locator("math").count() > 10
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert faults == []
    page.close()
