"""Commands and their workers as forks of a Python that has done the imports, which are most of what a short run costs.

Each is still a process of its own, with its own arguments, pipes, folder and exit status. Run as a program, this is the
server that forks.
"""

import contextlib
import ctypes
import functools
import gc
import importlib
import itertools
import json
import os
import re
import runpy
import select
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rpavouk import system

IMPORTED = """
    api.corpora api.runs api.streams archive.builder archive.formats.records blocklist.files cli.ask.freq cli.ask.search
    cli.build cli.crawl crawl.crawler crawl.seeds export.exporter fetch.http.fetcher pipeline.extract pipeline.stages
    readers.html.shells.article readers.html.rewriting.shadow_roots steps.listings.verdict ui.work.process
"""
SERVERS = 3  # each hashes strings in its own way, as a command, its workers and the next command would
READ_LATER = re.compile(r"PYTEST_CURRENT_TEST|\w+_proxy|CRASH|BUG", re.IGNORECASE)  # variables that no import looks at
FOR_HELPERS = "RPAVOUK_TEST_SERVER"  # tells a command where its workers come from
EDITS = "RPAVOUK_TEST_EDITS"  # how many were made to the copy of the package that PYTHONPATH names
WITHOUT_HUGE_PAGES = 41  # PR_SET_THP_DISABLE: zeroing them would be much of a short run
MAX_REQUEST_BYTES, MAX_FILES = 2**18, 64


class Fork:
    """Like a `subprocess.Popen` of Python. `files` says which of our descriptors it gets under each number."""

    def __init__(self, address, args, files, env, cwd=".", process_group=None):
        self._connection, self.returncode = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET), None
        self._connection.connect(address)
        request = json.dumps([args, list(files), dict(env), str(Path(cwd).resolve()), process_group])
        socket.send_fds(self._connection, [request.encode()], list(files.values()))
        self.pid = int(self._connection.recv(64))

    def status(self, flags=0):
        """Waits for it, or with MSG_DONTWAIT gives None. Any number of threads may ask."""
        with contextlib.suppress(BlockingIOError):
            return int(self._connection.recv(64, socket.MSG_PEEK | flags))

    def wait(self):
        if self.returncode is None:
            self.returncode = self.status()
            self._connection.close()
        return self.returncode

    def kill(self):
        if self.returncode is None:
            os.kill(self.pid, signal.SIGKILL)


class Servers:
    """Each starts when it is first needed. What depends on the way in which Python starts is not forked."""

    def __init__(self, folder):
        self._folder, self._env, self._cwd = folder, dict(os.environ), Path.cwd()
        self._turns, self._lock, self._processes = itertools.cycle(range(SERVERS)), threading.Lock(), {}

    def run(self, args, stdin, cwd=".", env=os.environ, **options):
        """Run Python with `-m` or `-c` to its end. The options are those of `subprocess.run`."""
        if options or not (for_helpers := self.address_for(env)):
            command = [sys.executable, *args]
            return subprocess.run(command, input=stdin, capture_output=True, check=False, cwd=cwd, env=env, **options)
        address = self._address("dask", env) if "--cluster" in args else self.address_for(env)
        return _run_fork(address, args, stdin, {**env, FOR_HELPERS: for_helpers}, cwd)

    def address_for(self, env):
        """None if a process with these variables must start anew."""
        if sys.platform == "linux" and _read_at_start(env) == _read_at_start(self._env | _of_copy(env)):
            return self._address(0 if EDITS in env else next(self._turns), env)
        return None

    def _address(self, kind, env):
        name = f"{abs(hash(tuple(_of_copy(env).values()))):x}-{kind}"
        address = f"{self._folder}/{name}"
        with self._lock:
            if name not in self._processes:
                with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
                    listener.bind(address)
                    listener.listen()
                    self._processes[name] = subprocess.Popen(
                        [sys.executable, __file__, str(listener.fileno())],
                        pass_fds=[listener.fileno()],
                        env=self._env | _of_copy(env),
                        cwd=self._cwd,
                        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),  # the kind that forks get
                    )
        return address

    def stop(self):
        errors = b"".join(process.communicate()[1] for process in self._processes.values())
        assert not any(process.returncode for process in self._processes.values()), errors.decode()


def _of_copy(env):
    """Each state of a changed package has servers of its own."""
    return {name: env[name] for name in ("PYTHONPATH", EDITS) if EDITS in env}


def _read_at_start(env):
    return {name: value for name, value in env.items() if not READ_LATER.fullmatch(name)}


def _run_fork(address, args, stdin, env, cwd):
    (its_input, to_input), (from_output, its_output), (from_errors, its_errors) = os.pipe(), os.pipe(), os.pipe()
    process = Fork(address, args, {0: its_input, 1: its_output, 2: its_errors}, env, cwd)
    for end in (its_input, its_output, its_errors):
        os.close(end)

    def write():
        with contextlib.suppress(BrokenPipeError), os.fdopen(to_input, "wb") as pipe:
            pipe.write(stdin)

    def read(end):
        with os.fdopen(end, "rb") as pipe:
            return pipe.read()

    with ThreadPoolExecutor(3) as threads:
        try:
            threads.submit(write)
            output, errors = threads.map(read, (from_output, from_errors))
            return subprocess.CompletedProcess(args, process.wait(), output, errors)
        finally:
            process.kill()  # if the test has timed out


