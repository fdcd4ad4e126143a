"""Writes the archives of `./run package` from what the build has left in build/."""

import json
import platform
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PREFIX = ROOT / ".deps/native"
VERSION = json.loads((ROOT / "package.json").read_text())["version"]
PACKAGES = [json.loads(record.read_text()) for record in PREFIX.glob("conda-meta/*.json")]
MACOS = platform.system() == "Darwin"
HEADER_ONLY = {"cli11", "libboost-headers", "tomlplusplus"}


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy_licences(names: set[str], folder: Path) -> None:
    """Each named conda package's own licence files, and the credits of the model's data."""
    (folder / "licenses").mkdir(exist_ok=True)
    shutil.copy(ROOT / "docs/model-card.md", folder / "licenses")
    for package in PACKAGES:
        if package["name"] not in names:
            continue
        source = Path(package["extracted_package_dir"])
        if not source.is_dir():
            sys.exit(f"{source}, which holds a licence, is gone; delete .deps/native to fetch it again")
        target = folder / "licenses" / package["name"]
        target.mkdir(exist_ok=True)
        if (source / "info/licenses").is_dir():
            shutil.copytree(source / "info/licenses", target, dirs_exist_ok=True)
        for file in package["files"]:
            if file.startswith("share/licenses/"):
                shutil.copy(PREFIX / file, target)
        if package["name"] == "onnxruntime-cpp":
            shutil.copy(Path(sysconfig.get_path("platlib"), "onnxruntime/ThirdPartyNotices.txt"), target)
        (target / "PACKAGE").write_text(f"{package['name']} {package['version']}: {package['license']}\n")


def needed_libraries(binaries: list[Path]) -> set[Path]:
    """What they load from the environment. The C library stays the system's."""
    libraries: set[Path] = set()
    unread = list(binaries)
    while unread:
        binary = unread.pop()
        names = run("otool", "-L", binary) if MACOS else run("patchelf", "--print-needed", binary)
        paths = {PREFIX / "lib" / name.removeprefix("@rpath/") for name in names.split()}
        found = {path for path in paths if path.parent == PREFIX / "lib" and path.is_file()} - libraries
        libraries |= found
        unread += found
    if any(library.name.startswith("libmkl") for library in libraries):
        # MKL opens the kernels for the processor at hand by name.
        libraries |= {
            path for kind in ("avx", "def", "mc", "vml") for path in PREFIX.glob(f"lib/libmkl_{kind}*")
        }
    return libraries


def make_relocatable(binary: Path) -> None:
    if MACOS:
        run("install_name_tool", "-add_rpath", "@loader_path/../lib", binary)
        run("codesign", "--force", "--sign", "-", binary)
    else:
        run("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", binary)


def write_native(name: str, data: dict[str, Path], out: Path) -> None:
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        folder = Path(scratch, f"{name}-{VERSION}-{'macos' if MACOS else 'linux'}-{platform.machine()}")
        binaries = [f"bin/{name}", "lib/barb-parquet.so"]
        for binary in binaries:
            (folder / binary).parent.mkdir(parents=True)
            shutil.copy(BUILD / binary, folder / binary)
            make_relocatable(folder / binary)
        libraries = needed_libraries([BUILD / binary for binary in binaries])
        for library in libraries:
            shutil.copy(library, folder / "lib")
        for target, source in data.items():
            shutil.copytree(source, folder / "share/barb" / target)
        files = {f"lib/{library.resolve().name}" for library in libraries}
        owners = {package["name"] for package in PACKAGES if files.intersection(package["files"])}
        copy_licences(owners | HEADER_ONLY, folder)
        # Error messages point to the manual.
        shutil.copytree(ROOT / "docs", folder / "docs")
        for page in ("LICENSE", "README.md", "THIRD_PARTY_NOTICES.md"):
            shutil.copy(ROOT / page, folder)
        packed = Path(f"{folder}.tar.gz")
        with tarfile.open(packed, "w:gz", compresslevel=4) as archive:
            archive.add(folder, folder.name, filter=without_owner)
        packed.replace(out / packed.name)


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def write_zip(name: str, source: Path, out: Path) -> None:
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        folder = Path(scratch, f"barb-{name}-{VERSION}")
        shutil.copytree(source, folder)
        copy_licences({"onnxruntime-cpp"}, folder)
        packed = Path(shutil.make_archive(str(folder), "zip", folder))
        packed.replace(out / packed.name)


def main() -> None:
    part, out = sys.argv[1], Path(sys.argv[2])
    model = ROOT / "models/default"
    if part == "barb":
        write_native("barb", {"model": model, "demo": BUILD / "demo"}, out)
    elif part == "trainer":
        write_native("barb-train", {"model": model}, out)
    elif part == "web":
        write_zip("chrome", BUILD / "extension/chrome", out)
        write_zip("firefox", BUILD / "extension/firefox", out)
        write_zip("demo", BUILD / "demo", out)
    elif part == "licences":
        copy_licences({"onnxruntime-cpp"}, out)
    else:
        sys.exit(f"there is no part named {part}")


main()
