"""The demo, on the staged debug build."""

import unittest
from pathlib import Path

from scripts.tests.shell import output


class DemoTest(unittest.TestCase):
    def test_the_demo_answers_every_question(self) -> None:
        printed = output("scripts/with-server --no-build scripts/demo")
        for question in Path("examples/demo").glob("*.sql"):
            self.assertIn(question.read_text().splitlines()[0], printed)
        self.assertRegex(printed, r"(?s)Workers Launched: [1-9].*Partial Aggregate")
        self.assertRegex(printed, r" 1048 \| +2\d\d \| +\d\d\n")

    def test_the_prompt_has_the_data(self) -> None:
        prompt = "scripts/with-server --no-build scripts/demo --prompt"
        self.assertIn("26114", output(f"{prompt} <<<'SELECT count(temp) FROM weather'"))
