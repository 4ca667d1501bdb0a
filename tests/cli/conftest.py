import io
import json
import sys

import pytest

from mindfray import cli


@pytest.fixture
def mindfray(monkeypatch, capsys, tmp_path):
    """Runs a command in this process, checks how it exits, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed="", code=0):
        monkeypatch.setattr(sys, "argv", ["mindfray", *map(str, arguments)])
        piped = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
        with pytest.raises(SystemExit) as exit:
            cli.main()
        out, err = capsys.readouterr()
        run.complaints = err
        assert exit.value.code in (code if isinstance(code, tuple) else [code]), err
        if exit.value.code:
            assert not out
            return err
        return json.loads(out) if "--json" in arguments else out

    return run
