import html
import re


def fate(page):
    """As far as one page shows it."""
    return page.refusal.fate if page.refusal else "stored" if page.doubt is None else "held"


def texts(page):
    """The paragraphs of each language."""
    found = {}
    for document in page.documents:
        parts = re.split(r"(?m)^<p.*\n", document.tagged.decode())[1:]
        joined = [re.sub(r"\n<D>\n(<s.*\n)?<f.*?>", "", part) for part in parts]
        found[document.metadata.language] = [html.unescape(" ".join(re.sub("<.*?>", "", p).split())) for p in joined]
    return found
