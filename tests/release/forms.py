"""What can be checked without running it: a file's checksum and licences, and what it asks of its system."""

import hashlib
import re
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path

GLIBC = {
    "libc.so.6",
    "libm.so.6",
    "libpthread.so.0",
    "libdl.so.2",
    "librt.so.1",
    "libutil.so.1",
    "libresolv.so.2",
}
WINDOWS = {"advapi32", "bcrypt", "kernel32", "mswsock", "ntdll", "shell32", "user32", "ws2_32"}
# Words of their licences.
CLI11 = "University of Cincinnati"
LIBCXX = "LLVM Exceptions"


def check_listed(file: Path) -> None:
    line = f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}"
    assert line in (file.parent / "SHA256SUMS").read_text().splitlines()


def check_licences(text: str, *others: str) -> None:
    for words in ("Niels Lohmann", "Boost Software License", "Yann Collet", *others):
        assert words in text, words


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def check_linux(path: Path, processor: str) -> None:
    assert struct.unpack_from("<H", path.read_bytes(), 18) == ({"x86_64": 62, "aarch64": 183}[processor],)
    listing = output_of("readelf", "--wide", "--dynamic", "--version-info", path)
    needed = set(re.findall(r"\(NEEDED\).*\[(?!ld-linux)(.*)\]", listing))
    assert "libc.so.6" in needed and needed <= GLIBC, needed
    versions = {tuple(map(int, text.split("."))) for text in re.findall(r"GLIBC_([0-9.]+)", listing)}
    assert max(versions) <= (2, 17), versions


def check_windows(path: Path, processor: str) -> None:
    listing = output_of("objdump", "-p", path)
    assert processor == "x86_64" and "pei-x86-64" in listing
    needed = {name.lower() for name in re.findall(r"(?i)DLL Name: (.*)\.dll", listing)}
    assert "kernel32" in needed
    assert all(name in WINDOWS or name.startswith("api-ms-win-") for name in needed), needed


def load_commands(image: bytes) -> Iterator[tuple[int, bytes]]:
    offset = 32
    for _ in range(struct.unpack_from("<I", image, 16)[0]):
        kind, size = struct.unpack_from("<II", image, offset)
        yield kind, image[offset : offset + size]
        offset += size


def check_signature(image: bytes, start: int) -> None:
    """An ad hoc signature: the SHA-256 of each page before it. Apple silicon runs nothing without one."""
    magic, _, _, slot, offset = struct.unpack_from(">5I", image, start)
    assert (magic, slot) == (0xFADE0CC0, 0)
    directory = image[start + offset :]
    magic, _, _, flags, hashes, _, _, pages, end, size, kind, _, shift = struct.unpack_from(
        ">9I4B", directory
    )
    assert (magic, flags & 2, end, size, kind) == (0xFADE0C02, 2, start, 32, 2)
    signed = [image[at : min(at + (1 << shift), end)] for at in range(0, end, 1 << shift)]
    assert directory[hashes : hashes + 32 * pages] == b"".join(
        hashlib.sha256(page).digest() for page in signed
    )


def check_macos(path: Path, processor: str) -> None:
    load_library, signature, build_version = 0x0C, 0x1D, 0x32
    image = path.read_bytes()
    assert struct.unpack_from("<II", image) == (
        0xFEEDFACF,
        {"x86_64": 0x1000007, "arm64": 0x100000C}[processor],
    )
    commands = list(load_commands(image))
    needed = [body[24:].rstrip(b"\0") for kind, body in commands if kind == load_library]
    assert needed == [b"/usr/lib/libSystem.B.dylib"], needed
    assert struct.unpack_from("<II", dict(commands)[build_version], 8) == (1, 13 << 16)  # macOS 13.0
    if processor == "arm64":
        check_signature(image, struct.unpack_from("<I", dict(commands)[signature], 8)[0])


def check_form(path: Path, target: str) -> None:
    system, processor = target.split("-")
    {"linux": check_linux, "windows": check_windows, "macos": check_macos}[system](path, processor)
