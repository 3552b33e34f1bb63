import pytest
from web import prose

from rpavouk.document import ProcessedPage, RawDocument
from rpavouk.pipeline.challenges import CHALLENGE
from rpavouk.pipeline.stages import Pipeline
from rpavouk.settings import Recipe

MENU = "".join(f'<a href="/{number}">Rubrika</a> ' for number in range(15))


@pytest.fixture(scope="module")
def result_of():
    pipeline = Pipeline(Recipe())
    return lambda html, url="https://example.org/a": pipeline.process(RawDocument(url, html.encode(), 0)).result


@pytest.mark.parametrize(
    "html",
    [
        "<title>One moment, please…</title><p>This will not take long.",
        "<title>example.org</title><h1>Подтвердите, что вы не робот</h1>",
        "<p>Merci de confirmer que vous n’êtes pas un robot.",
        "<meta name=robots content=noindex><script>window._cf_chl_opt = {}</script>",
        f'<script id="anubis_challenge" type="application/json">{{}}</script><p>{" ".join(prose("a", "en", 3))}',
    ],
)
def test_a_challenge_counts_as_an_error_page(result_of, html):
    assert result_of(html) == CHALLENGE


@pytest.mark.parametrize(
    "html",
    [
        f"<title>Captcha</title><p>Web chce vědět, že nejste robot.<p>{' '.join(prose('a', 'cs', 3))}",
        f"<title>Kontakt</title>{MENU}<p>Napište nám. Před odesláním potvrďte, že nejste robot.",
        "<title>Just a moment with the mayor</title><p>We met her on the bridge and asked about the new school.",
    ],
)
def test_a_page_that_speaks_of_challenges_stays(result_of, html):
    assert isinstance(result_of(html), ProcessedPage)


def test_a_local_file_is_no_challenge(result_of):
    assert isinstance(result_of("<p>Tell me now that you are not a robot, she said.", "file:///a.html"), ProcessedPage)
