"""The names in an FTP server's listing of a folder. Only MLSD has a standard; LIST is whatever the system prints."""

import re

MAX_LINE = 1000
_TIME_OR_YEAR = r"(?:\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?|\d{4})"
_UNIX_DATE = rf"(?:\S+ +\d\d?\.? +{_TIME_OR_YEAR}|\d\d?\.? +\S+ +{_TIME_OR_YEAR}|\d{{4}}-\d\d-\d\d +{_TIME_OR_YEAR})"
_FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        r"(?:[\w.-]+=[^; ]*;)+ (?P<name>.+)",  # MLSD
        rf"[-bcdlps][-a-zA-Z]{{9}}\S* +(?:\S+ +){{0,5}}?\d+ +{_UNIX_DATE}(?: [-+]\d{{4}})? +(?P<name>.+)",  # ls -l
        r"\d{2,4}[-/.]\d\d[-/.]\d{2,4} +\d\d?:\d\d(?::\d\d)? ?(?:[AaPp][Mm])? +(?:<\w+>|[\d,.]+) +(?P<name>.+)",  # DOS
        rf"[-d] +\[[-A-Z]+\] +\S+ +\d+ +{_UNIX_DATE} +(?P<name>.+)",  # NetWare
        r"\+[^\t]*\t(?P<name>.+)",  # EPLF
        r"(?P<name>\S+?)(?:\.DIR)?;\d+(?:\s.*)?",  # VMS
        r"(?P<name>\S*[^\s:])",  # a bare name
    )
]
_THE_FOLDER_ITSELF = re.compile(r"(?:\S*;)?type=[cp]dir;", re.I)


def name_in(line: str) -> str | None:
    """None for a line such as `total 12`."""
    line = line.rstrip("\r\n")
    if len(line) > MAX_LINE or _THE_FOLDER_ITSELF.match(line):
        return None
    if not (found := next(filter(None, (form.fullmatch(line) for form in _FORMS)), None)):
        return None
    name = found["name"].partition(" -> ")[0] if line.startswith("l") else found["name"]
    name = name.rstrip("/").rpartition("/")[2]
    return None if name in ("", ".", "..") else name
