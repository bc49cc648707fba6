import io
import json
import sys
import zipfile
from types import SimpleNamespace

import openpyxl
import pytest

from keysift.cli.main import main
from keysift.io.texts import read_document
from keysift.io.walk import files_in


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file in a fresh working folder: text, bytes, a zip's members or a book's sheets."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        elif path.suffix == ".xlsx":
            book = openpyxl.Workbook(write_only=True)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        elif path.suffix == ".zip":
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, data in content.items():
                    archive.writestr(member, data)
        elif path.suffix == ".jsonl":
            write(name, "".join(json.dumps(record) + "\n" for record in content))
        else:
            write(name, json.dumps(content, indent=1))
        return name

    return write


@pytest.fixture
def text_of(write):
    """The text that keysift reads from a one-document file."""

    def text_of(name, content):
        (text,) = map(read_document, files_in(write(name, content)))
        return text

    return text_of


@pytest.fixture
def command(write, capsys, monkeypatch):
    def command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return command


@pytest.fixture
def extract(command):
    """Run `keysift extract` to JSON Lines. `found` maps each id to its phrases."""

    def extract(*arguments, stdin=b""):
        done = command("extract", "-m", "tf", "--format", "jsonl", *arguments, stdin=stdin)
        done.records = [json.loads(line) for line in done.out.splitlines()]
        done.found = {r["id"]: [k["phrase"] for k in r["keyphrases"]] for r in done.records}
        return done

    return extract
