"""Asks every question through the API, and again by the command line that the reply names.

    parity_test.py PROGRAM

The replies must be equal in every format, but for the members that only the API has.
"""

import json
import re
import sys
import unittest
from pathlib import Path
from urllib.parse import parse_qsl

from served import workplace

PROGRAM = sys.argv.pop(1)

ROUTES = [
    "count?board=4x4&connect=3&first-column=2&outcome=White&last-row=2&last-column=3&double-check=true",
    "count?pattern=%3F%3FO/B%3F%3F&connect=2&up-to-mirror=true&by=outcome,stones",
    "count?board=4X3&stones=5&threads=1&memory=64M&time-limit=10m",
    "count?board=2-4X3&first-column=3",
    "count?board=2x1-2&connect=2&by=outcome&no-gravity=true&up-to-symmetry=true",
    "count?board=4x3&games=true&by=stones,outcome&double-check=true",
    "count?board=3x3&connect=3&games=true&no-gravity=true&outcome=ongoing&stones=6",
    "count?board=2-3x3&connect=3&random-play=true",
    "sample?board=3x3&connect=3&no-gravity=true&outcome=white&n=3&game=true",
    "list?board=3x2&connect=2&no-gravity=true&stones=2&up-to-symmetry=true&game=true",
    "sample?board=4x4&connect=3&samples=3&seed=18446744073709551615&game=true",
    "sample?board=3x3&connect=4&n=150&game=false",
    "list?board=3x2&connect=2&stones=2&game=true&most=100",
    "legal?position=BBB/WBW/WWB&connect=3",
    "referee?position=0101010&zero-based=true",
    "referee?position=.../RY.%0A1111111%0A4,,5&first-player=Y&batch=true",
    "legal?position=OOB/OOW/BOW%0AOO/B%0AOO/BW&connect=3&batch=true",
    "board?position=b+w+.%0Aw+b+.",
    "shortest?position=O+O+B+B%0AB+W+W+B%0AW+W+B+B%0AB+W+W+W&all=true&first=white",
    "shortest?position=BO/OW&connect=2",
    "shortest?position=BO/OW%0AOOBB/BWWB/WWBB/BWWW&batch=true",
    "survey?black=2&white=2",
    "survey?board=3x3&connect=3&black=3&white=1&hardest=true&number=2",
    "puzzles?black=7&white=7&distance=6&n=3&seed=5&unique=true",
    "puzzles?board=2x2&connect=2&black=2&white=1&distance=1&n=50",
    "solve?position=OOO/OOO/BWO&connect=3&analyze=true&no-cache=true",
    "solve?board=4x4&position=22&weak=true&no-line=true",
    "solve?board=4x4&position=22%0A%0A9%0A2222&batch=true&a=true",
    "solve?board=4x4&position=22&batch=true&best=true&no-book=true",
    "solve?board=3x3&connect=3&no-gravity=true&position=b2,b1&analyze=true",
    "review?board=3x3&connect=3&no-gravity=true&position=b2,b1,a1",
    "move?board=4x4&no-gravity=true&position=b2&level=easy&seed=3",
    "move?board=5x4&position=33&level=easy&seed=3",
    "review?board=5x4&connect=3&position=02113&zero-based=true&from=2",
    "explain?board=4x4&connect=3&position=223&lang=en",
    "explain?board=3x3&no-gravity=true&position=b2,b1&move=b3&lang=zh",
    "grade?board=4x4&connect=3&position=moves,answer%0A22,3%0A22,1%0A2222,2",
    "dataset?board=4x4&n=5&stones=6-8&unforced=true",
    "puzzles?board=4x4&connect=3&win-in=2&n=2",
    "count?board=3x2&connect=2&by=value,stones",
    "answer?problem=connect3&input=2%0A2+3",
]


class Parity(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        context = workplace(PROGRAM)
        cls.place = context.__enter__()
        cls.addClassCleanup(context.__exit__, None, None, None)
        cls.reference = cls.place.run("inarow --api-reference")[1]

    def test_replies_are_equal(self):
        for route in ROUTES:
            with self.subTest(route):
                status, body = self.place.get(route)
                self.assertEqual(status, 200, body)
                served = json.loads(body)
                command = served["command_line"]
                query = route.split("?")[1]
                for parameter, value in parse_qsl(query):
                    if value == "true" and len(parameter) > 1:
                        self.assertIn(f" --{parameter}", command)
                printed = json.loads(self.place.run(f"{command} --format json")[1])
                served.pop("notes", None)
                self.assertEqual(served, {**printed, "command_line": command})
                for form in ("text", "csv"):
                    self.assertEqual(
                        self.place.get(f"{route}&format={form}"),
                        (200, self.place.run(f"{command} --format {form}")[1]),
                    )

    def test_every_question_is_asked(self):
        declared = set(re.findall(r"^## `/api/v1/(.*)`", self.reference, re.MULTILINE))
        self.assertEqual({route.split("?")[0] for route in ROUTES}, declared)

    def test_the_reference_is_current(self):
        page = Path(__file__).parent.parent.parent / "docs/api-reference.md"
        self.assertEqual(
            page.read_text("utf-8"), self.reference, "run: inarow --api-reference > docs/api-reference.md"
        )


if __name__ == "__main__":
    unittest.main()
