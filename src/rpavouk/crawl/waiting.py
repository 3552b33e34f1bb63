"""Saying what a crawl waits for while no page arrives."""

import time
from datetime import timedelta

from rpavouk.crawl.frontier.host_pool import HostPool
from rpavouk.crawl.hosts import Host
from rpavouk.crawl.politeness.delays import Politeness


def reason(hosts: HostPool, politeness: Politeness) -> str | None:
    """It ends the words "waiting for", and speaks of the host that is nearest its turn. It uses the store."""
    if asked := next((host for host in hosts.active.values() if politeness.is_asked(host)), None):
        return f"an answer from {asked.name}"
    if (host := hosts.next_in_turn()) is None or host.is_local:
        return None
    seconds = round(host.not_before - time.time())
    return f"{host.name} ({_cause(host, politeness)}{f'; {timedelta(seconds=seconds)} more' if seconds > 0 else ''})"


def _cause(host: Host, politeness: Politeness) -> str:
    if host.problem:
        return host.problem
    if politeness.is_paused(host):
        return "it has asked for a pause"
    if politeness.is_crowded(host):
        return "it shares its IP address with other hosts"
    if host.robots and host.robots.crawl_delay >= politeness.delay(host) > 0:
        return f"its robots.txt asks for {host.robots.crawl_delay:g} s between requests"
    if host.not_before > time.time():
        return "the delay between requests"
    return "its pages are being processed" if host.robots else "its name is being looked up"
