"""Fetching public dictionaries, MWE lists and wordnets, once."""

import re
import tarfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mwealign.dictionary.reading import read_dictionary
from mwealign.errors import FileError, MwealignError, UsageError
from mwealign.files.cache import cache_folder
from mwealign.files.guards import check_output
from mwealign.files.writing import staged
from mwealign.lexicon.lmf import INSTALLED
from mwealign.parallel.progress import log, on_terminal
from mwealign.results import Result
from mwealign.settings.shared import StrPath
from mwealign.text.languages import language_code

MUSE_URL = "https://dl.fbaipublicfiles.com/arrival/dictionaries/"
MUSE_LICENCE = "CC BY-NC 4.0, for non-commercial use only; Conneau et al. (2018)"
PAPER_URL = (
    "https://raw.githubusercontent.com/llab-cmu/emnlp2020-mwe-pretokenization/"
    "53761035d8c0630565f09733a4bed6deca18f28e/data/"
)
PAPER_LICENCE = (
    "none stated by Otani et al. (2020); derived from the Extended Open Multilingual Wordnet "
    "(CC BY-SA 3.0) and the PARSEME corpora (each under its own licence, some non-commercial)"
)
PAPER_FILES = {
    "dictionaries": (
        "bilingualdict_eomw-mwe.v1.0.tar.gz",
        "50c3e5303945b544c75083dba9d2b2f2b49224222face37e6935f5252d2bf85d",
    ),
    "lists": (
        "monolingual_mwe-lists.v1.0.tar.gz",
        "297efe203d6576ebbdd1aed06d4c3f155d0063d6ddaaccdce680e486bf0cf882",
    ),
    "categories": (
        "annotated_English_MWEs.csv",
        "ff9b31abcb35e5db3b2c017fc22554731eab3bf9ceb99f604f7d10c5ec683f33",
    ),
}
_MUSE_PARTS = ("0-5000", "5000-6500")
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Download(Result):
    """Where a fetched resource is, and its licence."""

    resource: str
    location: str  # a file or folder, or the `wn:` name to give as a source
    licence: str
    cached: bool  # it was already here

    def __str__(self) -> str:
        return f"{self.location}{' (already here)' * self.cached}\n  licence: {self.licence}"


def download_all(
    resources: Sequence[str], folder: StrPath | None, mirror: str | None
) -> list[Download]:
    """Fetch the resources that are not yet here, after checking all their names."""

    folder = Path(folder or cache_folder())
    check_output(folder, [], folder=True)
    mirror = mirror and mirror.rstrip("/") + "/"
    jobs = [job for resource in resources for job in _jobs(resource, folder, mirror)]
    return [download for job in jobs for download in job()]


def _jobs(name: str, folder: Path, mirror: str | None) -> list[Callable[[], Iterator[Download]]]:
    kind, _, detail = name.partition(":")
    if kind == "muse" and (pair := re.fullmatch(r"([A-Za-z]{2,3})-([A-Za-z]{2,3})", detail)):
        source, target = map(language_code, pair.groups())
        return [partial(_muse, source, target, folder / kind, mirror or MUSE_URL)]
    if kind == "paper" and detail in ("", *PAPER_FILES):
        parts = [detail] if detail else PAPER_FILES
        return [partial(_paper, part, folder / kind, mirror or PAPER_URL) for part in parts]
    if name.startswith(INSTALLED) and detail:
        return [partial(_wordnet, detail)]
    raise UsageError(
        f"unknown resource {name!r}: name muse:en-de, paper, paper:{'|'.join(PAPER_FILES)} "
        "or a wordnet such as wn:oewn:2024"
    )


def _muse(source: str, target: str, folder: Path, base: str) -> Iterator[Download]:
    for part in _MUSE_PARTS:
        path = folder / f"{source}-{target}.{part}.txt"
        if not (cached := path.is_file()):
            with staged(path) as draft:
                _fetch(base + path.name, draft, None)
                # No checksum is published, but a login or error page must not be kept.
                try:
                    if draft.read_bytes().lstrip().startswith(b"<"):
                        raise FileError(draft, "it is a web page")
                    read_dictionary(draft, source, target)
                except FileError as error:
                    raise FileError(base + path.name, f"not a dictionary: {error.cause}") from None
        yield Download(f"muse:{source}-{target}", str(path), MUSE_LICENCE, cached)


def _paper(part: str, folder: Path, base: str) -> Iterator[Download]:
    name, checksum = PAPER_FILES[part]
    path = folder / name.removesuffix(".tar.gz")
    if not (cached := path.exists()):
        with staged(path) as draft:
            _fetch(base + name, draft.with_name(name), checksum)
            if name != path.name:  # an archive of one folder, which is the draft
                with tarfile.open(draft.with_name(name)) as archive:
                    archive.extractall(draft.parent, filter="data")
    yield Download(f"paper:{part}", str(path), PAPER_LICENCE, cached)


def _fetch(url: str, path: Path, checksum: str | None) -> None:
    import pooch

    log.info("downloading %s", url)
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    try:
        pooch.retrieve(url, checksum, path.name, path.parent, downloader=downloader)
    except OSError as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"the server answered {status}" if status else f"cannot download: {error}"
        raise FileError(url, cause) from error
    except ValueError as error:
        raise FileError(url, "the download does not have the expected checksum") from error


def _wordnet(project: str) -> Iterator[Download]:
    """Install a wordnet in the `wn` library's own database, where other programs find it too."""
    import httpx
    import wn.project
    import wn.util

    before = {lexicon.specifier() for lexicon in wn.lexicons()}
    try:
        path = wn.download(project, progress_handler=wn.util.ProgressBar if on_terminal() else None)
    except (wn.Error, httpx.HTTPError) as error:
        raise MwealignError(f"{INSTALLED}{project}: {str(error).splitlines()[0]}") from error
    for package in wn.project.iterpackages(path):
        held = wn.lmf.scan_lexicons(package.resource_file()) if package.type == "wordnet" else []
        for found in held:
            for lexicon in wn.lexicons(lexicon=f"{found['id']}:{found['version']}"):
                name = lexicon.specifier()
                yield Download(
                    INSTALLED + project, INSTALLED + name, lexicon.license, name in before
                )
