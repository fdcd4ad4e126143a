"""Writes the archives of `./run package` from what the build has left in build/."""

import json
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PREFIX = ROOT / ".deps/native"
VERSION = json.loads((ROOT / "package.json").read_text())["version"]
PACKAGES = [json.loads(record.read_text()) for record in PREFIX.glob("conda-meta/*.json")]
HEADER_ONLY = {"cli11", "libboost-headers", "tomlplusplus"}


def copy_licences(names: set[str], folder: Path) -> None:
    """Each named conda package's own licence files."""
    for package in PACKAGES:
        if package["name"] in names:
            target = folder / "licenses" / package["name"]
            texts = Path(package["extracted_package_dir"], "info/licenses")
            if texts.is_dir():
                shutil.copytree(texts, target, dirs_exist_ok=True)
            target.mkdir(parents=True, exist_ok=True)
            (target / "PACKAGE").write_text(f"{package['name']} {package['version']}: {package['license']}\n")


def needed_libraries(program: Path) -> set[Path]:
    """What `program` loads from the environment. The C library stays the system's."""
    listing = subprocess.run(["ldd", program], check=True, capture_output=True, text=True).stdout
    found = [Path(path) for path in re.findall(r"=> (/.*) \(0x", listing)]
    libraries = {
        PREFIX / "lib" / path.name for path in found if path.resolve().is_relative_to(PREFIX.resolve())
    }
    if any(library.name.startswith("libmkl") for library in libraries):
        # MKL opens the kernels for the processor at hand by name.
        libraries |= {
            path for kind in ("avx", "def", "mc", "vml") for path in PREFIX.glob(f"lib/libmkl_{kind}*")
        }
    return libraries


def write_native(name: str, data: dict[str, Path], out: Path) -> None:
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        folder = Path(scratch, f"{name}-{VERSION}-linux-{platform.machine()}")
        (folder / "bin").mkdir(parents=True)
        (folder / "lib").mkdir()
        program = shutil.copy(BUILD / "bin" / name, folder / "bin")
        subprocess.run(["patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", program], check=True)
        libraries = needed_libraries(BUILD / "bin" / name)
        for library in libraries:
            shutil.copy(library, folder / "lib")
        for target, source in data.items():
            shutil.copytree(source, folder / "share/barb" / target)
        files = {f"lib/{library.resolve().name}" for library in libraries}
        owners = {package["name"] for package in PACKAGES if files.intersection(package["files"])}
        copy_licences(owners | HEADER_ONLY, folder)
        for notice in ("LICENSE", "THIRD_PARTY_NOTICES.md"):
            shutil.copy(ROOT / notice, folder)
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
