"""Reads a player, a game or an editor in the browser."""

IMPORT = "from lesson_lib import *\n"


def sentence(where):
    return where.locator(".ll-sentence:visible").first.inner_text()


def picture(where):
    return where.locator(".ll-picture").first.inner_html()


def step(where):
    return int(where.locator(".ll-player").first.get_attribute("data-step"))


def slider_step(where):
    return float(where.locator(".noUi-handle").last.get_attribute("aria-valuenow"))
