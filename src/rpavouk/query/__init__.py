"""Searching a corpus, through an index that is a cache."""
