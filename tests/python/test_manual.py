"""Each Python example of docs/libraries.md prints what its arrows say."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs/libraries.md").read_text()


def test_examples(capsys):
    examples = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
        assert capsys.readouterr().out.splitlines() == re.findall(r"# → (.*)", example)
