"""Downloads, from a server on loopback that stands in for the real one."""

import hashlib
import json
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from keysift import InputError, KeysiftWarning, load_dataset
from keysift.io import catalogue

CONTENT = b"id,text,tags\na,Oil leaks.,oil\n"


@pytest.fixture
def server(tmp_path, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            mirror.requests.append(self.path)
            if self.path not in mirror.files:
                self.send_error(404)
                return
            self.send_response(200)
            self.end_headers()
            self.wfile.write(mirror.files[self.path])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as mirror:
        mirror.files, mirror.requests = {}, []
        threading.Thread(target=mirror.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("KEYSIFT_MIRROR", f"http://127.0.0.1:{mirror.server_port}")
        monkeypatch.setenv("KEYSIFT_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield mirror
        mirror.shutdown()


@pytest.fixture
def tiny(server, monkeypatch):
    files = (("src/gold.csv", hashlib.sha256(CONTENT).hexdigest()),)
    listing = replace(catalogue.LISTINGS["marujo"], name="tiny", origin="repo/commit", files=files)
    monkeypatch.setattr(catalogue, "LISTINGS", {"tiny": listing})
    server.files["/repo/commit/src/gold.csv"] = CONTENT
    return listing


def test_a_download_shows_its_credit_and_is_repeated_only_if_damaged(server, tiny):
    with pytest.warns(KeysiftWarning, match="Credit: .* Terms: "):
        assert load_dataset("tiny").documents[0].text == "Oil leaks."
    load_dataset("tiny")
    assert (len(server.requests), tiny.status) == (1, "downloaded")
    (tiny.path / "gold.csv").write_text("damaged")
    with pytest.warns(KeysiftWarning):
        assert len(load_dataset("tiny")) == 1
    assert len(server.requests) == 2


@pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")
def test_failed_downloads_leave_nothing(server, tiny):
    server.files["/repo/commit/src/gold.csv"] = CONTENT[:-3]
    with pytest.raises(InputError, match="checksum"):
        load_dataset("tiny")
    server.files.clear()
    with pytest.raises(InputError, match="404"):
        load_dataset("tiny")
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match=r"offline.*save it as .*gold\.csv"):
        load_dataset("tiny")
    assert list(tiny.path.iterdir()) == []


@pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")
@pytest.mark.parametrize(
    "listing", [*catalogue.LISTINGS.values()][1:], ids=lambda listing: listing.name
)
def test_listed_checksums_and_sizes_are_the_published_files(server, data, command, listing):
    for file, _ in listing.files:
        published = data / "archives" / listing.name / Path(file).name
        server.files[f"/{listing.origin}/{file}"] = published.read_bytes()
    done = command("datasets", listing.name, "--download", "--format", "json")
    assert json.loads(done.out)["datasets"][0]["status"] == "downloaded"
    dataset = load_dataset(listing.name)
    assert (dataset.name, len(dataset)) == (listing.name, listing.documents)


def test_listing_downloads_nothing(server, command):
    done = command("datasets")
    assert "model-labelled" in done.out
    assert done.out.count("not downloaded") == 3
    assert server.requests == []
    assert "Did you mean 'inspec'" in command("datasets", "inspect").err
