import importlib
import sys

import pytest

import keysift


@pytest.mark.parametrize(
    ("extra", "package"), [("sklearn", "sklearn"), ("spacy", "spacy"), ("spark", "pyspark")]
)
def test_a_missing_extra_is_named(monkeypatch, extra, package):
    module = f"keysift.integrations.{extra}"
    for name in [name for name in sys.modules if name.startswith(module)]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(keysift.MissingExtraError, match=rf"pip install .*\[{extra}\]"):
        importlib.import_module(module)
