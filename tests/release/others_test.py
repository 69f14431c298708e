"""Tests that the files of a release that belong to no target are whole.

Other suites use them: tests/python installs the sources, tests/package the .deb, and web/static the explorer.
"""

import argparse
import gzip
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from forms import CLI11, LIBCXX, check_licences, check_listed, output_of


class Others(unittest.TestCase):
    def unpack(self, pattern: str) -> Path:
        (file,) = options.folder.glob(pattern)
        check_listed(file)
        folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, folder)
        if file.suffix == ".deb":
            output_of("dpkg-deb", "--extract", file, folder)
        else:
            shutil.unpack_archive(file, folder)
        (top,) = folder.iterdir()
        return top

    def test_the_source_distribution(self) -> None:
        top = self.unpack("inarow-*.*.[0-9].tar.gz")
        check_licences((top / "THIRD-PARTY-LICENSES.txt").read_text("utf-8"), CLI11)
        self.assertIn("\nName: inarow\n", (top / "PKG-INFO").read_text("utf-8"))
        for name in ("LICENSE", "pyproject.toml", "third_party/xxhash.h", "third_party/CLI/App.hpp"):
            self.assertTrue((top / name).is_file(), name)
        self.assertEqual(list(top.glob("build*")), [])

    def test_the_debian_package(self) -> None:
        top = self.unpack("inarow_*.deb")
        notices = gzip.decompress((top / "share/doc/inarow/third-party-licenses.gz").read_bytes()).decode()
        check_licences(notices, CLI11)
        self.assertEqual(output_of(top / "bin/inarow", "count", "--board", "5x4"), "3945711\n")

    def test_the_debian_package_for_mpi(self) -> None:
        if not shutil.which("mpirun") or not any(options.folder.glob("inarow-mpi_*.deb")):
            self.skipTest("it needs Open MPI")
        program = self.unpack("inarow-mpi_*.deb") / "bin/inarow-mpi"
        # The ranks talk through shared memory, and the launcher over loopback alone.
        local = "--mca pml ob1 --mca btl ^tcp,openib,ofi,uct --mca oob_tcp_if_include lo"
        mpirun = f"mpirun --allow-run-as-root --oversubscribe {local} -n 2".split()
        self.assertEqual(output_of(*mpirun, program, "count", "--board", "5x4"), "3945711\n")

    def test_the_static_explorer(self) -> None:
        top = self.unpack("inarow-*-explorer.zip")
        check_licences((top / "licences.txt").read_text("utf-8"), LIBCXX)
        self.assertIn("</html>", (top / "index.html").read_text("utf-8"))
        self.assertEqual((top / "engine/inarow.wasm").read_bytes()[:4], b"\0asm")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="what scripts/release wrote")
    options, for_unittest = parser.parse_known_args()
    unittest.main(argv=[sys.argv[0], *for_unittest])
