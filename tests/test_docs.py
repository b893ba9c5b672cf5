import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    """Each Python block, with the file that a `<!-- from PATH -->` line says it is quoted from."""
    return re.findall(
        r"(?:<!-- from (\S+) -->\s*)?```py\w*\n(.*?)```", page.read_text("utf-8"), re.S
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page)],
    ids=lambda page: page.name,
)
def test_the_python_examples_run(page, ferry, tmp_path, monkeypatch):
    """A page's examples are one script, run in an empty folder. A quotation must be exact."""
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for number, (source, code) in enumerate(blocks(page), 1):
        if source:
            quoted = "\n".join(line.strip() for line in code.splitlines())
            lines = (ROOT / source).read_text("utf-8").splitlines()
            assert quoted in "\n".join(line.strip() for line in lines), f"{source} has changed"
        else:
            exec(compile(code, f"{page.name}, example {number}", "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs
