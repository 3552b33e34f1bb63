"""Registered domains, by the Public Suffix List."""

import functools
from typing import Any

from rpavouk.fetch.guard import is_ip_literal


@functools.cache
def _suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList  # reading the list takes 50 ms

    return PublicSuffixList()


@functools.lru_cache(maxsize=2**14)
def registered_domain(hostname: str) -> str:
    """`example.co.uk` for `www.example.co.uk`. An IP address, or a name that has no such part, stands for itself."""
    if not hostname or is_ip_literal(hostname):
        return hostname
    return _suffixes().privatesuffix(hostname) or hostname
