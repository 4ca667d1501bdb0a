"""Sets up .venv on first use, and then runs Mindfray or its tests in it, on any platform.

    launch.py run [ARGUMENT...]    mindfray, behind run and run.cmd
    launch.py test [ARGUMENT...]   pytest, behind test and test.cmd
    launch.py tools                only the set-up, with the tools for development

Set-up prints only to standard error, and is skipped while pyproject.toml is as it was. Any
Python 3 may be the one that starts this, and it does so for every command, so it imports little.
"""

import os
import sys
import zlib
from contextlib import closing, contextmanager, suppress
from pathlib import Path

WINDOWS = sys.platform == "win32"
CHECKOUT = Path(__file__).resolve().parent.parent
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
PIP = PYTHON.with_name("pip.exe" if WINDOWS else "pip")


def main(command="", *arguments):
    if command == "run":
        set_up("discord" if arguments[:1] == ("discord",) else "run")
        become("-P", "-m", "mindfray", *arguments)
    elif command == "test":
        set_up("dev")
        os.chdir(CHECKOUT)
        os.environ["PYTHONUTF8"] = "1"  # The tests' own files and pipes are UTF-8 everywhere.
        become("-m", "pytest", "-q", "-rs", *(arguments or ["-n", "auto", "--dist", "worksteal"]))
    elif command == "tools":
        set_up("dev")
    else:
        sys.exit(__doc__)


def set_up(purpose):
    """Make .venv hold this checkout and what it needs, to "run" or with an extra such as "dev"."""
    if is_set_up(purpose):
        return
    VENV.mkdir(exist_ok=True)
    with one_at_a_time():
        if is_set_up(purpose):
            return
        print("Setting up .venv. This happens once and takes about a minute.", file=sys.stderr)
        if not (PYTHON.exists() and PIP.exists()):
            step(recent_python(), "-m", "venv", VENV)
        target = "." if purpose == "run" else f".[{purpose}]"
        quietly = ("--quiet", "--disable-pip-version-check")
        step(PYTHON, "-m", "pip", "install", *quietly, "--prefer-binary", "--editable", target)
        if WINDOWS:
            make_link_relative()
        # pip compiles all that it installs, but not a checkout.
        step(PYTHON, "-m", "compileall", "-q", "src")
        for each in {purpose, "run"}:
            stamp(each).write_bytes(wanted())


def make_link_relative():
    """pip links to src in UTF-8, which Python 3.11 misreads if the path has an accent."""
    for link in VENV.glob("Lib/site-packages/*mindfray*.pth"):
        link.write_bytes(b"../../../src\n")


def is_set_up(purpose):
    return PYTHON.exists() and stamp(purpose).exists() and stamp(purpose).read_bytes() == wanted()


def stamp(purpose):
    return VENV / f"installed-{purpose}"


def wanted():
    """It changes if the checkout moves, or needs other packages."""
    checksum = zlib.crc32((CHECKOUT / "pyproject.toml").read_bytes())
    return os.fsencode(f"{CHECKOUT} {checksum}")


@contextmanager
def one_at_a_time():
    """Two first runs must not both install. SQLite's lock is portable, and dies with its holder."""
    import sqlite3

    with closing(sqlite3.connect(str(VENV / "set-up.lock"), timeout=1)) as lock:
        while not lock.in_transaction:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if "locked" not in str(error):
                    raise
        yield


def recent_python():
    import subprocess

    check = "import sys; sys.exit(sys.version_info < (3, 11))"
    for python in (sys.executable, "python3.14", "python3.13", "python3.12", "python3.11"):
        with suppress(OSError):
            if subprocess.call([python, "-c", check], stderr=subprocess.DEVNULL) == 0:
                return python
    sys.exit("Mindfray needs Python 3.11 or later.")


def step(*words):
    import subprocess

    command = [str(word) for word in words]
    if subprocess.call(command, cwd=CHECKOUT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"Set-up failed at: {' '.join(command)}\nThe next run will try again.")


def become(*arguments):
    """Hand over to .venv's Python. Windows has no exec, so there we wait and leave Ctrl-C to it."""
    command = [str(PYTHON), *arguments]
    if not WINDOWS:
        os.execv(command[0], command)
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
