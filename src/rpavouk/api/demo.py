"""The demo: crawling the bundled site."""

from pathlib import Path

from rpavouk.api.runs import crawl_async
from rpavouk.demo import claim_folder, encodings_table, serving
from rpavouk.runner.summary import Progress, Summary

__all__ = ["crawl_demo", "encodings_table", "serving"]


async def crawl_demo(url: str, folder: Path, progress: Progress) -> Summary:
    claim_folder(folder)
    return await crawl_async(url, folder, progress=progress, scope="host", delay=0, workers=1)
