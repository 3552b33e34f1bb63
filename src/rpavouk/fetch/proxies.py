"""The HTTP proxies that the environment names."""

import urllib.request

from rpavouk import addresses
from rpavouk.errors import InputError


class Proxies:
    def __init__(self) -> None:
        self._proxies = _read_proxies()

    def of(self, url: str) -> str | None:
        if not self._proxies or not url.startswith("http"):
            return None
        scheme, _, host = addresses.origin(url).partition("://")
        if urllib.request.proxy_bypass_environment(host, self._proxies):  # type: ignore[attr-defined]
            return None
        return self._proxies.get(scheme) or self._proxies.get("all")


def _read_proxies() -> dict[str, str]:
    proxies = {
        name: url
        for name, url in urllib.request.getproxies_environment().items()
        if name in ("http", "https", "all", "no")
    }
    for name, url in proxies.items():
        if name == "no":
            continue
        proxies[name] = url = url if "://" in url else f"http://{url}"
        if not url.lower().startswith(("http://", "https://")) and (
            name != "all" or not {"http", "https"} <= proxies.keys()
        ):
            raise InputError(f"{name}_proxy names a kind of proxy that is not supported. Use an HTTP proxy.")
    return proxies
