"""The Python interface. What this module names in `__all__` is public; every other module may change."""

from rpavouk.api.corpora import Corpus, crawl, crawl_async
from rpavouk.api.options import Options
from rpavouk.api.stages import Extraction, Identification, extract, identify, segment
from rpavouk.api.texts import Document, Sentence, Token
from rpavouk.errors import RpavoukError
from rpavouk.runner.job import Summary

__all__ = [
    "Corpus",
    "Document",
    "Extraction",
    "Identification",
    "Options",
    "RpavoukError",
    "Sentence",
    "Summary",
    "Token",
    "crawl",
    "crawl_async",
    "extract",
    "identify",
    "segment",
]
