"""Following references, opening solutions, and reading on a phone."""

import re

import pytest
from playwright.sync_api import expect

from booktools.contents import CHAPTERS

FIVE = "chapters/05_maximum_variance.html"
ELSEWHERE = "section > p > a.to-theorem:not([href^='#'])"


def visit(page, address):
    page.goto(address)
    page.evaluate("async () => { await book.settled }")


def test_a_theorem_can_be_read_from_its_reference_and_then_visited(page, site):
    visit(page, f"{site}/{FIVE}")
    link, preview = page.locator(ELSEWHERE).first, page.locator(".preview")
    number = re.search(r"\d+\.\d+", link.inner_text())[0]
    link.hover()
    expect(preview).to_contain_text(f"Theorem {number}")
    expect(preview).to_be_in_viewport(ratio=1)
    assert "\\(" not in preview.inner_text()
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    link.click()
    page.wait_for_url(re.compile("#theorem"))
    page.evaluate("async () => { await book.settled }")
    expect(page.locator("blockquote:target")).to_contain_text(f"Theorem {number}")
    expect(page.locator("blockquote:target")).to_be_in_viewport(ratio=1)


def test_the_keyboard_previews_an_equation(page, on_disk):
    visit(page, f"{on_disk}/{FIVE}")
    link = page.locator("a.to-equation:visible").first
    link.focus()
    expect(page.locator(".preview mjx-container").first).to_be_visible()
    expect(page.locator(".preview")).to_contain_text(link.inner_text())
    page.keyboard.press("Enter")
    expect(page.locator(":target .number")).to_have_text(link.inner_text())


def test_a_tap_on_a_reference_stays_in_the_page(phone, site):
    visit(phone, f"{site}/{FIVE}")
    phone.locator(ELSEWHERE).first.tap()
    expect(phone.locator(".preview blockquote")).to_be_in_viewport(ratio=1)
    assert phone.url == f"{site}/{FIVE}"
    phone.get_by_role("link", name="Go to theorem").tap()
    phone.wait_for_url(re.compile("#theorem"))


def test_an_exercise_shows_only_its_question_until_asked(page, on_disk):
    visit(page, f"{on_disk}/{FIVE}#exercise-5-1")
    exercises = page.locator("section:has(> #exercise-5-1)")
    expect(page.locator("#exercise-5-1")).to_be_in_viewport()
    expect(exercises.locator(".cell:visible")).to_have_count(0)
    exercises.get_by_text("Solution", exact=True).first.click()
    expect(exercises.locator(".cell:visible")).to_contain_text("top_variance =")
    for summary in exercises.locator(".fold:not([open]) > summary").element_handles():
        summary.click()
    assert "assert" in exercises.inner_text()
    assert not re.search(r"###|Correct\.$", exercises.inner_text(), re.MULTILINE)


def test_a_proof_says_what_it_covers_with_its_code_folded_or_not(page, on_disk):
    visit(page, f"{on_disk}/{FIVE}")
    notes = page.locator(".tag_proof > .proof-note:visible", has_text="Covers:")
    assert notes.count() == page.locator(".tag_proof").count() > 0


def test_one_tap_makes_a_figure_legible_in_the_page(phone, site):
    visit(phone, f"{site}/{FIVE}")
    image = phone.locator(".cell_output img").first
    label = "(image) => 18 * image.getBoundingClientRect().width / image.naturalWidth"
    assert image.evaluate(label) < 8
    phone.get_by_role("button", name="Enlarge the figure").first.tap()
    assert image.evaluate(label) > 12
    expect(phone.locator(".picture").first).to_have_class(re.compile("more-right"))
    assert phone.url == f"{site}/{FIVE}"
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.get_by_role("button", name="Fit to the page").tap()
    assert image.evaluate(label) < 8


def test_a_figure_that_is_legible_offers_nothing(page, on_disk):
    visit(page, f"{on_disk}/{FIVE}")
    expect(page.locator(".enlarge").first).to_be_hidden()


def test_a_wide_equation_scrolls_and_its_number_stays(phone, on_disk):
    phone.set_viewport_size({"width": 280, "height": 760})
    visit(phone, f"{on_disk}/{FIVE}")
    row = phone.locator(".numbered-equation:has(.scrolls)").first
    formula = row.locator("div.math")
    row.scroll_into_view_if_needed()
    expect(row.locator(".number")).to_be_in_viewport(ratio=1)
    expect(formula).to_have_class(re.compile("more-right"))
    formula.press("ArrowRight")
    expect(formula).to_have_class(re.compile("more-left"))
    expect(row.locator(".number")).to_be_in_viewport(ratio=1)


def test_contents_closes_after_a_tap(phone, on_disk):
    visit(phone, f"{on_disk}/{FIVE}")
    phone.locator("button.secondary-toggle").tap()
    phone.get_by_role("dialog").get_by_role("link", name="Takeaways").tap()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    expect(phone.locator("#takeaways > h2")).to_be_in_viewport()


def test_the_list_of_chapters_shows_the_current_page(page, phone, on_disk):
    current = ".bd-docs-nav li.current > a"
    for name in "index", "references":  # The theme remembers where the list was.
        visit(page, f"{on_disk}/chapters/{name}.html")
    expect(page.locator(current)).to_be_in_viewport()
    visit(phone, page.url)
    expect(phone.locator(current)).not_to_be_in_viewport()
    phone.locator("button.primary-toggle:visible").tap()
    expect(phone.locator(current)).to_be_in_viewport()


def test_a_proof_that_is_folded_whole_is_called_a_check(page, on_disk):
    visit(page, f"{on_disk}/chapters/02_projections.html")
    proof = page.locator(".tag_proof.tag_hide-cell").first
    expect(proof.locator("mjx-container").first).to_be_hidden()
    proof.get_by_text("Show the machine check").click()
    expect(proof.locator("mjx-container").first).to_be_visible()
    expect(proof.get_by_text("Hide the machine check")).to_be_visible()
    code = page.locator(".tag_hide-input:not(.tag_hide-cell) summary").first
    expect(code).to_have_text("Show the code", use_inner_text=True)


@pytest.mark.parametrize("chapter", [15, 20, 21, 22, 23])
def test_a_paragraph_for_a_paper_wraps_on_a_phone(phone, on_disk, chapter):
    (path,) = CHAPTERS.glob(f"{chapter}_*.ipynb")
    visit(phone, f"{on_disk}/chapters/{path.stem}.html")
    printed = phone.locator(".output pre", has_text=re.compile("^We ")).last
    assert printed.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    assert len(printed.inner_text().strip().splitlines()) == 1


def test_a_printed_table_keeps_its_columns_on_a_phone(phone, on_disk):
    visit(phone, f"{on_disk}/chapters/20_gene_expression.html")
    table = phone.locator(".output pre", has_text="PC1 share")
    expect(table).to_have_css("white-space", "pre")
    expect(table).to_have_class(re.compile("more-right"))
