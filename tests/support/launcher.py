"""Starts a command as a fork of a server that has imported the libraries already.

Those imports are most of a short command's time. The server imports nothing of wacbench, so each
command still runs its own copy of the project, in its own process, folder and environment.
"""

import atexit
import fcntl
import gc
import importlib
import multiprocessing.util
import os
import runpy
import signal
import subprocess
import sys
import traceback
from functools import cache
from multiprocessing.connection import Connection, Pipe
from multiprocessing.reduction import recv_handle, send_handle
from pathlib import Path

LIBRARIES = [
    "jinja2",
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_pdf",
    "matplotlib.figure",
    "pandas",
    "pooch",
    "pydantic.main",
    "rich.progress",
    "safetensors.torch",
    "sklearn.cluster",
    "sklearn.datasets",
    "sklearn.mixture",
    "snakemake.cli",
    "snakemake.workflow",
    "tabulate",
    "typer",
]
# What Python and the libraries read only once, with the values that a job's process has.
AT_START = {"CUDA_VISIBLE_DEVICES": "", "PYTHONHASHSEED": "0", "PYTHONPATH": ""}
# A command starts a fork server of its own, and a process that describes a user's class.
SPARES = 2
# Above the numbers of all files that a command passes on.
FREE_DESCRIPTOR = 200


class Command:
    """As Popen of `python -P ARGUMENTS` in a session of its own, with all output in one file."""

    def __init__(self, arguments, cwd, env, output):
        self._line, its_line = Pipe()
        with its_line:
            send_handle(_server(), its_line.fileno(), None)
        _send(self._line, arguments, cwd, env, {1: output.fileno(), 2: output.fileno()})
        self.pid, self._status = self._line.recv(), None

    def poll(self, seconds=0):
        if self._status is None and self._line.poll(seconds):
            self._status = self._line.recv()
        return self._status

    def wait(self, seconds):
        assert self.poll(seconds) is not None, f"it is still running after {seconds} s"
        return self._status


@cache
def _server():
    """The line to it. It ends when that closes."""
    line, its_line = Pipe()
    with its_line:
        subprocess.Popen(
            [sys.executable, "-P", __file__, str(its_line.fileno())],
            env=os.environ | AT_START,
            pass_fds=[its_line.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
    return line


def _send(line, arguments, cwd, env, files):
    """`files` maps each descriptor that the command will have to one of this process."""
    line.send((arguments, cwd, env, list(files)))
    for descriptor in files.values():
        send_handle(line, descriptor, None)


def _receive(line):
    """What `_send` sent. This process ends if the line has closed."""
    try:
        arguments, cwd, env, numbers = line.recv()
    except EOFError:
        os._exit(0)
    files = {}
    for number in numbers:
        received = recv_handle(line)
        files[number] = fcntl.fcntl(received, fcntl.F_DUPFD, FREE_DESCRIPTOR)
        os.close(received)
    return arguments, cwd, env, files


def _serve(server_line):
    """Returns only in a fork, with the line to the test that wants a command."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        try:
            line = Connection(recv_handle(server_line))
        except EOFError:
            os._exit(0)
        if os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            server_line.close()
            return line
        line.close()


def _fork_command(line):
    """Returns only in the command's process. This one tells the test its id, and how it ended."""
    with line:
        command = _receive(line)
        if (child := os.fork()) == 0:
            os.setsid()
            return command
        line.send(child)
        line.send(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    os._exit(0)


def _enter(cwd, env, files):
    """Gives this fork what a new interpreter would have."""
    for number, descriptor in files.items():
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:0] = env["PYTHONPATH"].split(os.pathsep)
    # Tests that a shell started in the background ignore Ctrl-C, and would pass that on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.modules["numpy.random"].seed()
    sys.modules["torch"].seed()


def _fork_spares():
    """They wait to stand in for the interpreters that multiprocessing starts.

    Returns None in the command's process, and in a spare the command that it was given.
    """
    spares, spawn = [], multiprocessing.util.spawnv_passfds
    for _ in range(SPARES):
        line, its_line = Pipe()
        if (child := os.fork()) == 0:
            for other in (line, *(line for _, line in spares)):
                other.close()
            with its_line:
                return _receive(its_line)
        its_line.close()
        spares.append((child, line))

    def spawn_or_use_a_spare(path, arguments, descriptors):
        arguments = list(map(os.fsdecode, arguments))
        if not spares or "multiprocessing.resource_tracker" in arguments[-1]:
            return spawn(path, arguments, descriptors)
        child, line = spares.pop()
        files = {descriptor: descriptor for descriptor in (1, 2, *descriptors)}
        with line:
            _send(line, arguments[arguments.index("-c") :], Path.cwd(), dict(os.environ), files)
        return child

    multiprocessing.util.spawnv_passfds = spawn_or_use_a_spare
    return None


def _execute(arguments):
    """`-m MODULE` or `-c CODE`, and what follows it. Returns the exit status."""
    flag, what, *rest = arguments
    sys.argv = [flag, *rest]
    try:
        if flag == "-m":
            runpy.run_module(what, run_name="__main__", alter_sys=True)
        else:
            exec(what, {"__name__": "__main__"})
    except SystemExit as end:
        if end.code is None or isinstance(end.code, int):
            return end.code or 0
        print(end.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def main():
    status = 1

    @atexit.register
    def leave_without_unloading_the_libraries():
        # Its exit handler is older than this one, and would never get its turn.
        multiprocessing.util._exit_function()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)

    for name in LIBRARIES:
        importlib.import_module(name)
    gc.freeze()
    arguments, *place = _fork_command(_serve(Connection(int(sys.argv[1]))))
    _enter(*place)
    if for_a_spare := _fork_spares():
        arguments, *place = for_a_spare
        _enter(*place)
    # Or multiprocessing would run this file again in each worker.
    del sys.modules["__main__"].__file__
    status = _execute(arguments)


if __name__ == "__main__":
    main()
