"""What `./run package` wrote, installed into empty folders outside the checkout and run with no network."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GOLDEN = json.loads((ROOT / "tests/golden.json").read_text())
TEXTS = [case["text"] for case in GOLDEN]
GIT_URL = f"git+{ROOT.as_uri()}"
RUNTIME_NOTICES = "licenses/onnxruntime-cpp/ThirdPartyNotices.txt"

NODE_SCRIPT = """
import { createDetector } from "barb-spans";
const texts = JSON.parse(process.argv[1]);
const results = await (await createDetector()).detect(texts);
results.forEach(({ spans }, index) => {
  const codePoints = (units) => [...texts[index].slice(0, units)].length;
  for (const span of spans) Object.assign(span, { start: codePoints(span.start), end: codePoints(span.end) });
});
console.log(JSON.stringify(results));
"""
PYTHON_SCRIPT = """
import barb, json, sys
print(json.dumps([result.to_dict() for result in barb.Detector().detect(json.loads(sys.argv[1]))]))
"""


def package(pattern):
    (path,) = (ROOT / "build/packages").glob(pattern)
    return path


def run(folder, *command, **options):
    return subprocess.run(
        command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True, **options
    ).stdout


def offline(folder, *command):
    """With no network and no environment."""
    return run(folder, shutil.which("unshare"), "--map-root-user", "--net", *command, env={})


def install(folder, *command):
    """With none of the tools that ./run has set up, though with its downloads."""
    path = os.pathsep.join(entry for entry in os.get_exec_path() if not Path(entry).is_relative_to(ROOT))
    plain = {key: value for key, value in os.environ.items() if not key.startswith(("CMAKE", "CXX"))}
    run(folder, *command, env=plain | {"PATH": f"{path}{os.pathsep}{ROOT}/.deps/wasm/bin"})


def unpack(pattern, folder):
    with tarfile.open(package(pattern)) as archive:
        archive.extractall(folder, filter="data")
    (top,) = folder.iterdir()
    return top.rename(folder / "moved elsewhere")


def through_npm(folder, source):
    (folder / "package.json").write_text('{"type": "module"}')
    install(folder, "npm", "install", source)
    node = shutil.which("node")
    return json.loads(offline(folder, node, "-e", NODE_SCRIPT, json.dumps(TEXTS)))


def through_pip(folder, source):
    run(folder, sys.executable, "-m", "venv", ".")
    install(folder, "bin/python", "-m", "pip", "install", source)
    return json.loads(offline(folder, "bin/python", "-c", PYTHON_SCRIPT, json.dumps(TEXTS)))


def assert_agree(results, reference):
    for result, expected in zip(results, reference, strict=True):
        assert result == expected | {
            "toxicity": pytest.approx(expected["toxicity"], abs=0.03),
            "labels": pytest.approx(expected["labels"], abs=0.03),
            "spans": [pytest.approx(span, abs=0.03) for span in expected["spans"]],
        }


def assert_self_contained(top, program):
    for binary in (program, "lib/barb-parquet.so"):
        listing = run(top, "ldd", binary)
        assert str(ROOT) not in listing
        assert "not found" not in listing
    assert (top / "THIRD_PARTY_NOTICES.md").is_file()
    assert (top / "share/barb/model/barb.json").is_file()
    assert list(top.glob("licenses/libarrow/LICENSE*"))


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return unpack("barb-[0-9]*.tar.gz", tmp_path_factory.mktemp("archive"))


@pytest.fixture(scope="module")
def native(archive):
    return [
        json.loads(line)
        for line in offline("/", archive / "bin/barb", "scan", "--format", "jsonl", *TEXTS).splitlines()
    ]


def test_archive(archive, native):
    assert_self_contained(archive, "bin/barb")
    assert [[[span["start"], span["end"]] for span in result["spans"]] for result in native] == [
        case["marked"] for case in GOLDEN
    ]


def test_the_archive_reads_parquet(archive):
    posts = ROOT / "tests/shared/tables/fixtures/posts.parquet"
    script = f'"$0" scan --input "{posts}"; test $? = 3'  # its second row has no text
    assert "[idiot]" in offline("/", "/bin/sh", "-c", script, archive / "bin/barb")


def test_the_trainer_archive_runs_the_manuals_tuning(tmp_path, archive):
    top = unpack("barb-train-*.tar.gz", tmp_path)
    assert_self_contained(top, "bin/barb-train")
    people = ["driver", "baker", "author", "coach", "mayor", "editor", "landlord", "referee", "clerk", "chef"]
    rows = [f"That {who} is a total snarvel.,snarvel\nThat {who} is a kind person.,\n" for who in people]
    (tmp_path / "my-examples.csv").write_text("text,phrases\n" + "".join(rows))
    script = f"""PATH="{top}/bin:{archive}/bin"
        {example("training.md", "sh")}
        barb scan --model my-model 'The pilot is a total snarvel.'"""
    output = offline(tmp_path, "/bin/sh", "-ec", script)
    assert re.search(r"before +after", output)
    assert "snarvel]" in output


def test_npm_tarball(tmp_path, native):
    assert_agree(through_npm(tmp_path, package("barb-spans-*.tgz")), native)
    assert (tmp_path / "node_modules/barb-spans/dist/THIRD_PARTY_NOTICES.md").is_file()
    assert (tmp_path / "node_modules/barb-spans/dist" / RUNTIME_NOTICES).is_file()
    (tmp_path / "typed.ts").write_text("""
        import { createDetector } from "barb-spans";
        import { watch } from "barb-spans/widget";
        const detector = await createDetector({ sensitivity: "low" });
        export const start: number | undefined = (await detector.detect(["a"]))[0].spans[0]?.start;
        // @ts-expect-error
        watch(document.body, { sensitivity: "extreme" });
    """)
    run(tmp_path, "tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts")


def test_wheel(tmp_path, native):
    assert_agree(through_pip(tmp_path, package("barb_spans-*.whl")), native)
    assert bytes(ROOT / ".deps") not in next(tmp_path.glob("lib/*/site-packages/barb/*.so")).read_bytes()
    assert list(tmp_path.glob("lib/*/site-packages/barb_spans-*/licenses/THIRD_PARTY_NOTICES.md"))


def test_a_dask_cluster_gives_what_one_process_gives(tmp_path):
    through_pip(tmp_path, package("barb_spans-*.whl"))
    install(tmp_path, "bin/python", "-m", "pip", "install", "dask[dataframe,distributed]")
    run(tmp_path, "bin/python", Path(__file__).with_name("dask_job.py"), json.dumps(TEXTS))
    script = example("libraries.md", "py")
    assert run(tmp_path, "bin/python", "-c", script).splitlines() == re.findall(r"# → (.*)", script)


@pytest.mark.parametrize(
    ("name", "entry"), [("chrome", "manifest.json"), ("firefox", "manifest.json"), ("demo", "index.html")]
)
def test_zip(name, entry):
    path = package(f"barb-{name}-*.zip")
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
    assert entry in names
    assert RUNTIME_NOTICES in names
    assert {"THIRD_PARTY_NOTICES.md", "barb.json", "barb.wasm"} <= {Path(name).name for name in names}
    assert path.stat().st_size < 20e6


@pytest.mark.parametrize("through", [through_pip, through_npm])
def test_from_git(tmp_path, native, through):
    assert_agree(through(tmp_path, GIT_URL), native)
