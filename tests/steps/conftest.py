import pytest

from rpavouk.document import RawDocument
from rpavouk.pipeline.stages import Pipeline
from rpavouk.settings import Recipe
from rpavouk.steps import STEPS


@pytest.fixture(scope="session")
def cleaned():
    """What a worker makes of one page with --clean."""
    pipeline = Pipeline(Recipe(steps=frozenset(step.name for step in STEPS if step.in_clean)))

    def process(html, path="/stranka"):
        raw = RawDocument(
            f"http://example.test{path}", html.encode(), 0.0, [(b"Content-Type", b"text/html; charset=utf-8")]
        )
        return pipeline.process(raw).result

    return process
