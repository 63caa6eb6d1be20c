"""The examples in the docstrings and the docs."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def with_examples(*patterns):
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [path.relative_to(ROOT).as_posix() for path in paths if b">>> " in path.read_bytes()]


@pytest.mark.parametrize("name", with_examples("xlsim_st/**/*.py", "training/**/*.py", "hub_card/**/*.py"))
def test_a_docstring_example(name):
    module = import_module(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


@pytest.mark.parametrize("name", with_examples("docs/*.md"))
def test_an_example_in_the_docs(name):
    failed, attempted = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert attempted and not failed
