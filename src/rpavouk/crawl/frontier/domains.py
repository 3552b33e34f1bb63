"""Registered domains, by the Public Suffix List."""

from rpavouk.fetch.domains import registered_domain

__all__ = ["registered_domain"]
