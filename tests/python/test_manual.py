import doctest
import inspect
import re
from pathlib import Path

import outflank

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_examples_of_the_manual_hold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"^```.*$", "", PAGE.read_text("utf-8"), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, PAGE.name, str(PAGE), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried > 30) == (0, True)


def test_the_example_of_the_package_holds():
    assert tuple(doctest.testmod(outflank)) == (0, 1)


def test_everything_public_has_a_docstring():
    public = [getattr(outflank, name) for name in outflank.__all__]
    for kind in (outflank.Engine, outflank.Game, outflank.Node, outflank.Position):
        public += [getattr(kind, name) for name in vars(kind) if not name.startswith("_")]
    assert [each for each in public if not inspect.getdoc(each)] == []
