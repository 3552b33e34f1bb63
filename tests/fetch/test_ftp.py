"""FTP: listings as servers print them, and conversations that go wrong."""

import asyncio
import contextlib
import socket

import pytest
from fetch.wire import Session, fetch
from ftp_site import serving_ftp
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.filesystems import AbstractedFS
from pyftpdlib.handlers import FTPHandler

from rpavouk.fetch.ftp_listing import name_in
from rpavouk.fetch.links import parse_start

WITH_A_NAME = [
    "type=file;size=12;UNIX.mode=0644; a 1.txt",
    "type=file;media-type=text/plain; a 1.txt",
    "-rw-r--r--   1 ftp      ftp          1234 Feb 29 12:30 a 1.txt",
    "-rw-r--r--+  1 1000     1000         1234 Jan  5  1999 a 1.txt",
    "-rw-r--r--   1 owner 1234 Jan  5  1999 a 1.txt",
    "drwxrwsr-t   2 Domain Users staff 4096  5. \xfano 12:30 a 1.txt",
    "-rw-r--r-- 1 ftp ftp 1234 2020-01-05 12:30 a 1.txt",
    "-rw-r--r-- 1 ftp ftp 1234 2020-01-05 12:30:01.000000000 +0100 a 1.txt",
    "lrwxrwxrwx   1 ftp ftp 9 Jan  5 12:30 a 1.txt -> ../b/c.txt",
    "----------   1 owner    group            1234 Jan  5  9:30 a 1.txt",
    "01-05-20  09:30AM                 1234 a 1.txt",
    "01-05-2020  09:30PM       <DIR>          a 1.txt",
    "2020-01-05  21:30            1,234,567 a 1.txt",
    "05.01.2020  21:30    <JUNCTION>     a 1.txt",
    "- [RWCEAFMS] admin 1234 Jan 05 12:30 a 1.txt",
    "+i8388621.48594,m825718503,r,s280,\ta 1.txt",
]
WITHOUT = [
    *(
        "total 12",
        "celkem 12",
        "",
        "/pub:",
        "ls: cannot open: Permission denied",
        "3 File(s) 1,234 bytes",
        "x" * 70_000,
    ),
    *("drwxr-xr-x 2 ftp ftp 4096 Jan  5 12:30 .", "01-05-20  09:30AM <DIR> ..", "size=1;Type=cdir; /pub"),
]


@pytest.mark.parametrize("line", WITH_A_NAME)
def test_the_name_is_found(line):
    assert name_in(f"{line}\r\n") == "a 1.txt"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("a.txt", "a.txt"),
        ("PUB.DIR;1    1/16  5-JAN-2020 12:30:01 [FTP] (RWE,RWE,,)", "PUB"),
        ("-rw-r--r-- 1 ftp ftp 12 Jan  5 12:30 1 May 2020 notes", "1 May 2020 notes"),
        ("-rw-r--r-- 1 0 0 12 Jan  5  2020 2019 report", "2019 report"),
    ],
)
def test_other_names(line, name):
    assert name_in(line) == name


def test_lines_without_a_name_do_not_fail_the_folder(tmp_path):
    class Files(AbstractedFS):
        def format_list(self, *_):
            yield "\r\n".join([*WITHOUT, *WITH_A_NAME]).encode("latin-1")

    (users := DummyAuthorizer()).add_anonymous(str(tmp_path))
    commands = {name: rule for name, rule in FTPHandler.proto_cmds.items() if name != "MLSD"}
    with serving_ftp(authorizer=users, abstracted_fs=Files, proto_cmds=commands) as host:
        url = f"ftp://{host}/"
        assert fetch(url).links == [f"{url}a%201.txt"] * len(WITH_A_NAME)


class Script:
    """An FTP server that gives set replies. It has one file, `a`, and knows no EPSV."""

    def __init__(self, serve, **replies):
        self.commands, self.data = [], socket.create_server(("127.0.0.1", 0))
        high, low = divmod(self.data.getsockname()[1], 256)
        usual = {"USER": "331 a", "PASS": "230 a", "CWD": "550 a", "TYPE": "200 a", "RETR": "150 a\r\n226 a"}
        usual |= {"HELLO": "220 a", "PASV": "227 Passive (127,0,0,1,PORT)"}
        self.replies = {name: text.replace("PORT", f"{high},{low}") for name, text in (usual | replies).items()}
        server = serve(b"")
        server.finish_request, self.url = self._talk, server.url.replace("http", "ftp")

    def _talk(self, connection, _):
        with contextlib.suppress(OSError), self.data, connection.makefile("rb") as lines:
            connection.sendall(f"{self.replies['HELLO']}\r\n".encode())
            for line in lines:
                self.commands.append(line.decode("latin-1").strip())
                reply = self.replies.get(self.commands[-1].split()[0], "502 a")
                if reply.startswith("150"):
                    with self.data.accept()[0] as data:
                        data.sendall(b"text")
                connection.sendall(f"{reply}\r\n".encode())


@pytest.mark.parametrize("reply", ["227 Passive (127,0,0,9,PORT)", "227 Passive 127,0,0,1,PORT", "227 =127,0,0,1,PORT"])
def test_data_comes_from_the_server_itself_however_it_names_the_port(serve, reply):
    assert fetch(f"{Script(serve, PASV=reply).url}a").data == b"text"


@pytest.mark.parametrize(
    ("replies", "detail"),
    [
        ({"RETR": "150 a\r\n426 Aborted"}, "FTP 426"),
        ({"RETR": "550 No such file"}, "FTP 550"),
        ({"PASV": "227 Passive"}, "the transfer failed"),
        ({"EPSV": "229 Passive"}, "the transfer failed"),
        ({"EPSV": "229 Passive (|||99999|)"}, "the transfer failed"),
        ({"HELLO": f"220-{'a' * 999}\r\n" * 2000 + "220 a"}, "the transfer failed"),
    ],
)
def test_a_transfer_that_goes_wrong_gives_no_body(serve, replies, detail):
    assert fetch(f"{Script(serve, **replies).url}a").detail == detail


@pytest.mark.parametrize("form", ["me:a%0D%0ADELE%20a@{}a", "me%0ADELE%20a@{}a", "{}a%0D%0ADELE%20a"])
def test_an_address_cannot_add_a_command(serve, form):
    script = Script(serve)
    start = parse_start("ftp://" + form.format(script.url.removeprefix("ftp://")))

    async def main():
        async with Session() as session:
            return await session.get(start.url, credentials=start.credentials)

    assert (asyncio.run(main()).detail, script.commands) == ("a line break in the address", [])
