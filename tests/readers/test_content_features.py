"""The values that the bundled trees were fitted on. If one of them has to change, the trees have to be refitted."""

import pytest

from rpavouk.readers.html import content
from rpavouk.readers.html.content.features import FIRST_NAMES, NAMES, Features
from rpavouk.readers.html.parser import outline_of

PAGE = """<title>Jaro na Šumavě | Zpravodaj</title>
<nav><a href=/>Úvod</a></nav>
<div class=content>
  <section>
    <h1>Jaro na Šumavě</h1><input>
    <article>
      <p>Na horách ještě leží sníh, ale v údolích už kvetou první bledule.</p>
      <div class=post><img src=a><img src=b>
        <p>Od <b>1. dubna</b> jezdí vlak, <a href=/bus>autobus</a> i lanovka<br>a mapa je na adrese <code>/mapa</code>.
        <p>Cesty k jezerům zůstanou kvůli hnízdění tetřevů zavřené až do léta
      </div>
    </article>
  </section>
  <ul><li><a href=/vice>Více</a></ul>
</div>
<footer>© Zpravodaj</footer>"""

# The paragraphs' lengths, and the prose of the three long ones
MENU, HEADLINE, LEAD, MIDDLE, LAST, MORE, FOOTER = LENGTHS = (4, 14, 65, 68, 66, 4, 11)
LEAD_PROSE, MIDDLE_PROSE, LAST_PROSE = LEAD - 40, MIDDLE * (1 - 7 / 69) - 40, (LAST - 40) * 0.3
PROSE = LEAD_PROSE + MIDDLE_PROSE + LAST_PROSE
PROSES = (0, 0, LEAD_PROSE, MIDDLE_PROSE, LAST_PROSE, 0, 0)
MIDDLE_LINKED = MIDDLE * 7 / 69  # the densities of markup go by bytes, of which it has 69
ABSENT = 2


def described(html, first_ratings=None):
    features = Features(outline_of(html, with_hints=True))
    if first_ratings:
        features.add_context(first_ratings)
    return [dict(zip(NAMES, row, strict=True)) for row in features.values.tolist()]


def under(prefix, features):
    return {name.removeprefix(prefix): value for name, value in features.items() if name.startswith(prefix)}


def prefixed(prefix, **features):
    return {f"{prefix}.{name}": value for name, value in features.items()}


def group(level, *, lengths, linked, prose, fields):
    return prefixed(
        f"groups.{level}",
        paragraphs=len(lengths),
        mean_length=sum(lengths) / len(lengths),
        link_density=linked / sum(lengths),
        prose_share=prose / (PROSE + 1),
        prose_density=prose / sum(lengths),
        images_per_paragraph=2 / len(lengths),
        fields_per_paragraph=fields / len(lengths),
        cue_density=0,
    )


def relation(name, *, distance, prose_between, levels, fork, branch):
    """`fork` and `branch` are slices of the page's paragraphs."""
    return prefixed(
        name,
        distance=distance,
        prose_between=prose_between,
        linked_between=0,
        levels_above_landmark=levels[0],
        levels_above_paragraph=levels[1],
        fork_prose_share=sum(PROSES[fork]) / (PROSE + 1),
        fork_link_density=MIDDLE_LINKED / sum(LENGTHS[fork]),
        branch_paragraphs=len(LENGTHS[branch]),
        branch_prose_share=sum(PROSES[branch]) / (PROSE + 1),
        branch_link_density=MIDDLE_LINKED / sum(LENGTHS[branch]),
        branch_cue_density=0,
    )


def hint(lengths, prose):
    return (prose + 0.1 * sum(lengths)) / (PROSE + 0.1 * sum(LENGTHS) + 1)


