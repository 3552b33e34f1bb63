import datetime
import random

import pytest

from rpavouk.readers.html.metadata.dates import find_dates, stated_day
from rpavouk.readers.html.page import parse_html

TEXT = "<p>" + "The river rose all night, and by the morning the lower meadows were under water. " * 2


def published(date, language="", text=TEXT):
    return parse_html(f'<html lang="{language}"><title>Voda</title><h1>Voda</h1><p>{date}</p>{text}').metadata.published


@pytest.mark.parametrize(
    "written",
    [
        *["3. 4. 2021", "3.4.2021", "03.04.21", "3. IV. 2021", "2021-04-03", "2021/04/03", "2021. 04. 03."],
        *["3. dubna 2021", "sobota 3. duben 2021 v 10:15", "3. apríla 2021", "3. aprila 2021", "3 kwietnia 2021 r."],
        *[
            "3 апреля 2021 г.",
            "3 апр. 2021",
            "3-го апреля 2021 года",
            "Апрель 3, 2021",
            "3 квітня 2021",
            "3 апреля 2021г.",
        ],
        *["April 3, 2021", "Apr. 3rd, 2021", "3rd of April 2021", "Sat 03 Apr 2021", "03-Apr-2021", "3 Apr, 21"],
        *["Apr 3 2021", "2021 Apr 3", "2021-Apr-03", "APRIL 03, 2021 at 9:15 pm", "Sat Apr 3 10:15:00 2021"],
        *["3. April 2021", "samedi 3 avril 2021 à 09h08", "3 avr. 2021", "3 de abril de 2021", "3 de abril del 2021"],
        *[
            "abril 3, 2021",
            "3. travnja 2021.",
            "3 aprile 2021",
            "3 d’abril de 2021",
            "2021. április 3.",
            "3 Nisan 2021",
        ],
        *["2021 m. balandžio 3 d.", "3. huhtikuuta 2021", "3 Απριλίου 2021", "3 अप्रैल 2021"],
        *[
            "2021年4月3日",
            "二〇二一年四月三日",
            "２０２１年４月３日",
            "2021년 4월 3일",
            "٣ أبريل ٢٠٢١",
            "3 เมษายน 2564",
        ],
        *[
            "3<sup>rd</sup> April 2021",
            "<b>03</b><span>Apr</span><i>2021</i>",
            "3.&nbsp;4.&nbsp;2021",
            "2021-04-03T10:15:00Z",
        ],
        *["10:15 03.04.2021", "dubna 03, 2021", "Duben 3rd, 2021", "3. 4. 2021 10.15 - 5 min"],
    ],
)
def test_a_date_is_read_as_sites_write_it(written):
    assert published(written) == "2021-04-03"


@pytest.mark.parametrize(
    "written", ["1er avril 2021", "1º de abril de 2021", "April 1st 2021", "1<sup>er</sup> avr. 2021"]
)
def test_the_first_of_a_month_may_be_an_ordinal(written):
    assert published(written) == "2021-04-01"


@pytest.mark.parametrize(
    "written",
    [
        "duben 2021",
        "April 2021",
        "3. dubna",
        "© 2021",
        "31. 4. 2021",
        "1.2.21",
        "v1.10.21",
        "10.10.10.10",
        "1. 1. 1970",
    ],
)
def test_what_is_no_whole_day_is_no_date(written):
    assert published(written) is None


@pytest.mark.parametrize(
    ("written", "language", "expected"),
    [
        ("03/04/2021", "fr", "2021-04-03"),
        ("03/04/2021", "en-GB", "2021-04-03"),
        ("03/04/2021", "en-US", "2021-03-04"),
        ("03/04/2021", "en", None),
        ("03/04/2021", "", None),
        ("03/04/21", "cs", None),
        ("03/04/21", "fr", "2021-04-03"),
        ("13/04/2021", "en-US", "2021-04-13"),
        ('<time datetime="2021-03-04T10:00">03/04/21</time>', "cs", "2021-03-04"),
        ("3. listopada 2021", "hr", "2021-10-03"),
        ("3 listopada 2021", "pl", "2021-11-03"),
        ("3. listopad 2021", "cs-CZ", "2021-11-03"),
        ("3. listopad 2021", "", None),
    ],
)
def test_a_date_with_two_readings_needs_evidence(written, language, expected):
    assert published(written, language) == expected


def test_tens_are_read_in_chinese_numerals():
    assert [published(f"二〇二一年{day}") for day in ("十月十日", "十二月二十五日")] == ["2021-10-10", "2021-12-25"]


def test_the_pages_other_dates_show_the_order_of_day_and_month():
    assert published("03/04/2021", "en-US", f"{TEXT}<aside>Older: 25/12/2020</aside>") == "2021-04-03"


def test_the_letters_of_the_text_outweigh_a_themes_english():
    czech = "<p>" + "Řeka stoupala celou noc a ráno už byly dolní louky pod vodou. " * 3

    assert [published(date, "en", czech) for date in ("03/04/2021", "3. listopad 2021")] == ["2021-04-03", "2021-11-03"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("2021-04-03T23:30:00-08:00", "2021-04-03"),
        ("20210403", "2021-04-03"),
        ("Sat, 03 Apr 2021 10:00:00 GMT", "2021-04-03"),
        ("0001-01-01T00:00:00Z", None),
        ("2021-04", None),
        ("1617400000", None),
    ],
)
def test_a_stated_day_is_not_moved_to_another_time_zone(value, expected):
    assert stated_day(value) == expected


def test_any_day_is_read_back_in_any_form():
    chance = random.Random(1)
    for _ in range(300):
        day = datetime.date(1995, 1, 1) + datetime.timedelta(chance.randrange(15_000))
        written = f"{day:{chance.choice(['%d.%m.%Y', '%Y-%m-%d', '%B %d, %Y', '%d %b %Y', '%Y年%m月%d日'])}}"

        assert find_dates(f"| {written} |") == [(2, 2 + len(written), {"": day.isoformat()})]
