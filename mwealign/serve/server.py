"""Serving the page on this computer alone."""

import socket
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import uvicorn

from mwealign.dictionary.review import Review, journal_of, open_journal
from mwealign.errors import FileError, MwealignError
from mwealign.results import Result
from mwealign.serve.routes import application
from mwealign.serve.session import Session
from mwealign.settings.shared import StrPath
from mwealign.translate.space import Space

_HOST = "127.0.0.1"


@dataclass(frozen=True)
class ServeReport(Result):
    journal: str | None  # the file with the verdicts, if there are any

    def __str__(self) -> str:
        return f"verdicts: {self.journal}" if self.journal else "stopped"


def run_server(space: Space, glossary: StrPath | None, port: int, encoding: str) -> ServeReport:
    session = Session(Space(space.path, space.device))  # the caller's is not to learn verdicts
    with ExitStack() as stack:
        try:
            listener = stack.enter_context(socket.create_server((_HOST, port)))
        except OSError as error:
            cause = f"cannot listen on port {port}: {error.strerror}; choose another with --port"
            raise MwealignError(cause) from error
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        if glossary:
            if not Path(glossary).is_file():
                raise FileError(glossary, "no such file")
            space.check_outside(glossary)
            journal = stack.enter_context(open_journal(glossary))
            session.start_review(Path(glossary), _review(glossary, space, encoding), journal)
        session.warm_up()
        port = listener.getsockname()[1]
        config = uvicorn.Config(
            application(session, port), lifespan="off", ws="none", log_level="error"
        )
        print(f"Open http://{_HOST}:{port}/ in your browser. Ctrl+C stops the page.", flush=True)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    return ServeReport(
        str(journal_of(glossary)) if glossary and journal_of(glossary).exists() else None
    )


def _review(glossary: StrPath, space: Space, encoding: str) -> Review:
    """Between the first two of the space's languages that the glossary has."""
    errors = []
    for source, target in combinations(space.languages, 2):
        try:
            return Review.read(glossary, source, target, encoding)
        except FileError as error:
            errors.append(error)
    raise errors[0]
