"""The program on a real terminal."""

import contextlib
import os
import pty
import subprocess
import termios
import time

from tests.support.commands import PROGRAM


def on_terminal(folder, *arguments, keys="", **environment):
    """All that is shown. Each question is answered with the next key."""
    ours, theirs = pty.openpty()
    inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    program = subprocess.Popen(
        [*PROGRAM, *arguments], cwd=folder, env=inherited | environment, **streams
    )
    os.close(theirs)
    shown, answered = b"", 0
    # Reading fails once the program has closed its end.
    with contextlib.suppress(OSError):
        while chunk := os.read(ours, 4096):
            shown += chunk
            if shown.count(b"[q]uit") > answered:
                # A key that is pressed before the program listens for one is thrown away.
                while termios.tcgetattr(ours)[3] & termios.ICANON:
                    time.sleep(0.01)
                os.write(ours, (keys + "q")[answered].encode())
                answered += 1
    program.wait()
    os.close(ours)
    return shown.decode()
