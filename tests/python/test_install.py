"""Each way of installing, from a copy of the checkout into a new environment."""

import os
import re
import shutil
import subprocess
import sys

import pytest

tomllib = pytest.importorskip("tomllib")
pytestmark = pytest.mark.long

CHECK = """
import importlib.resources, importlib.metadata, inarow
assert "site-packages" in inarow.__file__
assert inarow.__version__ == importlib.metadata.version("inarow")
for name in ("py.typed", "_keywords.pyi"):
    assert importlib.resources.files("inarow").joinpath(name).is_file()
print(inarow.count(board="5x4"), inarow.Solver().score([3, 3, 4, 2]), end=" ")
print(inarow.shortest("BWBO/WBWB/BWBW/WBWO").distance)
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "tmp").mkdir()
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
        # Every copy of the source then compiles with the same relative paths, so ccache serves the repeats.
        "SKBUILD_BUILD_DIR": "build/wheel",
        "CCACHE_BASEDIR": str(tmp_path),
        "TMPDIR": str(tmp_path / "tmp"),
        # CMake may not find the system's libraries. Optimising would only take longer.
        "CMAKE_ARGS": "-DCMAKE_IGNORE_PATH=/usr/include;/usr/local/include;/usr/share/cmake/nlohmann_json "
        "-DCMAKE_CXX_FLAGS_RELEASE=-O0",
    }

    def run(*command, cwd=tmp_path):
        return subprocess.run(command, cwd=cwd, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout

    return run


@pytest.fixture
def source(root, tmp_path, run):
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=root).splitlines():
        copy = tmp_path / "source" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(root / name, copy)
    return tmp_path / "source"


@pytest.fixture
def python(tmp_path, run):
    run(sys.executable, "-m", "venv", "venv")
    return tmp_path / "venv/bin/python"


def system_headers_read(source):
    """The compiler searches the system's folders by itself, so look at what it read."""
    read = (source / "build/wheel/.ninja_deps").read_bytes().decode(errors="replace")
    for name in ("boost/multiprecision/cpp_int.hpp", "nlohmann/json.hpp", "xxhash.h"):
        assert name in read
    return re.findall(r"/usr/(?:local/)?include/(?:boost|nlohmann|xxhash|CLI)", read)


def test_from_a_folder(run, source, python):
    run(python, "-m", "pip", "install", ".", cwd=source)
    assert run(python, "-c", CHECK) == "3945711 -2 5\n"
    assert not system_headers_read(source)
    command = subprocess.run([python.with_name("inarow")], capture_output=True, text=True, check=False)
    assert (command.returncode, "CLI11" in command.stderr) == (1, True)


def test_from_git(run, source, python):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "--all"], [*author, "commit", "--message", "A copy"]):
        run("git", *command, cwd=source)
    run(python, "-m", "pip", "install", f"git+{source.as_uri()}")
    assert run(python, "-c", CHECK) == "3945711 -2 5\n"


def test_from_the_source_distribution_with_only_its_requirements(root, run, python, tmp_path):
    run(root / "scripts/release", tmp_path / "release", "--only", "sdist")
    (archive,) = (tmp_path / "release").glob("*.tar.gz")
    shutil.unpack_archive(archive, tmp_path)
    source = tmp_path / archive.name.removesuffix(".tar.gz")
    requirements = tomllib.loads((source / "pyproject.toml").read_text())["build-system"]["requires"]
    run(python, "-m", "pip", "download", "--dest", "requirements", *requirements)
    run(python, "-m", "pip", "install", "--no-index", "--find-links", "requirements", source)
    assert run(python, "-c", CHECK) == "3945711 -2 5\n"
    assert not system_headers_read(source)
    assert run(python.with_name("inarow"), "count", "--board", "5x4") == "3945711\n"
    assert list(tmp_path.glob("venv/lib/*/site-packages/inarow-*/licenses/THIRD-PARTY-LICENSES.txt"))
