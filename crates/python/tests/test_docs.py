import doctest
import inspect
import re
import shutil
import subprocess
import sys

import khagan
import khagan.env
import khagan.learn


def test_the_samples_run_as_shown(root, tmp_path, monkeypatch):
    page = (root / "docs/python.md").read_text(encoding="utf-8")
    (toml,) = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    (tmp_path / "amazon.toml").write_text(toml)
    shutil.copytree(root / "crates/zen/tests/format-1", tmp_path / "training/minishogi")
    monkeypatch.chdir(tmp_path)
    samples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(samples, {}, "docs/python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 and tried == page.count(">>> ") > 20
    assert doctest.testmod(khagan) == (0, 5)


def test_all_that_is_public_has_a_docstring():
    things = [getattr(it, name) for it in (khagan, khagan.learn) for name in it.__all__]
    for thing in things:
        if inspect.isfunction(thing) or inspect.isclass(thing):
            assert thing.__doc__, thing
        if inspect.isclass(thing) and not issubclass(thing, Exception):
            names = set(dir(thing)) - set(getattr(thing, "__slots__", ()))
            for name in names:
                assert name[0] == "_" or getattr(thing, name).__doc__, name


def test_the_referee_needs_no_other_package():
    program = """
import sys
sys.modules["numpy"] = None
import khagan
khagan.Game("chess").svg()
import khagan.learn
"""
    told = subprocess.run(
        [sys.executable, "-c", program], check=False, capture_output=True, text=True
    )
    assert told.stderr.strip().endswith("khagan.learn needs NumPy: pip install numpy")
