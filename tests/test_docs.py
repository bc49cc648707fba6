"""The examples in README.md and docs/ run, and the reference pages leave nothing out.

A page's blocks run in order, in one empty folder and one namespace:

- A `python` block is executed. A `text` block right after it must be exactly what it prints.
- In a `console` block, each line that starts with `$ ` runs in a shell and must exit with 0.
- No other block is run, so `py` and `sh` are for what needs a download or the reader's own files.
"""

import io
import os
import re
import subprocess
import sysconfig
import tomllib
from contextlib import redirect_stdout
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from keysift import MissingExtraError

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SURFACE = tomllib.loads((ROOT / "tests/surface.toml").read_text("utf-8"))

# Any other import that fails is a mistake in the page.
OPTIONAL_LIBRARIES = {"pandas", "polars", "pyarrow", "pyspark", "ranx", "sklearn", "spacy", "yake"}

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")


def language_of(token):
    return token.info.strip() if token and token.type == "fence" else None


def examples_in(page):
    """Each block to run, with the output that the page shows for it, if any."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [
        (token, following.content if language_of(following) == "text" else None)
        for token, following in pairwise([*tokens, None])
        if language_of(token) in ("python", "console")
    ]


def run_page(page):
    namespace = {"__name__": "__main__"}
    for block, shown in examples_in(page):
        line = block.map[0] + 1
        if language_of(block) == "console":
            for command in re.findall(r"^\$ ((?:.*\\\n)*.*)", block.content, re.MULTILINE):
                run_command(command, f"{page.name}, line {line}")
            continue
        # The padding makes a traceback point at the page's own line.
        printed = run_python(compile("\n" * line + block.content, page, "exec"), namespace)
        assert shown is None or printed == shown, f"{page.name}, line {line} prints:\n{printed}"


def run_python(code, namespace):
    try:
        with redirect_stdout(io.StringIO()) as printed:
            exec(code, namespace)
    except ImportError as error:
        if isinstance(error, MissingExtraError) or error.name in OPTIONAL_LIBRARIES:
            pytest.skip(f"an example needs an optional library: {error}")
        raise
    return printed.getvalue()


def run_command(command, place):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode and (lack := re.search(r"needs the '\w+' extra", done.stderr)):
        pytest.skip(f"`{command}` {lack[0]}")
    assert done.returncode == 0, f"{place}: `{command}` failed:\n{done.stderr}"


@pytest.fixture
def empty_folder(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("page"))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    # An example that names a dataset to download fails, rather than use the network.
    nothing = tmp_path_factory.mktemp("nothing")
    monkeypatch.setenv("KEYSIFT_CACHE", str(nothing))
    monkeypatch.setenv("KEYSIFT_MIRROR", nothing.as_uri())


@pytest.mark.parametrize("page", list(filter(examples_in, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, empty_folder):
    run_page(page)


@pytest.mark.parametrize(
    ("markdown", "outcome", "message"),
    [
        ("```python\nprint(1)\n```\n\n```text\n2\n```", AssertionError, "line 1 prints"),
        ("```console\n$ false | cat\n```", AssertionError, "failed"),
        ("```python\nimport keysfit\n```", ImportError, "keysfit"),
        ("```python\nraise ImportError(name='spacy')\n```", pytest.skip.Exception, "optional"),
    ],
)
def test_a_faulty_page_does_not_pass(empty_folder, markdown, outcome, message):
    page = Path("page.md")
    page.write_text(markdown)
    with pytest.raises(outcome, match=message):
        run_page(page)


def undocumented(names, text):
    """The names that the text does not have as code."""
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))
    return sorted(set(names) - set(re.findall(r"[\w-]+", code)))


@pytest.mark.parametrize("command", SURFACE["flags"])
def test_the_command_reference_has_every_flag_and_json_key(command):
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    introduction, *parts = re.split(r"^## (.+)", page, flags=re.MULTILINE)
    sections = {"keysift": introduction, **dict(zip(parts[::2], parts[1::2], strict=True))}
    own = sections[command]
    # Flags that commands share have sections of their own, which each command links to.
    linked = [sections[f"{kind.title()} flags"] for kind in re.findall(r"\(#(\w+)-flags\)", own)]
    flags = re.findall(r"[\w-]+", " ".join(SURFACE["flags"][command]))
    keys = re.findall(r"\w+", " ".join(SURFACE["json"].get(command, [])))
    assert undocumented(flags, " ".join([own, *linked])) == []
    assert undocumented(keys, own) == []


def test_the_python_reference_has_every_name_and_parameter():
    names = []
    for section in ("python", "sklearn", "spacy", "spark"):
        for entries in SURFACE[section].values():
            without_defaults = re.sub(r"=[^,)]+", "", ", ".join(entries))
            names += re.findall(r"\w+", without_defaults)
    assert undocumented(names, (ROOT / "docs/api.md").read_text("utf-8")) == []