def test_every_feature_of_the_first_trees_has_its_value():
    expected = {
        **prefixed("text", length=MIDDLE, letter_share=50 / 68, capitals_per_word=1 / 14, digit_share=1 / 68),
        **prefixed("text", commas=1, stops=2, separators_per_word=1 / 14, comma_density=1 / 68),
        **prefixed("text", ending=3, has_copyright=0, prose=MIDDLE_PROSE),
        **prefixed("text", currencies=0, quotes=0, colon_at=-1, starts_small=0),
        # The page has no cues, records or shared stems; test_content_landmarks.py has.
        **{name: 0 for name in FIRST_NAMES if name.startswith(("wording.", "record.", "outer_record."))},
        "wording.first_cue_at": -1,
        **prefixed("markup", before_link=25, after_link=37, images_before=2),
        **prefixed("markup", link_repeats=1, link_stays=1, is_wrapped=0),
        **prefixed("same_path", link_density=MIDDLE_LINKED / (MIDDLE + LAST), cut_off_share=0),
        **relation("to_headline", distance=2, prose_between=25, levels=(1, 3), fork=slice(1, 5), branch=slice(2, 5)),
        **relation("to_body", distance=0, prose_between=0, levels=(0, 1), fork=slice(3, 5), branch=slice(3, 4)),
        **prefixed("section", distance=2, tag=6, link_density=0, pointer_cues=0, comment_cues=0, since_comment_cue=-1),
        **prefixed("page", is_article=-1, body_prose_share=(PROSE - LEAD_PROSE) / (PROSE + 1)),
        **prefixed("page", headline_score=2 / 3 + 0.5, message_share=0, product_share=0, titled_record_share=0),
        **prefixed("markup", link_density=7 / 69, emphasis_density=8 / 69, code_density=5 / 69),
        **prefixed("markup", links=1, line_breaks=1, tag=1),
        "occurrences": 1,
        "title_share": 0,
        **prefixed("same_path", paragraphs=2, mean_length=67, prose_share=(PROSE - LEAD_PROSE) / (PROSE + 1)),
        "page_prose": PROSE,
        "page_link_density": (MENU + MIDDLE_LINKED + MORE) / sum(LENGTHS),
        **group(0, lengths=LENGTHS[3:5], linked=MIDDLE_LINKED, prose=PROSE - LEAD_PROSE, fields=0),
        **group(1, lengths=LENGTHS[2:5], linked=MIDDLE_LINKED, prose=PROSE, fields=0),
        **group(2, lengths=LENGTHS[1:5], linked=MIDDLE_LINKED, prose=PROSE, fields=1),
        **group(3, lengths=LENGTHS[1:6], linked=MIDDLE_LINKED + MORE, prose=PROSE, fields=1),
        **prefixed("place", position=3 / 7, since_h1=2, since_headline=2),
        **prefixed("place", prose_before=LEAD_PROSE / (PROSE + 1), prose_after=(LAST_PROSE + 1) / (PROSE + 1)),
        **prefixed("previous", length=LEAD, link_density=0, tag=1, ending=3, cue_density=0, has_same_path=0),
        **prefixed("next", length=LAST, link_density=0, tag=1, ending=0, cue_density=0, has_same_path=1),
        **{name: ABSENT for name in NAMES if name.startswith("hints.")},
        "hints.article": hint(LENGTHS[3:5], PROSE - LEAD_PROSE),
        "hints.<article>": hint(LENGTHS[2:5], PROSE),
        "hints.<section>": hint(LENGTHS[1:5], PROSE),
        "hints.content": hint(LENGTHS[1:6], PROSE),
    }

    middle = described(PAGE)[3]

    assert {name: middle[name] for name in FIRST_NAMES} == pytest.approx(expected, rel=1e-5)


