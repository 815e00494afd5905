"""The page's files and its JSON API."""

import tempfile
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from mwealign.dictionary.glossary import write_glossary
from mwealign.dictionary.verdict import Verdict
from mwealign.errors import MwealignError, UsageError
from mwealign.lexicon.entries import checked
from mwealign.serve.guard import OwnPageOnly
from mwealign.serve.session import Session, StaleRowError

_PAGE = Path(__file__).with_name("page")
_DOWNLOADS = ("xlsx", "tbx", "csv", "tsv")
_MOST_TRANSLATIONS = 50


def application(session: Session, port: int) -> Starlette:
    def overview(_: Request) -> Response:
        return JSONResponse(session.overview())

    def translate(request: Request) -> Response:
        asked = request.query_params
        text, k = checked(asked.get("q", "").strip(), "q"), asked.get("k", "6")
        if not (text and k in map(str, range(1, _MOST_TRANSLATIONS + 1))):
            raise UsageError(f"give a term as q, and a k from 1 to {_MOST_TRANSLATIONS}")
        return JSONResponse(session.translate(text, asked.get("from"), asked.get("to"), int(k)))

    def rows(_: Request) -> Response:
        return JSONResponse(session.rows())

    async def judge(request: Request) -> Response:
        try:
            changes = await request.json()
            revision = changes.pop("revision")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise UsageError("expected a JSON object with a revision and a verdict") from error
        place = request.path_params["row"]
        return JSONResponse(await run_in_threadpool(session.judge, place, revision, changes))

    def download(request: Request) -> Response:
        suffix, verdict = request.path_params["suffix"], request.query_params.get("verdict")
        if suffix not in _DOWNLOADS or verdict not in (None, *Verdict):
            raise UsageError(
                f"the formats are {_DOWNLOADS}, the verdicts {list(map(str, Verdict))}"
            )
        glossary = session.glossary(None if verdict is None else Verdict(verdict))
        if not glossary.rows:
            raise UsageError("no row has that verdict")
        name = f"glossary.{glossary.source}-{glossary.target}.{suffix}"
        with tempfile.TemporaryDirectory() as folder:
            write_glossary(path := Path(folder, name), glossary)
            headers = {"Content-Disposition": f'attachment; filename="{name}"'}
            return Response(path.read_bytes(), 200, headers, "application/octet-stream")

    return Starlette(
        routes=[
            Route("/api/space", overview),
            Route("/api/translate", translate),
            Route("/api/glossary", rows),
            Route("/api/glossary/{row:int}", judge, methods=["POST"]),
            Route("/api/glossary.{suffix}", download),
            Mount("/", StaticFiles(directory=_PAGE, html=True)),
        ],
        middleware=[Middleware(OwnPageOnly, port)],
        exception_handlers={MwealignError: _refused, StaleRowError: _stale},
    )


def _refused(_: Request, error: Exception) -> Response:
    is_ours = isinstance(error.__cause__, OSError)  # such as a full disk
    return JSONResponse({"error": str(error)}, 507 if is_ours else 400)


def _stale(_: Request, error: Exception) -> Response:
    return JSONResponse({"error": "the row was changed elsewhere", "row": error.args[0]}, 409)
