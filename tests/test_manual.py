"""The manual holds together."""

import re
from pathlib import Path

import pytest

from rogue_env import Level
from rogue_env.level.load import load_level
from rogue_env.level.source import Source
from rogue_env.planning.itinerary import plan_itinerary

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def samples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.M)


def links(page):
    """Each as its file and its anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name if name else page).resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_the_readme_names_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {file for file, _ in links(PAGES[0])}


@pytest.mark.parametrize(
    "name", ["art", "descent", "environments", "generator", "observations", "overclock", "tasks"]
)
def test_the_samples_of_a_page_run_one_after_another(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = samples(ROOT / "docs" / f"{name}.md", "python")
    assert code
    exec("\n".join(code), {})


@pytest.mark.parametrize("name", ["README.md", "docs/levels.md", "docs/mods.md"])
def test_the_sample_level_of_a_page_loads(name):
    (text,) = (text for text in samples(ROOT / name, "toml") if "map = " in text)
    assert Level.from_text(text).text == text


def test_the_level_in_the_manual_can_be_won():
    example = samples(ROOT / "docs" / "levels.md", "toml")[0]
    assert plan_itinerary(load_level(Source("example", example))).complete
