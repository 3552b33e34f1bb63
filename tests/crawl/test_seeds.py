"""Lists and tables of start addresses."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from web import stored

from rpavouk.crawl.seeds import read_seeds
from rpavouk.errors import InputError

A, B = "http://a.example/", "https://b.example/x"


@pytest.fixture
def read(tmp_path):
    def run(text, name="seeds.txt"):
        (path := tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return [start.url for start in read_seeds(path)]

    return run


@pytest.mark.parametrize(
    "text",
    [
        "a.example\nhttps://b.example/x,y\n",
        "\ufeffURL\r\n\r\n  A.example  # the first, of two\r\n# none\r\nhttps://b.example/x,y#top",
        '"a.example",\r"https://b.example/x,y";;\r',
        "1. a.example\n- <https://b.example/x,y>",
        "a.example,https://b.example/x,y",
        "a.example\thttps://b.example/x,y\t# c.example",
        "Adresa\na.example\nhttps://b.example/x,y",
        "Exported on 12.03.2024\n\na.example\nhttps://b.example/x,y",
    ],
)
def test_seed_lists_as_people_type_them(read, text):
    assert read(text) == [A, f"{B},y"]


@pytest.mark.parametrize("name", ["seeds.txt", "seeds.csv"])
@pytest.mark.parametrize(
    "paths",
    [
        ["b?x=1,2"],
        ["b?x=1,2", "c?x=3,4"],
        ["art,123,title.html", "story,45,other.html"],
        ["art,123", "art,456"],
        ["a;jsessionid=1", "b;jsessionid=2"],
        ["wiki/Paris,_Texas", "wiki/Athens,_Ohio"],
        ["0,,123,00.html", "", "x,y"],
        ["?f=a|b&c=1"],
    ],
)
def test_delimiters_inside_the_addresses_of_a_list_stay(read, paths, name):
    urls = [A + path for path in paths]
    assert read("\n".join(urls), name) == urls


@pytest.mark.parametrize(
    "text",
    [
        f"{A},news\n{B},sport",
        f"{A},2024-03-12\n{B},12.03.2024",
        f"{A}\t12.03.2024\n{B}\t1.10.2023",
        f"{A}\t1.2.3.4\n{B}\t10.0.0.1",
        f"{A}\tNode.js\n{B}\treport.docx",
        f"{A}, 3.14\n{B}, v1.20",
        f"{A};jan@c.example\n{B};eva@c.example",
        f"{A};news, sport\n{B};1,5",
        f"{A},news;sport\n{B},art",
        f"a.example,cs\n{B},sk",
        f"1,a.example\n2,{B}",
        f'{A}\t"Best" of all\n{B}\t"5 disks',
        f"Our #1 site,{A}\nSeznam.cz,{B}",
        f"name,url,referrer\nASP.NET,{A},http://c.example/\nSeznam.cz,{B},http://d.example/",
        f"Pořadí;Zdroj;Datum\r\n1;{A};1.2.2024\r\n;;\r\n2;{B};\r\n",
        f"sep=;\n{A};1\n{B};2",
        f'"note","link"\n"two\n# lines, and ""quotes""","{A}"\n"","{B}"',
        f"Sites of March,,\n,,\nurl,topic,see\n{A},news,http://c.example/\n{B},art,\nTotal,2,",
        f'url,topic\n{A},news, and more\n# a "note"\n{B}',
        f"| site | topic |\n|---|---|\n| {A} | news |\n| {B} | art |",
        f"url\ttéma\r\n{A}\tzprávy\r\n{B}\tumění\r\n".encode("utf-16"),
        f"url;téma\r\n{A};zprávy\r\n{B};umění\r\n".encode("cp1250"),
    ],
)
def test_a_table_gives_its_addresses_and_nothing_else(read, text):
    assert read(text) == [A, B]


def test_a_table_of_one_row_is_told_by_its_name_or_by_a_slash(read):
    assert [read(f"{A},news"), read(f"{B},news", "seeds.csv"), read(f"{B},news")] == [[A], [B], [f"{B},news"]]


@pytest.mark.parametrize(
    ("notes", "name"),
    [(["news", "art", "sport"], "seeds.txt"), (["2024/03/12"] * 3, "seeds.txt"), (["news", "a=b", "art"], "seeds.csv")],
)
def test_a_repeated_address_or_one_odd_note_makes_no_list_of_a_table(read, notes, name):
    urls = [B, f"{B}y", f"{B}z", B]
    assert read("\n".join(f"{url},{note}" for url, note in zip(urls, [*notes, notes[2]], strict=True)), name) == urls


def test_a_table_keeps_which_addresses_had_no_scheme(tmp_path):
    (path := tmp_path / "seeds.csv").write_text(f"a.example,1\n{B},2")
    assert [start.is_bare for start in read_seeds(path)] == [True, False]


def test_rows_without_an_address_are_named(read, caplog):
    assert read(f"url,topic\n{A},news\nn/a,art\n,sport") == [A]
    assert "passed over 2 rows without an address. The first is line 3: 'n/a,art'" in caplog.text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("a.example\nmy favourite site", "line 2"),
        ("htp:/a.example\nb.example", "line 1"),
        ("a.example".encode("utf-16-le"), "not UTF-8"),
        ("a.example/\nb.example/žába".encode("cp1250"), "line 2.*not UTF-8"),
        (b"PK\3\4", "workbook"),
        ("#\n", "no address"),
        ("name,date\nJan,12.03.2024", "no address"),
        ("a.example jan@b.example", "jan@"),
        ("a.example/x y.html", "y.html"),
        ("a.example 12.03.2024", "a number or a date"),
        (f"{A}a,12\n{B},7", "line 1: cannot tell whether the ','"),
        (f"url,topic\n{B}?x=1,2,news", "line 2: it has more cells"),
        (f'url,topic\n{A},"news\n{B},art', "line 2"),
        ("a.example,ASP.NET,1", "columns 1 and 2"),
    ],
)
def test_a_seed_list_that_cannot_be_read_names_the_cause(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_the_advice_for_a_doubtful_list_works(read):
    text = f"{A}a,12\n{B},7"
    assert [read(f"sep=,\n{text}"), read(f"url\n{text}")] == [[f"{A}a", B], text.split()]


@given(
    paths=st.lists(st.sampled_from(["", "a", "b?x=1,2", "art,1,t.html", "c;p=1", "d/"]), min_size=1, unique=True),
    notes=st.lists(
        st.sampled_from(["news", "a, b; c", "12.03.2024", "7", "1.2.3.4", "j@c.example", "", 'x "y"']),
        min_size=1,
        max_size=3,
    ),
    column=st.integers(0, 3),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_table_with_a_header_gives_its_column(tmp_path_factory, paths, notes, column, delimiter, quoting):
    urls, text = [A + path for path in paths], io.StringIO()
    rows = [(["note"] * len(notes), "URL"), *((notes, url) for url in urls)]
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([*r[:column], u, *r[column:]] for r, u in rows)
    (path := tmp_path_factory.getbasetemp() / "seeds").write_text(text.getvalue())

    assert [start.url for start in read_seeds(path)] == urls


def test_a_crawl_starts_from_a_table(site, crawl, out, tmp_path):
    pages = [site.add("/a"), site.add("/b?x=1,2")]
    (seeds := tmp_path / "seeds.csv").write_text("".join(f"zprávy;{page}\n" for page in pages), "utf-8-sig")

    crawl("--seeds", seeds, "--scope", "host")

    assert stored(out) == pages
