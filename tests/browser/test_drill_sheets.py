"""A drill and the practice exam in a real JupyterLab."""

from lab import button
from rule_cases import key_of

from lesson_lib import drill, practice_exam


def test_a_drill_by_clicks_keys_and_typing(lab):
    key = key_of("iddfs", drill("iddfs", 1).problem)
    cells = "from lesson_lib import *\nd = drill(iddfs, seed=1)\nd", "print(d.seed, d.answer)"
    with lab.open(lab.write(*cells)) as tab:
        sheet = tab.page.locator(".ll-sheet")
        box, reply = sheet.locator("input"), sheet.locator(".ll-reply")

        def click(*states):
            for state in states:
                sheet.locator(f"circle[data-pick={state}]").click()
            tab.wait()

        click("S", "S", "G")
        assert "Number 3 is" in reply.inner_text() and box.input_value() == "S S"
        for state, press in zip(key[2:4], ("Enter", "Space"), strict=True):
            sheet.locator(f"button[data-pick={state}]").press(press)
        click(*key[4:-1])
        assert reply.inner_text() == "Right so far."
        click("G")
        assert reply.inner_text().startswith("✓")

        button(sheet, "New question").click()
        tab.wait()
        assert box.input_value() == reply.inner_text() == ""
        tab.rerun("print(")
        seed, answer = tab.cell("print(").locator(".jp-OutputArea pre").inner_text().split(" ", 1)
        assert f'drill("iddfs", seed={seed})' in sheet.inner_text()
        box.press_sequentially(answer.strip().lower() + "\n")
        tab.wait()
        assert reply.inner_text().startswith("✓")


def test_the_exam_says_nothing_until_it_is_handed_in(lab):
    answers = ", ".join(practice_exam(2).answer).split(", ")
    with lab.open(lab.write("from lesson_lib import *\npractice_exam(2)")) as tab:
        sheet = tab.page.locator(".ll-sheet")
        boxes, status = sheet.locator("input"), sheet.locator(".ll-status")
        for place, answer in enumerate(["lots", *answers[1:-1]]):
            boxes.nth(place).fill(answer)
            boxes.nth(place).press("Enter")
        sheet.locator("section").last.locator(f"circle[data-pick={answers[-1]}]").click()
        button(sheet, "Hand in").click()
        tab.wait()
        assert "Look at question 1" in status.inner_text()
        assert not any(sheet.locator(".ll-reply").all_inner_texts())
        boxes.first.fill("1")
        button(sheet, "Hand in").click()
        tab.wait()
        assert status.inner_text() == "Score: 7 of 8." and boxes.first.is_disabled()
        assert [it[0] for it in sheet.locator(".ll-reply").all_inner_texts()] == [*"✗✓✓✓✓✓✓✓"]
        button(sheet, "New exam").click()
        tab.wait()
        assert boxes.first.is_enabled() and status.inner_text() == ""
