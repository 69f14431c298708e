"""The Python package: one wheel for each target and every version of Python, and its sources."""

import base64
import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from releasing import tools
from releasing.archives import Member, write_tar, write_zip
from releasing.builds import Builder
from releasing.licences import header_licences, third_party_licences
from releasing.project import OLDEST_GLIBC, OLDEST_MACOS, ROOT, VERSION, Target, run

BACKEND = "scikit-build-core==1.2.*"
LICENCES = "THIRD-PARTY-LICENSES.txt"
LIBRARIES = {"linux": "libinarow.so", "windows": "libinarow.dll", "macos": "libinarow.dylib"}


def platform_tags(target: Target) -> list[str]:
    if target.system == "linux":
        return [
            f"manylinux2014_{target.processor}",
            f"manylinux_{OLDEST_GLIBC.replace('.', '_')}_{target.processor}",
        ]
    if target.system == "macos":
        return [f"macosx_{OLDEST_MACOS.replace('.', '_')}_{target.processor}"]
    return ["win_amd64"]


def metadata() -> dict[str, bytes]:
    """What the build backend makes of pyproject.toml, so that these files say what `pip install .` does."""
    program = (
        "import os, sys, scikit_build_core.build as backend; "
        "os.chdir(sys.argv[1]); backend.prepare_metadata_for_build_wheel(sys.argv[2])"
    )
    environment = os.environ | {"PYTHONPATH": str(tools.from_pypi("backend", BACKEND))}
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, "-c", program, ROOT, folder, environment=environment)
        (written,) = Path(folder).iterdir()
        files = {name: (written / name).read_bytes() for name in ("METADATA", "entry_points.txt")}
    own = b"\nLicense-File: LICENSE\n"
    files["METADATA"] = files["METADATA"].replace(own, own + f"License-File: {LICENCES}\n".encode(), 1)
    return files


def sources() -> dict[str, Member]:
    """The files that git knows, and so nothing that was built or left there."""
    with tempfile.TemporaryDirectory() as empty:
        listing = ["ls-files"]
        if not (ROOT / ".git").exists():  # An exported tree: all that .gitignore lets through.
            run("git", "init", "--quiet", "--bare", empty)
            listing = [f"--git-dir={empty}", "--work-tree=.", "ls-files", "--others", "--exclude-standard"]
        names = subprocess.check_output(["git", *listing, "-z"], cwd=ROOT, text=True).split("\0")
    return {
        name: Member((ROOT / name).read_bytes(), 0o755 if os.access(ROOT / name, os.X_OK) else 0o644)
        for name in names
        if (ROOT / name).is_file()
    }


def record_line(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def wheel(target: Target, builder: Builder, folder: Path) -> list[Path]:
    library = f"inarow_native/{LIBRARIES[target.system]}"
    built = builder.cross_build(target) / "python" / library
    members = {
        str(path.relative_to(ROOT / "python")): Member(path.read_bytes())
        for path in sorted(ROOT.glob("python/inarow*/**/*"))
        if path.suffix in (".py", ".pyi", ".typed")
    }
    members[library] = Member(built.read_bytes(), 0o755)

    tags = platform_tags(target)
    about = [
        "Wheel-Version: 1.0",
        "Generator: scripts/release",
        "Root-Is-Purelib: false",
        *(f"Tag: py3-none-{tag}" for tag in tags),
    ]
    information = metadata() | {
        "WHEEL": "".join(f"{line}\n" for line in about).encode(),
        "licenses/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"licenses/{LICENCES}": third_party_licences(target).encode(),
    }
    members |= {
        f"inarow-{VERSION}.dist-info/{name}": Member(contents) for name, contents in information.items()
    }
    record = f"inarow-{VERSION}.dist-info/RECORD"
    lines = [*(record_line(name, member.contents) for name, member in members.items()), f"{record},,\n"]
    members[record] = Member("".join(lines).encode())
    return [write_zip(folder / f"inarow-{VERSION}-py3-none-{'.'.join(tags)}.whl", members)]


def source_distribution(_builder: Builder, folder: Path) -> list[Path]:
    """With the headers that no build requirement has."""
    include = tools.headers() / "include"
    headers = [include / "xxhash.h", *sorted(include.glob("CLI/**/*.hpp"))]
    members = sources() | {
        f"third_party/{path.relative_to(include)}": Member(path.read_bytes()) for path in headers
    }
    members[LICENCES] = Member(header_licences().encode())
    members["PKG-INFO"] = Member(metadata()["METADATA"])
    stem = f"inarow-{VERSION}"
    return [
        write_tar(folder / f"{stem}.tar.gz", {f"{stem}/{name}": member for name, member in members.items()})
    ]
