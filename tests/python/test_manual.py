"""The manual's examples do what it says. tests/packages runs those that need more installed."""

import gzip
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ENVIRONMENT = {"PATH": f"{ROOT / 'build/bin'}{os.pathsep}{os.defpath}"}
INSULT = "You are an idiot."


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


def commands():
    """Each with the output that the manual shows for it."""
    for block in blocks("docs/command-line.md", "console"):
        yield from re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE)
    for command in re.findall(r"^build/bin/(barb .*)", page("README.md"), re.MULTILINE):
        yield command, ""


def without_scores(text):
    return re.sub(r"\d\.\d+", "0", text)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "comments.csv").write_text(f"id,text\n1,{INSULT}\n")
    (tmp_path / "comments.jsonl.gz").write_bytes(gzip.compress(f'{{"text": "{INSULT}"}}\n'.encode()))
    (tmp_path / "chat.log").write_text(f"{INSULT}\n")
    (tmp_path / "tsd_test.csv").write_text(f'spans,text\n"[11, 12, 13, 14, 15]",{INSULT}\n')
    (tmp_path / "labelled.csv").write_text(f"text,label\n{INSULT},1\nGood morning.,0\n")
    shutil.copy(ROOT / "tests/shared/tables/fixtures/inline.xlsx", tmp_path / "comments.xlsx")
    return tmp_path


@pytest.mark.parametrize(("command", "shown"), list(commands()))
def test_command(folder, command, shown):
    options = {"shell": True, "cwd": folder, "env": ENVIRONMENT, "stdout": subprocess.PIPE, "text": True}
    if command.startswith("tail -f"):
        with subprocess.Popen(command, process_group=0, **options) as endless:
            output = endless.stdout.readline()
            os.killpg(endless.pid, signal.SIGTERM)
    else:
        output = subprocess.run(command, check=True, **options).stdout
    if target := re.search(r"> (\S+)$", command):
        output = (folder / target[1]).read_text()
    if shown:
        assert without_scores(output) == without_scores(shown)
    else:
        signs = ["[idiot]", '"text":"idiot"', ",idiot,", "idiot</mark>", "an *****", "100.00  (", '"auc":1']
        assert any(sign in output for sign in signs), output


def test_the_reference_lists_the_flags_that_there_are():
    usage = subprocess.check_output("barb scan -h; barb evaluate -h", shell=True, env=ENVIRONMENT, text=True)
    flag = re.compile(r"--[a-z][a-z-]+")
    assert set(flag.findall(page("docs/command-line.md"))) == set(flag.findall(usage)) - {"--help"}


@pytest.mark.parametrize("example", blocks("docs/libraries.md", "python"))
def test_python_prints_what_its_arrows_say(example, capsys):
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# → (.*)", example)


def test_the_react_example_is_what_the_next_application_runs():
    (example,) = blocks("docs/libraries.md", "jsx")
    assert all(line in page("tests/packages/next/app/page.js") for line in example.splitlines())
