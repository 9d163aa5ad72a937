"""The examples in docs/python.md print what they show."""
import doctest
import re

from conftest import TESTS


def test_the_examples(daemon, monkeypatch):
    monkeypatch.setenv("RNGD_URL", daemon.url)
    page = TESTS.parent / "docs/python.md"
    text = "\n".join(re.findall(r"^```pycon\n(.*?)^```$", page.read_text(), re.M | re.S))
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0))
    assert results.attempted >= 20 and results.failed == 0
