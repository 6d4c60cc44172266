"""Give a chapter's flat run of paragraphs its shape: a lead, cards for exercises, links onward, and slides."""

import re
from itertools import takewhile

from bs4 import BeautifulSoup, Tag

from .pages import parsed

HEADINGS = ("h1", "h2", "h3")
EXERCISE = "Exercise: "
TITLED = re.compile(re.escape(EXERCISE) + r"(.+?) ?[(（]<code>(\w+)</code>[)）]")
STEP = re.compile(r"(\d+\. .+)(?:: |：)<code>(\w+)</code>")  # of a project


def arrange(body: BeautifulSoup, note: BeautifulSoup) -> None:
    lead = body.select("h1, h1 + p:has(> strong:only-child)")[-1]
    if lead.name == "p" and lead.strong and lead.strong.get_text() == lead.get_text():
        lead["class"] = "lead"
    lead.insert_after(note)
    for summary in body.select("details > summary"):
        if summary.parent and summary.get_text().startswith(("Answer", "Compare")):
            summary.parent["class"] = "answer"  # which a handout must not give away
    for bold in body.select("p > strong:first-child"):
        if bold.parent and bold.get_text().startswith("Predict first"):
            bold.parent["class"] = "predict"
    _mark_links_onward(body.select("p")[-1])
    for exercise in body.select(".exercise"):
        _make_card(body, exercise)
    _cut_into_slides(body)


def _mark_links_onward(paragraph: Tag) -> None:
    """A notebook ends with a line such as "← one chapter · Start · another →"."""
    links = []
    for link in paragraph.find_all("a", recursive=False):
        if "←" in str(link.previous_sibling):
            link["rel"] = "prev"
            link.insert(0, parsed("<small>← Previous </small>"))
            links.append(link)
        elif "→" in str(link.next_sibling):
            link["rel"] = "next"
            link.insert(0, parsed("<small>Next → </small>"))
            links.append(link)
    if links:
        paragraph.clear()
        paragraph.extend(links)
        paragraph["class"] = "onward"


def _make_card(body: BeautifulSoup, exercise: Tag) -> None:
    """It starts at the exercise's heading, or at a numbered question. Without either, it holds only the code."""
    parts = [exercise]
    for part in takewhile(lambda part: part.get("class") != "task", exercise.find_previous_siblings()):
        parts.insert(0, part)
        if part.name in HEADINGS or (part.strong and re.fullmatch(r"\d+\.", part.strong.get_text())):
            break
    titled, step = (form.fullmatch(parts[0].decode_contents()) for form in (TITLED, STEP))
    if titled:
        parts[0]["id"] = f"exercise-{titled[2]}"  # the name is for life, and a title is not
        parts[0].clear()
        parts[0].append(parsed(f'<span class="kind">Exercise <code>{titled[2]}</code> </span>{titled[1]}'))
    elif step:
        parts[0].clear()
        parts[0].append(parsed(f'<span class="kind">Checked step <code>{step[2]}</code> </span>{step[1]}'))
    elif parts[0].name in HEADINGS:
        parts = [exercise]
    card = body.new_tag("div", attrs={"class": "task"})
    parts[0].insert_before(card)
    card.extend(parts)


def _cut_into_slides(body: BeautifulSoup) -> None:
    """A slide starts at a heading, unless nothing but another heading stands before it."""
    slides: list[Tag] = []
    for part in body.find_all(recursive=False):
        has_heading = part.name in HEADINGS or part.find(HEADINGS, recursive=False)
        if not slides or (has_heading and slides[-1].select(":scope > :not(h1, h2, h3)")):
            slides.append(body.new_tag("section", attrs={"class": "slide"}))
        slides[-1].append(part)
    body.clear()
    body.extend(slides)
