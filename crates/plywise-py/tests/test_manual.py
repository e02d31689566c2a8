"""The examples of the manual and of the docstrings."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import plywise

ROOT = Path(__file__).parents[3]


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = ROOT / "docs/python.md"
    found = doctest.testfile(str(manual), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert found.failed == 0 and found.attempted > 30

    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    blocks = "".join(re.findall(r"```sh\n(.*?)```", manual.read_text(), re.DOTALL))
    for command in blocks.replace("\\\n", " ").splitlines():
        if "# long" not in command:
            subprocess.run(command, shell=True, check=True)
    assert '"score":1,' in Path("verdicts/results.jsonl").read_text()


@pytest.mark.parametrize("subject", [plywise, plywise.Engine, plywise.Position, plywise.explain])
def test_the_examples_of_the_docstrings_run(subject):
    example = doctest.DocTestParser().get_doctest(subject.__doc__, vars(plywise), "", None, 0)
    found = doctest.DocTestRunner().run(example)
    assert found.failed == 0 and found.attempted > 0