def test_every_feature_of_the_context_has_its_value():
    ratings = [0.1, 0.8, 0.6, 0.5, 0.9, 0.2, 0.3]
    contents = [rating * length for rating, length in zip(ratings, LENGTHS, strict=True)]
    page_content = sum(contents) + 1

    def rated_group(level, part):
        return prefixed(
            f"groups.{level}",
            content_density=sum(contents[part]) / sum(LENGTHS[part]),
            content_share=sum(contents[part]) / page_content,
            mean_rating=sum(ratings[part]) / len(ratings[part]),
        )

    def side(name, part, **features):
        density = sum(contents[part]) / (sum(LENGTHS[part]) + 1)
        return prefixed(name, content_density=density, content_share=sum(contents[part]) / page_content, **features)

    expected = {
        "rating": 0.5,
        "relative_rating": 0.5 / 0.9,
        "page_content": page_content,
        "page_content_density": page_content / sum(LENGTHS),
        "content_before": sum(contents[:3]) / page_content,
        "content_after": 1 - sum(contents[:4]) / page_content,
        "same_path_content_density": sum(contents[3:5]) / (MIDDLE + LAST),
        "same_path_content_share": sum(contents[3:5]) / page_content,
        **rated_group(0, slice(3, 5)),
        **rated_group(1, slice(2, 5)),
        **rated_group(2, slice(1, 5)),
        **rated_group(3, slice(1, 6)),
        **side("before", slice(0, 3), adjacent_rating=0.6, second_rating=0.8, best_near_rating=0.8),
        **prefixed("before", distance_to_sure=2, kinship_with_sure=6),
        **side("after", slice(4, 7), adjacent_rating=0.9, second_rating=0.2, best_near_rating=0.9),
        **prefixed("after", distance_to_sure=1, kinship_with_sure=8),
        **relation("to_core", distance=0, prose_between=0, levels=(0, 3), fork=slice(1, 5), branch=slice(2, 5)),
        "branch_content_density": sum(contents[2:5]) / sum(LENGTHS[2:5]),
        "core_content_share": sum(contents[1:5]) / page_content,
        "record_content_density": -1,
        "in_content": 0,
        "gap_from_headline": LEAD - contents[2],
        "run_gain": 1,
    }

    assert under("context.", described(PAGE, ratings)[3]) == pytest.approx(expected, rel=1e-5)


def test_the_bundled_trees_give_fixed_ratings():
    expected = [0.0162, 0.7252, 0.945, 0.9443, 0.952, 0.0593, 0.0176]
    assert content.rate(outline_of(PAGE, with_hints=True)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("markup.tag", [41, 6, 1, 1, 1, 3, 31]),
        ("previous.tag", [0, 41, 6, 1, 1, 1, 3]),
        ("next.link_density", [0, 0, 7 / 69, 0, 1, 0, 0]),
        ("title_share", [0, 14 / 26, 0, 0, 0, 0, 0]),
        ("place.since_h1", [-1, 0, 1, 2, 3, 4, 5]),
        ("text.has_copyright", [0, 0, 0, 0, 0, 0, 1]),
    ],
)
def test_a_feature_follows_the_page(name, expected):
    assert [paragraph[name] for paragraph in described(PAGE)] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "ending"),
    [("Ano.", 3), ("是。", 3), ("„Ano“", 3), ("Viz:", 2), ("Kdo?", 1), ("Úvod", 0), ("Více »", -1), ("Více...", -1)],
)
def test_the_last_mark_gives_the_ending(text, ending):
    assert described(f"<p>{text}")[0]["text.ending"] == ending


def test_chinese_characters_count_threefold_and_their_marks_are_known():
    text = under("text.", described("<p>天冷，下雪。")[0])
    assert (text["length"], text["commas"], text["stops"]) == (18, 1, 1)


def test_a_repeated_text_is_counted():
    assert [paragraph["occurrences"] for paragraph in described("<p>Více<p>Úvod<p>Více")] == [2, 1, 2]


@pytest.mark.parametrize(
    ("attribute", "kinds"),
    [
        ("class='mainNav side-bar2'", {"content", "navigation", "sidebar"}),
        ("id=pagefooter", {"content", "footer"}),
        ("class=footnotes", {"notes"}),
        ("role=ad", {"advert"}),
        ("class=roads", set()),
        ("aria-hidden=true", {"hidden"}),
        ("aria-hidden=none", set()),
        ("aria-hidden=false", set()),
        ("style='color: red; display: none'", {"hidden"}),
    ],
)
def test_an_attribute_hints_by_its_words(attribute, kinds):
    hints = under("hints.", described(f"<div {attribute}>Úvod</div>")[0])
    assert {kind for kind, value in hints.items() if value != ABSENT} == kinds


def test_a_page_without_text_has_no_rows():
    assert described("<img src=a>") == []


def test_a_context_keeps_nothing_of_the_one_before():
    reused, fresh = (Features(outline_of(PAGE, with_hints=True)) for _ in range(2))
    reused.add_context([0.9] * len(LENGTHS))
    reused.add_context([0.1] * len(LENGTHS))
    fresh.add_context([0.1] * len(LENGTHS))
    assert reused.values.tolist() == fresh.values.tolist()
