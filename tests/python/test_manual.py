"""The manual's examples in Python print what they show."""
import doctest
import re

import pytest
from conftest import TESTS


@pytest.mark.parametrize("page", ["concepts.md", "python.md"])
def test_the_examples(daemon, monkeypatch, page):
    monkeypatch.setenv("RNGD_URL", daemon.url)
    blocks = re.findall(r"^```pycon\n(.*?)^```$", (TESTS.parent / "docs" / page).read_text(),
                        re.M | re.S)
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0))
    assert results.attempted > 0 and results.failed == 0
