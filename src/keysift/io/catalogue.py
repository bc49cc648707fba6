"""The datasets that can be asked for by name."""

import difflib
import os
from dataclasses import dataclass
from pathlib import Path

from keysift.errors import InputError, notice


@dataclass(frozen=True)
class Listing:
    """A named dataset. `files` maps each path under `origin` to its SHA-256 checksum."""

    name: str
    description: str
    documents: int
    credit: str
    terms: str
    origin: str = ""
    files: tuple[tuple[str, str], ...] = ()
    language: str = "en"

    @property
    def path(self) -> Path:
        if not self.files:
            return Path(__file__).parents[1] / "data" / f"{self.name}.jsonl"
        return cache_folder() / self.name

    @property
    def status(self) -> str:
        if not self.files:
            return "built in"
        cached = all((self.path / Path(file).name).is_file() for file, _ in self.files)
        return "downloaded" if cached else "not downloaded"

    def fetch(self) -> Path:
        """The dataset's path, once whatever is missing or damaged has been downloaded."""
        if not self.files:
            return self.path
        from keysift.io.download import download, is_intact

        base = (os.environ.get("KEYSIFT_MIRROR") or "https://raw.githubusercontent.com").rstrip("/")
        for file, checksum in self.files:
            target = self.path / Path(file).name
            if not is_intact(target, checksum):
                notice(f"Downloading {self.name}. Credit: {self.credit} Terms: {self.terms}")
                download(f"{base}/{self.origin}/{file}", target, checksum)
        return self.path


_LISTINGS = (
    Listing(
        name="sample",
        description="Invented articles, model-labelled: a demo, not evidence",
        documents=30,
        credit="Written and labelled by a language model for keysift.",
        terms="MIT licence.",
    ),
    Listing(
        name="duc2001",
        description="News articles, about 8 keyphrases each",
        documents=307,
        credit="Keyphrases by Wan and Xiao (2008); texts from NIST's DUC 2001.",
        terms="the texts remain their publishers'; see NIST's DUC data agreements.",
        origin="boudinfl/duc-2001-pre/50d432bc3e02e65500fe0ff78a1025e39a43c9a7",
        files=(
            ("src/raw-txt.zip", "f7af044bb1de28dba2d10e4faa27fa0a28fda2333115c7061c331ef44f268353"),
            (
                "references/test.reader.json",
                "cf4c279234786dce4cda73f4976aad2c82c12103a91d2cb26f7a67095f88f879",
            ),
        ),
    ),
    Listing(
        name="marujo",
        description="News articles (450 train, 50 test), about 49 keyphrases each",
        documents=500,
        credit="Marujo et al. (2012), 500N-KPCrowd; keyphrases by crowd workers.",
        terms="for research and educational use.",
        origin="boudinfl/marujo-2012-pre/d676dac99178fd3cd163006c4ad8f805b19ac252",
        files=(
            (
                "src/marujo-data.zip",
                "17a9151f5ff3536574c08eb4fb9f8912ddc671032f6d8b8c1e4156948ac50ec9",
            ),
        ),
    ),
    Listing(
        name="inspec",
        description="Abstracts (1,000 train, 500 dev, 500 test), about 10 keyphrases each",
        documents=2000,
        credit="Hulth (2003). Data from the Inspec Database kindly supplied by The IET.",
        terms="for research, with that acknowledgement.",
        origin="boudinfl/hulth-2003-pre/9c42c1bceb85f0a6d2f7f75badbea8c278ba2768",
        files=(
            (
                "src/Hulth2003.tar.gz",
                "0cca8dbc5ec28e6638cf75a38263f341d94743259252e6b7fff2f02e6028610f",
            ),
        ),
    ),
)
LISTINGS = {listing.name: listing for listing in _LISTINGS}


def cache_folder() -> Path:
    if chosen := os.environ.get("KEYSIFT_CACHE"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("keysift", appauthor=False)


def find(source: str) -> Listing | None:
    """The listing that `source` names, or None if it is a path. A path that exists wins."""
    if source == "-" or os.path.lexists(source):
        return None
    if source.lower() in LISTINGS or not source.replace("-", "").isalnum():
        return LISTINGS.get(source.lower())
    nearest = difflib.get_close_matches(source.lower(), LISTINGS, n=1, cutoff=0.55)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else "Check the path."
    raise InputError(
        f"{source} is no such file or folder, nor a dataset's name ({', '.join(LISTINGS)}). {hint}"
    )
