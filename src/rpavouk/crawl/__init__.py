"""Fetching the web: addresses, the frontier, politeness and one fetcher per scheme."""
