import json
import shlex
from pathlib import Path

import pytest

from keysift.cli.main import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run a command line in a folder with gold.jsonl and run.json. Gives status, out and err."""
    monkeypatch.chdir(tmp_path)
    gold = {"id": 1, "text": "An oil spill hit the coast.", "keyphrases": ["oil spill", "coast"]}
    Path("gold.jsonl").write_text(json.dumps(gold))
    Path("run.json").write_text(json.dumps({"1": ["ship", "Oil spills", "ships"]}))

    def run(line):
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:  # How --help and --version end.
            status = stop.code
        return status, *capsys.readouterr()

    return run
