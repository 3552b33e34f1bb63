"""Fetching http and https addresses."""

import email.utils
import os
import socket
import ssl
import time
from base64 import b64encode

import aiohttp
from aiohttp.abc import AbstractResolver, ResolveResult
from yarl import URL

from rpavouk import addresses, readers
from rpavouk.document import Fate
from rpavouk.fetch import guard
from rpavouk.fetch.dns import Resolver
from rpavouk.fetch.locator import Locator
from rpavouk.fetch.protocol import Body, Failure, Redirect, Request, Response, RetryPolicy, too_large
from rpavouk.fetch.sockets import KeptSockets, any_socket
from rpavouk.settings import CrawlOptions

CONNECT_SECONDS = 10
MAX_HEADER_BYTES = 2**16
MAX_COOKIES, MAX_COOKIE_BYTES = 50, 4096
MAX_RETRY_AFTER = 24 * 3600
_REDIRECTS = (301, 302, 303, 307, 308)
_RETRY = {
    408: RetryPolicy.PAGE,
    425: RetryPolicy.PAGE,
    429: RetryPolicy.BOTH,
    502: RetryPolicy.BOTH,
    503: RetryPolicy.BOTH,
    504: RetryPolicy.BOTH,
}


class _OurResolver(AbstractResolver):
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver

    async def resolve(self, host: str, port: int = 0, family: int = socket.AF_INET) -> list[ResolveResult]:
        flags = socket.AI_NUMERICHOST | socket.AI_NUMERICSERV
        return [
            ResolveResult(hostname=host, host=ip, port=port, family=_family(ip), proto=0, flags=flags)
            for ip in await self._resolver.addresses(host)
        ]

    async def close(self) -> None:
        pass


def _family(ip: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in ip else socket.AF_INET


class HttpFetcher:
    def __init__(self, options: CrawlOptions, locator: Locator) -> None:
        self._options, self._locator = options, locator
        self._sessions: dict[tuple[bool, bool], aiohttp.ClientSession] = {}
        self._kept, self._under_way = KeptSockets(options), 0

    def _session(self, guarded: bool) -> aiohttp.ClientSession:
        # Sessions apart, so that a guarded request never reuses a connection that was opened without the guard.
        keeps = self._kept.has_room(self._under_way)
        if (guarded, keeps) not in self._sessions:
            make = guard.public_socket if guarded else any_socket
            connector = aiohttp.TCPConnector(
                limit=0,
                resolver=_OurResolver(self._locator.resolver),
                use_dns_cache=False,
                force_close=not keeps,
                keepalive_timeout=min(self._options.delay + 3, 15) if keeps else None,
                socket_factory=(lambda info: self._kept.add(make(info))) if keeps else make,
            )
            self._sessions[guarded, keeps] = aiohttp.ClientSession(
                connector=connector,
                headers={"User-Agent": self._options.agent, "Accept": "text/html,text/plain;q=0.9,*/*;q=0.1"},
                cookie_jar=aiohttp.DummyCookieJar(),
                timeout=aiohttp.ClientTimeout(sock_connect=min(CONNECT_SECONDS, self._options.timeout * 0.9)),
                max_line_size=MAX_HEADER_BYTES,
                max_field_size=MAX_HEADER_BYTES,
            )
        return self._sessions[guarded, keeps]

    async def fetch(self, request: Request) -> Response:
        headers = {}
        if request.cookies:
            headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in request.cookies.items())
        if request.credentials:
            headers["Authorization"] = f"Basic {b64encode(':'.join(request.credentials).encode()).decode()}"
        if proxy := self._locator.proxies.of(request.url):  # the socket factory does not see where a proxy connects
            found = await self._locator.locate(request.url, request.may_be_private)
            if isinstance(found, Failure):
                return found
        session = self._session(not request.may_be_private and not proxy)
        self._under_way += 1
        try:
            url = URL(request.url, encoded=True)
            async with session.get(url, headers=headers, allow_redirects=False, proxy=proxy) as response:
                return await _read(request, response)
        except aiohttp.ClientSSLError as error:
            cause = error.__cause__
            why = cause.verify_message if isinstance(cause, ssl.SSLCertVerificationError) else "the handshake failed"
            return Failure(Fate.FETCH_FAILED, f"TLS: {why}", RetryPolicy.CERTIFICATE)
        except aiohttp.ClientHttpProxyError as error:  # its text would show the proxy's password
            return Failure(Fate.FETCH_FAILED, f"the proxy answered {error.status}", RetryPolicy.HOST)
        except aiohttp.ClientConnectorError as error:
            return Failure(
                Fate.FETCH_FAILED, f"{'proxy: ' if proxy else ''}{_describe(error.os_error)}", RetryPolicy.HOST
            )
        except aiohttp.ConnectionTimeoutError:
            return Failure(Fate.FETCH_FAILED, "connecting timed out", RetryPolicy.HOST)
        except (aiohttp.ClientPayloadError, aiohttp.ClientResponseError, aiohttp.http.HttpProcessingError):
            return Failure(Fate.FETCH_FAILED, "the answer was cut short or malformed", RetryPolicy.PAGE)
        except (aiohttp.ClientError, OSError):
            return Failure(Fate.FETCH_FAILED, "the connection was lost", RetryPolicy.BOTH)
        finally:
            self._under_way -= 1

    async def aclose(self) -> None:
        for session in self._sessions.values():
            await session.close()


