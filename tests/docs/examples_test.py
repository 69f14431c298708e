"""The checker of examples must notice a wrong one."""

import tempfile
import unittest
from argparse import Namespace
from pathlib import Path

from examples import page_faults


def faults(text, long=False):
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "page.md"
        page.write_text(text)
        return len(list(page_faults(Namespace(page=page, program=page, compiler="c++", libraries=[], long=long))))


class CheckerTest(unittest.TestCase):
    def test_output_must_match(self):
        self.assertEqual(faults("```console\n$ seq 2\n1\n2\n```\n"), 0)
        for wrong in ("1\n", "1\n3\n", "1\n2\n3\n", ""):
            self.assertEqual(faults(f"```console\n$ seq 2\n{wrong}```\n"), 1)

    def test_dots_stand_for_text_and_lines(self):
        self.assertEqual(faults("```console\n$ seq 100\n1\n...\n1...0\n```\n"), 0)
        self.assertEqual(faults("```console\n$ seq 100\n1\n...\n99\n```\n"), 1)

    def test_failure_must_be_declared(self):
        self.assertEqual(faults("```console\n$ false\n```\n"), 1)
        self.assertEqual(faults("```console fails\n$ false\n```\n"), 0)

    def test_long_blocks_wait_for_the_long_suite(self):
        page = "```console long\n$ false\n```\n"
        self.assertEqual((faults(page), faults(page, long=True)), (0, 1))

    def test_programs_are_built_and_run(self):
        self.assertEqual(faults("```cpp\nint main() {}\n```\n"), 0)
        self.assertEqual(faults("```cpp\nint main() {\n```\n"), 1)
        self.assertEqual(faults("```cpp\nint main() {}\n```\n\n```text\n7\n```\n"), 1)

    def test_links_must_lead_somewhere(self):
        self.assertEqual(faults("# A `b`\n[x](page.md) [y](#a-b)\n"), 0)
        self.assertEqual(faults("# A\n[x](other.md) [y](#b)\n"), 2)


if __name__ == "__main__":
    unittest.main()
