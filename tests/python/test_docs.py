"""The `pycon` blocks of a page are one session. A `pycon long` block belongs to the long suite."""

import doctest
import re

import pytest


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("python", "pycon"),
        ("training", "pycon"),
        pytest.param("python", "pycon long", marks=pytest.mark.long),
    ],
)
def test_examples(root, name, tag, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = root / f"docs/{name}.md"
    blocks = re.findall(rf"^```{tag}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.DocTestRunner(optionflags=flags).run(session)
    assert attempted > 0
    assert failed == 0
