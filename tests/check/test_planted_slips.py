import re
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "planted_slips.py"


def test_the_benchmark_counts_the_slips_that_can_be_caught_and_those_that_cannot(tmp_path):
    note = r"\begin{example}$3^2 + 4 = 13$ and $y = x$\end{example} Not here: $1 + 1 = 2$."
    (tmp_path / "note.tex").write_text(note)
    done = subprocess.run([sys.executable, SCRIPT, tmp_path], capture_output=True, text=True)
    assert re.findall(r"(\w+): (\d+) of (\d+)", done.stdout) == [
        ("digit", "4", "4"),
        ("sign", "1", "1"),
        ("exponent", "1", "1"),
        ("symbol", "0", "2"),
    ]
