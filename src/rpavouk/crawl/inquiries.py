"""Deciding whether a host refuses us. If it does, it rests and keeps its queue.

A few refusals or like answers in a row may be a ban, or a folder that is closed to everyone. The host's *witness*, a
page that it has served before, tells them apart: it is asked for again, and only a ban refuses it too.
"""

import time
from collections.abc import Awaitable, Callable
from itertools import takewhile

from rpavouk.crawl.frontier.queue import Frontier
from rpavouk.crawl.hosts import Host
from rpavouk.crawl.politeness import backoff
from rpavouk.crawl.refusals.signs import Answer, Sign, sign_of
from rpavouk.crawl.refusals.watch import LEAST_PATIENCE, MOST_PATIENCE, Suspect
from rpavouk.fetch.protocol import Failure, RetryPolicy
from rpavouk.runner.run import Run
from rpavouk.store.tables.queue import Address

MAX_SUSPICIONS = 6  # of one address without a verdict, as when its host is seldom in turn; then its answer stands
STEPS = 3  # of an inquiry: earlier suspects, the witness, and the rest
DETOUR_SECONDS = 3.0  # for the page that a host redirects all to, which may only want to set a cookie

Ask = Callable[[Host, str], Awaitable[Answer | None]]  # None: the host's turn is far off
Record = Callable[[Host, Address, Answer], None]


