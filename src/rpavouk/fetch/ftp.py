"""Fetching ftp addresses."""

import asyncio
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

import aioftp

from rpavouk.document import Fate
from rpavouk.fetch.ftp_listing import MAX_LINE, name_in
from rpavouk.fetch.locator import Locator
from rpavouk.fetch.protocol import Failure, Listing, Request, RetryPolicy, Spooled, too_large
from rpavouk.settings import CrawlOptions

MAX_ENTRIES, MAX_LISTING_BYTES = 100_000, 2**24


class _Client(aioftp.Client):
    async def _open_connection(self, host: str, port: int) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        # A PASV reply may name any address. Data comes from the server that the guard has checked, or not at all.
        return await super()._open_connection(self.server_host, port)


class FtpFetcher:
    def __init__(self, _: CrawlOptions, locator: Locator) -> None:
        self._locator = locator

    async def fetch(self, request: Request) -> Spooled | Listing | Failure:
        ips = await self._locator.locate(request.url, request.may_be_private)
        return ips if isinstance(ips, Failure) else await _fetch_from(request, min(ips, key=lambda ip: ":" in ip))

    async def aclose(self) -> None:
        pass


async def _fetch_from(request: Request, ip: str) -> Spooled | Listing | Failure:
    parts = urlsplit(request.url)
    name = unquote(parts.path, "latin-1")  # one character per byte, whatever the server's encoding
    if any(char in name for char in "\r\n\0"):
        return Failure(Fate.FETCH_FAILED, "a line break in the address")
    client = _Client(encoding="latin-1")
    try:
        try:
            await client.connect(ip, parts.port or 21)
            await client.login(*(part.encode().decode("latin-1") for part in request.credentials or ()))
        except OSError:
            return Failure(Fate.FETCH_FAILED, "cannot connect", RetryPolicy.HOST)
        return await _download(client, request, PurePosixPath(name.lstrip("/")))
    except aioftp.StatusCodeError as error:
        code = error.received_codes[-1]
        return Failure(Fate.FETCH_FAILED, f"FTP {code}", RetryPolicy.BOTH if code.startswith("4") else RetryPolicy.NONE)
    except (OSError, ValueError, aioftp.AIOFTPException):
        return Failure(Fate.FETCH_FAILED, "the transfer failed", RetryPolicy.PAGE)
    finally:
        client.close()


async def _download(client: aioftp.Client, request: Request, path: PurePosixPath) -> Spooled | Listing | Failure:
    try:
        await client.change_directory(path)
    except aioftp.StatusCodeError:
        pass
    else:
        folder = request.url.rstrip("/")
        return Listing([f"{folder}/{quote(name, encoding='latin-1')}" for name in await _names(client)])
    stream = await client.download_stream(path)
    try:
        async for block in stream.iter_by_block(2**16):
            request.spool.add(block)
            if request.spool.size > request.max_bytes:
                return Spooled() if request.cut else too_large(request)
        await stream.finish()
    finally:
        stream.close()
    return Spooled()


async def _names(client: aioftp.Client) -> list[str]:
    """Not `client.list`, for which one line that it cannot parse fails the folder."""
    try:
        stream = await client.get_stream("MLSD", "1xx")
    except aioftp.StatusCodeError as error:
        if not error.received_codes[-1].startswith("5"):
            raise
        stream = await client.get_stream("LIST", "1xx")
    names: list[str] = []
    rest, size = b"", 0
    try:
        async for block in stream.iter_by_block(2**16):
            *lines, rest = (rest[: MAX_LINE + 1] + block).split(b"\n")
            names += filter(None, (name_in(line.decode("latin-1")) for line in lines))
            if (size := size + len(block)) > MAX_LISTING_BYTES or len(names) >= MAX_ENTRIES:
                return names[:MAX_ENTRIES]
        await stream.finish()
    finally:
        stream.close()
    return [*names, last] if (last := name_in(rest.decode("latin-1"))) else names
