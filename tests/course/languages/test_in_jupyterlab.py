"""The Chinese edition in JupyterLab, typed with an input method."""

import pytest
from chapters import NUMBERED
from lab import compose, running_lab
from playwright.sync_api import expect

pytestmark = pytest.mark.only_with_all
expect.set_options(timeout=60_000)


def test_the_command_gives_the_menus_that_the_chapters_name():
    with running_lab(options=["--language", "zh"]) as lab:
        lab.open(NUMBERED[0].name)
        prose = "\n".join(cell["source"] for cell in lab.cells())
        for menu, item in [("运行", "运行所有单元格"), ("内核", "重启内核 和 运行所有单元格…")]:
            assert f"{menu} → {item}" in prose
            lab.page.get_by_role("menuitem", name=menu, exact=True).click()
            expect(lab.page.locator(".lm-Menu").get_by_text(item, exact=True)).to_be_visible()
            lab.page.keyboard.press("Escape")


def test_plain_jupyterlab_speaks_chinese_and_names_full_width_punctuation():
    with running_lab(way="jupyterlab") as lab:
        lab.open(f"zh/{NUMBERED[2].name}")
        lab.run_all()
        expect(lab.explorer().locator(".reading")).not_to_contain_text("the")
        lab.type_into('check("mse"', "def mse(y")
        compose(lab.page, ",", "，")
        lab.page.keyboard.press("Shift+Enter")
        expect(lab.page.locator(".feedback", has_text="全角")).to_be_in_viewport()

        right = 'mse = lambda y, p: np.mean((p - y) ** 2); check("mse", mse)  # '
        index = lab.type_into("def mse(y，", right)
        compose(lab.page, "junfang", "均方")
        lab.page.keyboard.press("Shift+Enter")
        cell = lab.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
        expect(cell).to_contain_text("✓ 正确")
        assert lab.cells()[index]["source"] == f"{right}均方"
        lab.type_into("均方", "mse = 0")
        expect(cell).to_contain_text("此前已完成")
