import shlex

import pytest

import keysift
from keysift.cli.main import COMMANDS, build_parser


def examples_in(help_text):
    """The arguments of each `keysift` call under "examples:"."""
    _, examples = help_text.split("\nexamples:\n")
    lines = [shlex.split(line, comments=True) for line in examples.splitlines()]
    return [words[words.index("keysift") + 1 :] for words in lines]


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_every_help_has_examples_that_parse(command, name):
    status, out, err = command(f"{name} --help")
    assert (status, err) == (0, "")
    examples = examples_in(out)
    assert examples[0][0] == (name or "extract")
    for arguments in examples:
        assert build_parser().parse_known_args(arguments)[1] == []


def test_no_arguments_lists_the_commands(command):
    status, out, _ = command("")
    assert status == 0
    assert set(COMMANDS) <= set(out.split())


def test_the_version(command):
    assert command("--version") == (0, f"keysift {keysift.__version__}\n", "")
