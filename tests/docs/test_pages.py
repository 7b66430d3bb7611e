import re

import pytest

from tools.docs import DOCS, command_tree, regenerated

PAGES = sorted([*DOCS.parent.glob("*.md"), *DOCS.glob("*.md")])


async def test_the_generated_parts_are_current():
    tree = await command_tree()
    texts = {page.name: page.read_text("utf-8") for page in PAGES}
    stale = [name for name, text in texts.items() if regenerated(text, tree) != text]
    assert stale == [], "run: python -m tools.docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_is_there(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = (DOCS.parent / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in readme] == []


def test_the_library_example_prints_what_it_says(capsys):
    page = (DOCS / "library.md").read_text("utf-8")
    code, printed = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", page, re.DOTALL).groups()
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_the_architectures_example_is_the_real_code():
    page, root = (DOCS / "architecture.md").read_text("utf-8"), DOCS.parent
    examples = re.findall(r"`(\S+\.py)`[^`]*(?:`\w+`[^`]*)?```python\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 2
    assert [path for path, code in examples if code not in (root / path).read_text("utf-8")] == []


def test_a_page_that_installs_with_pip_asks_for_an_environment_of_its_own():
    """PyPI's unrelated `rules` would overwrite ours."""
    texts = [" ".join(page.read_text("utf-8").split()) for page in PAGES]
    installing = [text for text in texts if "pip install ." in text]
    assert installing
    assert all(re.search(r"environment of (its|Babcom's) own", text) for text in installing)
