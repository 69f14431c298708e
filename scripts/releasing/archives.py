"""Writes archives and their checksums. Nothing of the machine or its user goes into them."""

import hashlib
import io
import stat
import tarfile
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple


class Member(NamedTuple):
    contents: bytes
    mode: int = 0o644


def write_zip(path: Path, members: Mapping[str, Member]) -> Path:
    with zipfile.ZipFile(path, "w") as archive:
        for name, member in members.items():
            entry = zipfile.ZipInfo(name, time.gmtime()[:6])
            entry.external_attr = (stat.S_IFREG | member.mode) << 16
            archive.writestr(entry, member.contents, zipfile.ZIP_DEFLATED)
    return path


def write_tar(path: Path, members: Mapping[str, Member]) -> Path:
    with tarfile.open(path, "w:gz") as archive:
        for name, member in members.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode, entry.mtime = len(member.contents), member.mode, int(time.time())
            archive.addfile(entry, io.BytesIO(member.contents))
    return path


def write_checksums(folder: Path) -> Path:
    """For `sha256sum --check`. It covers the files of earlier runs too, so a release can be made in parts."""
    files = sorted(path for path in folder.glob("inarow[-_]*") if path.is_file())
    sums = folder / "SHA256SUMS"
    sums.write_text(
        "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in files)
    )
    return sums
