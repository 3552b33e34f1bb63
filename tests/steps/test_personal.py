import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpavouk.readers.html.page import parse_html
from rpavouk.steps import Draft
from rpavouk.steps.personal import EMAIL, PHONE, mask, mask_personal


@pytest.mark.parametrize(
    "address",
    [
        "jan@example.org",
        "Jan.Novak+web@mail.example.co.uk",
        "jiří.novák@příklad.example",
        "o'neill@example.org",
        "почта@пример.рф",
        "jan (at) example (dot) org",
        "jan[zavináč]example.org",
        "jan [tečka] novak [AT] example.org",
    ],
)
def test_an_email_address_is_masked_whole(address):
    assert mask(f"Pište na {address}. Díky") == f"Pište na {EMAIL}. Díky"


@pytest.mark.parametrize(
    "number",
    [
        *["+420 602 123 456", "+420602123456", "(+420) 602 123 456", "00420 602 123 456", "602 123 456"],
        *["602 12 34 56", "(212) 555-0142", "1-800-555-0142", "212.555.0142", "+44 (0)20 7946 0958", "030/1234567"],
        *["(030) 123 45 67", "01 23 45 67 89", "01.23.45.67.89", "8 (495) 123-45-67", "602 123 456 603 123 456"],
        *["224 12 34 56", "602-123-456", "8-916-123-4567", "138-1234-5678", "501 234 567", "8 (017) 222-33-44"],
    ],
)
def test_a_number_of_a_telephones_shape_is_masked(number):
    assert mask(f"Jsme na {number}, ozvěte se.") == f"Jsme na {PHONE}, ozvěte se."


@pytest.mark.parametrize(("number", "country"), [("912 34 567", "NO"), ("20 12 34 56", "DK"), ("2234 5678", "HK")])
def test_a_number_without_a_prefix_is_tried_in_the_country_of_the_page(number, country):
    assert (mask(f"na {number}."), mask(f"na {number}.", country)) == (f"na {number}.", f"na {PHONE}.")


@pytest.mark.parametrize("cue", ["Tel.", "tel: ", "Telefon ", "Fax ", "volejte na ", "Телефон: ", "电话", "☎ "])
def test_any_long_number_is_masked_after_a_word_for_telephone(cue):
    assert mask(f"{cue}5805240") == f"{cue}{PHONE}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(602 123 456)", f"({PHONE})"),
        ("<jan@example.org>", f"<{EMAIL}>"),
        ("Pište...jan@example.org", f"Pište...{EMAIL}"),
        ("请写信到jan@example.org联系我们", f"请写信到{EMAIL}联系我们"),
    ],
)
def test_the_text_around_stays(text, expected):
    assert mask(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *["01.02.2024", "01. 02. 2024", "2024-02-01 08:30", "09/11/2001", "01/2020-12/2021", "08.00-16.00"],
        *["1914–1918", "1999 2000 2001", "v letech 1620-1648", "They call it 1914-1918", "television 12345678"],
        *["250 000 000", "254 365 120 Kč", "$254 365 120", "1 234 567,89", "+1 234 567 %", "0.123456789"],
        *["mobilních 1 500 000", "Telefónica má 7 654 321", "telefon za 1 234 567 Kč", "+12.3456789"],
        *["978-80-7203-123-4", "0-306-40615-2", "ISBN 0306406152", "IČO: 00216208", "192.168.100.200"],
        *["@jan", "3 ks @ 20.50", "balík@1.2.3", "jan@localhost", "https://example.org/0123456789"],
        *["doi:10.1000/j.pavouk.2021.04.017", "faktura 2024-00153", "č. j. 2024/12345", "Baltimore, MD 21201-2345"],
        *["Pavouci 214 / 231-236", "Sítě 51 / 527 / 561-562", "123 456 789", "Strana 1 2 3 4 5 6 7 8 9"],
    ],
)
def test_dates_sums_years_and_other_numbers_stay(text):
    assert mask(text) == text


@pytest.mark.parametrize("piece", ["a", "a.", "a@", "1", "(1", "@a-", "a (at) "])
def test_a_long_run_that_only_begins_like_personal_data_stays(piece):
    assert mask(text := piece * 20_000) == text


@given(st.text("až .,@-\n"))
def test_placeholders_stay_as_they_are(text):
    assert mask(f"{EMAIL} {PHONE} {text}") == f"{EMAIL} {PHONE} {mask(text)}"


def test_the_headline_and_the_author_are_masked_too():
    page = parse_html('<meta name="author" content="Jan Malý, jan@example.org"><h1>Volejte +420 601 234 567</h1>')

    masked = mask_personal(Draft(page.metadata, page, page.paragraphs, [None], range(1), None, None, {})).metadata

    assert (masked.headline, masked.author) == (f"Volejte {PHONE}", f"Jan Malý, {EMAIL}")