def _describe(error: OSError) -> str:
    if error.errno and error.errno > 0 and not isinstance(error, PermissionError):
        return os.strerror(error.errno).lower()
    return (error.strerror or "cannot connect").lower()


async def _read(request: Request, response: aiohttp.ClientResponse) -> Response:
    status, headers = response.status, response.headers
    set_cookie = "Set-Cookie" in headers and _keep_cookies(request.cookies, response)
    if status in _REDIRECTS and "Location" in headers:
        await _drain(response)
        # Servers send raw bytes of any encoding; escaping them keeps them as they are.
        raw = headers["Location"].encode(errors="surrogateescape").decode("latin-1")
        return Redirect(
            addresses.escape_non_ascii(raw, "latin-1"), set_cookie, "Cookie" in response.request_info.headers
        )
    if status not in (200, 203):
        await _drain(response)
        retry = _RETRY.get(status, RetryPolicy.PAGE if status >= 500 else RetryPolicy.NONE)
        pause = _retry_after(headers.get("Retry-After", "")) if status in (429, 503) else None
        return Failure(Fate.HTTP_ERROR, f"HTTP {status}", retry, pause, status)
    media_type = readers.declared_type(headers.get("Content-Type", ""))
    if media_type and not request.any_type and not readers.is_readable(media_type):
        return Failure(Fate.NOT_TEXT, ascii(media_type[:80])[1:-1])
    chunks, size = [], 0
    while chunk := await response.content.readany():
        chunks.append(chunk)
        if (size := size + len(chunk)) > request.max_bytes:
            response.close()
            return Body(b"".join(chunks)[: request.max_bytes]) if request.cut else too_large(request)
    return Body(b"".join(chunks), response.raw_headers)


async def _drain(response: aiohttp.ClientResponse) -> None:
    """Take what has arrived of an unwanted body; if that is all of it, the connection can be used again."""
    if response.content.is_eof():
        await response.content.readany()


def _keep_cookies(jar: dict[str, str], response: aiohttp.ClientResponse) -> bool:
    before = dict(jar)
    for name, cookie in response.cookies.items():
        value = cookie.coded_value
        if not cookie.value or cookie["max-age"].startswith(("0", "-")):
            jar.pop(name, None)
        elif value.isascii() and value.isprintable() and len(name + value) <= MAX_COOKIE_BYTES:
            jar[name] = value
            if len(jar) > MAX_COOKIES:
                del jar[next(iter(jar))]
    return jar != before


def _retry_after(value: str) -> float | None:
    try:
        seconds = (
            int(value)
            if value.strip().isdigit()
            else email.utils.parsedate_to_datetime(value).timestamp() - time.time()
        )
    except (ValueError, OverflowError):
        return None
    return min(max(seconds, 0), MAX_RETRY_AFTER)
