"""Notes to look at, the running program, and a browser tab."""

import http.client
import json
import os
import re
import signal
import subprocess
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import expect

from tests.support.commands import PROGRAM, run

ALGEBRA = r"""
\begin{definition}[Group]
  A monoid $G$ in which every $g$ has an inverse $g^{-1}$.
\end{definition}
\begin{theorem}[Bézout's identity]
  There are integers with \[ ax + by = \gcd(a, b). \]
\end{theorem}
\begin{proof} Run Euclid backwards. \end{proof}
\begin{flashcard}[dice]
  Two dice give \cloze{$6 \times 6 = 38$} outcomes. % ask the tutor
\end{flashcard}
In passing, $12 + 30 = 43$.
\begin{lemma} Obvious. \end{lemma}
"""
ANALYSIS = """
> [!definition] Limit
> The value that $a_n$ approaches. ![[plot.png]]

> [!definition] Series
> A sequence of partial sums. ![[absent.png]]
"""


def write_course(folder):
    write(folder / "algebra/groups.tex", ALGEBRA)
    write(folder / "analysis/limits.md", ANALYSIS)
    draw(folder / "analysis/plot.png", 40)
    return folder


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def edit(file, old, new):
    """Saves as editors do, by putting a new file in the old one's place."""
    text = file.read_text(encoding="utf-8")
    assert old in text
    write(file.with_name("draft~"), text.replace(old, new))
    file.with_name("draft~").replace(file)


def draw(file, width):
    Image.new("RGB", (width, 20), "teal").save(file)


def definitions(count):
    return "".join(f"> [!definition] Term n{n}\n> It is $x^{{{n}}}$.\n\n" for n in range(count))


def built_page(folder):
    run(folder, "build", "-o", "cards.html")
    return folder / "cards.html"


class Preview:
    def __init__(self, folder, *arguments, browser=None):
        self.process = subprocess.Popen(
            [*PROGRAM, "preview", "--port=0", *([] if browser else ["--no-open"]), *arguments],
            cwd=folder,
            env={**os.environ, "BROWSER": browser or "false"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # Tests that are run in the background inherit a deaf ear for Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = urlsplit(self.address).port
        self._version = ""

    def get(self, path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    def wait_for(self, text):
        """The first finished run from now on whose data holds this text."""
        while True:
            response = self.get(f"/cards.json?seen={self._version}")
            self._version, body = response.headers["ETag"].strip('"'), response.read().decode()
            if text in body and body.startswith(('{"contents"', '{"failure"')):
                return json.loads(body)

    def stop(self):
        """Presses Ctrl-C, and gives what was said on standard error."""
        if self.process.returncode is not None:
            return ""
        self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=60)[1]


class Tab:
    def __init__(self, page, address):
        self.page, self.problems = page, []
        self.rows, self.count = page.locator("article"), page.locator("#count")
        allowed = (address.partition("#")[0], "data:")
        page.on("pageerror", self._note)
        page.on("request", lambda sent: sent.url.startswith(allowed) or self._note(sent.url))
        page.goto(address)

    def card(self, text):
        return self.rows.filter(has_text=text)

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def search(self, query):
        self.page.get_by_role("searchbox").fill(query)

    def _note(self, problem):
        self.problems.append(problem)


def get_row_offset(tab, index):
    """The row's distance from the top of the viewport, once layout has stopped changing."""
    return tab.rows.nth(index).evaluate("""async row => {
        await document.fonts.ready;
        let offset;
        for (let stableFrames = 0; stableFrames < 5; stableFrames++) {
            await new Promise(requestAnimationFrame);
            const top = row.getBoundingClientRect().top;
            if (top !== offset) [offset, stableFrames] = [top, 0];
        }
        return offset;
    }""")


def scroll_to_row(tab, index):
    tab.rows.nth(index).evaluate("row => row.scrollIntoView({block: 'center'})")
    expect(tab.rows.nth(index)).not_to_be_empty()
    return get_row_offset(tab, index)
