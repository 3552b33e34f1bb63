"""TEI P5: a teiCorpus with one TEI element per document."""

from collections.abc import Iterable
from html import escape
from typing import BinaryIO

from rpavouk.document import StoredDocument
from rpavouk.export import _render
from rpavouk.export.fields import described
from rpavouk.export.names import language_name
from rpavouk.version import VERSION

_NOT_XML = ("\ufffe".encode(), "\uffff".encode())


def write(documents: Iterable[StoredDocument], file: BinaryIO) -> None:
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">\n')
    for number, document in enumerate(documents):
        fields = {name: escape(value) for name, value in described(document).items()}
        language = fields.get("lang", "")
        if not number:
            title = f"{language_name(language)} web corpus"
            file.write(_header(title, f"<p>Exported by rpavouk {VERSION}.</p>", "<p>Web pages.</p>").encode())
        body = _render.tei(document.tagged)
        for character in _NOT_XML:
            body = body.replace(character, "\ufffd".encode())
        start = f'<TEI n="{fields["id"]}">\n{_document_header(fields)}<text xml:lang="{language}"><body>\n'
        file.writelines([start.encode(), body, b"</body></text>\n</TEI>\n"])
    file.write(b"</teiCorpus>\n")


def _document_header(fields: dict[str, str]) -> str:
    def filled(*templates: tuple[str, str]) -> str:
        return "".join([template.format(fields[name]) for name, template in templates if name in fields])

    terms = filled(("licence", "<p>Licence: {}</p>"), ("labels", "<p>Opt-outs: {}</p>"))
    source = filled(("url", '<idno type="URL">{}</idno>'), ("fetched", '<date type="fetched" when="{}"/>'))
    title = fields.get("title") or fields.get("url") or fields["id"]
    return _header(title, terms or "<p>No licence is recorded.</p>", f"<bibl>{source}</bibl>")


def _header(title: str, publication: str, source: str) -> str:
    return (
        f"<teiHeader><fileDesc><titleStmt><title>{title}</title></titleStmt>"
        f"<publicationStmt>{publication}</publicationStmt><sourceDesc>{source}</sourceDesc></fileDesc></teiHeader>\n"
    )