def forking_start_helper(address_for):
    """`system.start_helper`, which does all that it does except start Python anew."""

    def popen(address, command, stdin, pass_fds, env, process_group):
        assert (command[:2], stdin) == ([sys.executable, "-P"], subprocess.DEVNULL)
        with Path(os.devnull).open() as nothing:
            files = {0: nothing.fileno()} | {number: number for number in (1, 2, *pass_fds)}
            return Fork(address, command[2:], files, env, process_group=process_group)

    def start_helper(module):
        with lock:
            address, real = address_for(os.environ), subprocess.Popen
            subprocess.Popen = functools.partial(popen, address) if address else real
            try:
                return start(module)
            finally:
                subprocess.Popen = real

    start, lock = system.start_helper, threading.Lock()
    return start_helper


def dask_setup(_worker=None):
    """Fork this process's helpers. Dask calls it by this name in a worker that preloads this file."""
    system.start_helper = forking_start_helper(lambda env: env.get(FOR_HELPERS))


def _fork_dask_workers(address):
    from multiprocessing import popen_spawn_posix, util

    def spawn(program, command, descriptors):
        if "--multiprocessing-fork" not in command:
            return spawn_anew(program, command, descriptors)
        files = {number: number for number in (0, 1, 2, *descriptors)}
        fork = Fork(address, command[command.index("-c") :], files, os.environ)
        forks[fork.pid] = fork
        return fork.pid

    def poll(process, flag=os.WNOHANG):
        process.returncode = forks[process.pid].status(socket.MSG_DONTWAIT if flag else 0)
        return process.returncode

    forks, spawn_anew = {}, util.spawnv_passfds
    util.spawnv_passfds, popen_spawn_posix.Popen.poll = spawn, poll


def _await_request(listener):
    """Returns only in a fork, with the connection that asks for it. The server ends when its input does."""
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        connection, _ = listener.accept()
        if not os.fork():
            listener.close()
            return connection
        connection.close()
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    os._exit(0)


def _report_on(pid, connection):
    with contextlib.suppress(OSError):
        connection.send(b"%d" % pid)
        end = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        connection.send(b"%d" % (end.si_status if end.si_code == os.CLD_EXITED else -end.si_status))
        connection.recv(1)  # the id stays taken for as long as it may be killed
    os.waitpid(pid, 0)


def _become_requested(connection):
    """Returns the arguments in yet another fork. This process stays to report how that one ends."""
    request, received, _, _ = socket.recv_fds(connection, MAX_REQUEST_BYTES, MAX_FILES)
    args, numbers, env, cwd, process_group = json.loads(request)
    if pid := os.fork():
        for descriptor in (0, 1, 2, *received):
            os.close(descriptor)
        _report_on(pid, connection)
        os._exit(0)

    connection.close()
    spare = max(*numbers, *received) + 1  # by way of which none overwrites another
    for aside, descriptor in enumerate(received, spare):
        _move(descriptor, aside)
    for aside, number in enumerate(numbers, spare):
        _move(aside, number)
    if process_group is not None:
        os.setpgid(0, process_group)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    return args


def _move(descriptor, number):
    os.dup2(descriptor, number)
    os.close(descriptor)


def _read_data_files():
    """Those that a process keeps once it has read them."""
    from rpavouk.quality import quality_of
    from rpavouk.readers.html.content import bundled_model
    from rpavouk.segment import Segmenter

    bundled_model()
    quality_of(["Slovo"], "cs")
    Segmenter().spans("Slovo.", "cs")


def main():
    del sys.path[0]  # the tests' folder
    listener = socket.socket(fileno=int(sys.argv[1]))
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # a fork would lack the others
    for name in ["uvloop", *(f"rpavouk.{name}" for name in IMPORTED.split())]:
        importlib.import_module(name)
    if (address := listener.getsockname()).endswith("-dask"):
        for name in ("distributed", "rpavouk.cluster.build", "rpavouk.cluster.crawl"):
            importlib.import_module(name)
        _fork_dask_workers(address)
    _read_data_files()
    ctypes.CDLL(None).prctl(WITHOUT_HUGE_PAGES, 1, 0, 0, 0)
    dask_setup()
    gc.freeze()

    flag, program, *args = _become_requested(_await_request(listener))
    sys.argv = [flag, *args]
    sys.path.insert(0, str(Path.cwd()))
    if flag == "-m":
        runpy.run_module(program, run_name="__main__", alter_sys=True)
    else:
        exec(program, {"__name__": "__main__"})


if __name__ == "__main__":
    main()
