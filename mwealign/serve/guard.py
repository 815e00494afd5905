"""Keeping other web sites away from the page, which a browser lets them send requests to."""

from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_MAX_BODY_BYTES = 1 << 16
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class OwnPageOnly:
    """A foreign `Host` shows a name that was pointed at this computer to pass for the page."""

    app: ASGIApp
    port: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope))
        respond = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self.app
        await respond(scope, receive, with_headers)

    def _refusal(self, method: str, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        name, _, port = host.partition(":")
        if name not in ("127.0.0.1", "localhost") or (port or "80") != str(self.port):
            return 403, f"open the page as http://127.0.0.1:{self.port}/"
        is_own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if not is_own or headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "requests from other sites are refused; type the page's address"
        if method == "POST":
            if headers.get("content-type", "").partition(";")[0].strip() != "application/json":
                return 415, "send application/json"
            length = headers.get("content-length", "")
            if not (length.isdecimal() and int(length) <= _MAX_BODY_BYTES):
                return 413, f"send a Content-Length of at most {_MAX_BODY_BYTES}"
        return None
