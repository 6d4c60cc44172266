"""Every model-written answer, checked as in a kernel, under a cap on memory and time."""

import json
import subprocess
import sys

import pytest
from answer_sets import SETS, read_set
from history import ROOT

SCRIPT = ROOT / "tools" / "answer_sets.py"
MOST_BYTES, MOST_CPU_SECONDS = 3_000_000_000, 300


def cap():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))


@pytest.mark.only_with_all
@pytest.mark.parametrize("path", sorted(SETS.glob("*.toml")), ids=lambda path: path.stem)
def test_every_answer_gets_its_verdict_and_keeps_its_advice(path):
    lines = subprocess.check_output([sys.executable, SCRIPT, path, "--quick"], preexec_fn=cap).splitlines()
    results = [json.loads(line) for line in lines if line.startswith(b"{")]  # LAPACK prints too
    for number, (answer, result) in enumerate(zip(read_set(path), results, strict=True)):
        place = (number, answer.exercise, result["text"])
        assert result["passed"] == answer.right, place
        assert answer.says in result["text"], place
        assert not answer.never or answer.never not in result["text"], place
        assert len(result["listing"]) < 1500, place