class Inquiries:
    def __init__(self, run: Run, frontier: Frontier, ask: Ask, record: Record) -> None:
        self._run, self._frontier, self._ask, self._record = run, frontier, ask, record

    def hold(self, host: Host, address: Address, answer: Answer, began: float) -> bool:
        """Take note of an answer, with the store open. False if the caller is to record it."""
        watch = host.watch
        if not host.origin.startswith("http") or address.is_index or not (sign := sign_of(address.url, answer)):
            return False
        if not (sign.is_refusal or watch.first_with(sign) or host.is_refusing):
            _note_service(host, address.url, sign, began)
            return False
        if sign.hash in watch.harmless or address.attempts >= MAX_SUSPICIONS:
            return False
        if began < watch.ban_time and (sign.is_refusal or sign.hash == watch.ban_hash):
            self._frontier.put_off(host, address)
        else:
            self._frontier.set_aside(host, address)
            watch.suspects[address.key] = Suspect(address, answer, sign, time.monotonic())
        return True

    async def settle(self, host: Host) -> None:
        """Take one step towards recording the suspects' answers or queueing them again, unless a turn is far off."""
        watch = host.watch
        suspects = list(watch.suspects.values())
        has_refused = any(suspect.sign.is_refusal for suspect in suspects)
        if host.robots is None or backoff.is_given_up(host):
            await self._give_back(host, suspects)
        elif earlier := watch.before_service():
            await self._clear(host, earlier)
        elif not (has_refused or watch.is_due):
            await self._accept(host, suspects)
        elif host.witness and host.robots.allows(host.witness) and (has_refused or _differs(host, suspects)):
            await self._ask_witness(host, host.witness, suspects)
        elif has_refused and watch.is_due:
            await self._try_another_folder(host, suspects)
        else:
            backoff.end_refusal(host)
            await self._accept(host, suspects)

    async def settle_all(self, host: Host) -> None:
        """For a host that leaves. What is left waits for its next turn."""
        for _ in range(STEPS):
            if host.watch.suspects:
                await self.settle(host)

    async def _ask_witness(self, host: Host, url: str, suspects: list[Suspect]) -> None:
        if (answer := await self._ask(host, url)) is None:
            return
        if isinstance(answer, Failure) and answer.retry not in (RetryPolicy.NONE, RetryPolicy.PAGE):
            await self._give_back(host, suspects)  # the host is failing, and backs off for that
        elif (sign := sign_of(url, answer)) and sign.hash != host.witness_hash and _is_like(sign, suspects):
            await self._rest(host, sign)
        elif host.is_refusing:
            backoff.end_refusal(host)
            await self._give_back(host, list(host.watch.suspects.values()))  # it may have ended only just now
        else:
            host.watch.served_time = time.monotonic()
            host.watch.patience = min(2 * host.watch.patience, MOST_PATIENCE)

    async def _try_another_folder(self, host: Host, suspects: list[Suspect]) -> None:
        """For a host that has served nothing yet."""
        if host.taken:  # one of them may be served
            host.changed.clear()
            await host.changed.wait()
            return
        folder = _common_folder([suspect.address.url for suspect in suspects])
        async with self._run.store:
            if len(suspects) < MOST_PATIENCE and self._frontier.hasten_outside(host, folder):
                host.watch.patience = len(suspects) + 1
                return
        await self._rest(host, next(suspect.sign for suspect in suspects if suspect.sign.is_refusal))

    async def _clear(self, host: Host, suspects: list[Suspect]) -> None:
        """The host serves us now. Asking for the first of a run again shows whether it has refused us for a moment."""
        first = suspects[0]
        if len(suspects) >= (2 if first.sign.is_refusal else LEAST_PATIENCE):
            if (answer := await self._ask(host, first.address.url)) is None:
                return
            if (sign := sign_of(first.address.url, answer)) and not _is_like(sign, [first]):
                host.watch.note_ban(first.sign)
                await self._give_back(host, suspects)
                return
            if not first.sign.is_refusal:
                host.watch.excuse(first.sign)
        await self._accept(host, suspects)

    async def _rest(self, host: Host, sign: Sign) -> None:
        watch = host.watch
        async with self._run.store:
            for suspect in list(watch.suspects.values()):
                suspect.address.attempts -= 1
                self._frontier.put_off(host, self._take_up(host, suspect))
            watch.note_ban(sign)
            is_detour = False
            if (first := watch.first_with(sign)) and (target := first[1].target):
                self._frontier.revisit(first[0], 0)
                is_detour = self._frontier.hasten(host, target) and not host.is_refusing
            backoff.note_refusal(host, sign.description, DETOUR_SECONDS if is_detour else None)
            if not is_detour:  # what it has given for its rules may have been a refusal too
                self._frontier.hosts.expire_robots(host)
        self._run.log.note(f"{host.origin} rests, as {host.problem}")

    async def _give_back(self, host: Host, suspects: list[Suspect]) -> None:
        async with self._run.store:
            for suspect in suspects:
                self._frontier.put_off(host, self._take_up(host, suspect))

    async def _accept(self, host: Host, suspects: list[Suspect]) -> None:
        async with self._run.store:
            for suspect in suspects:
                self._record(host, self._take_up(host, suspect), suspect.answer)

    @staticmethod
    def _take_up(host: Host, suspect: Suspect) -> Address:
        del host.watch.suspects[suspect.address.key]
        host.taken[suspect.address.key] = suspect.address
        return suspect.address


def _note_service(host: Host, url: str, sign: Sign, began: float) -> None:
    """The witness is not the latest page, which may turn out to be the first of a ban."""
    watch = host.watch
    watch.remember(url, sign)
    if not sign.target:
        witness, its_sign = next(each for each in watch.recent if not each[1].target)
        if witness != url or not host.witness:
            host.witness, host.witness_hash = witness, its_sign.hash
        watch.served_time = max(watch.served_time, began)
        watch.patience = max(watch.patience // 2, LEAST_PATIENCE)


def _common_folder(urls: list[str]) -> str:
    folders = [url.partition("?")[0].split("/")[:-1] for url in urls]
    shared = takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))
    return "".join(f"{names[0]}/" for names in shared)


def _differs(host: Host, suspects: list[Suspect]) -> bool:
    return any(suspect.sign.hash != host.witness_hash for suspect in suspects)


def _is_like(sign: Sign, suspects: list[Suspect]) -> bool:
    return sign.is_refusal or any(suspect.sign.hash == sign.hash for suspect in suspects)
