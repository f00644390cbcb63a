"""The closing count of `make test`."""

import subprocess
import unittest

RUST = "test result: ok. 3 passed; 0 failed; 1 ignored\n"


def count(output: str) -> tuple[str, int]:
    command = ["awk", "-f", "scripts/lib/count.awk"]
    done = subprocess.run(command, input=output, text=True, capture_output=True, check=False)
    return done.stdout.splitlines()[-1], done.returncode


class CountTest(unittest.TestCase):
    def test_adds_up_every_runner(self) -> None:
        output = RUST + RUST + "Ran 4 tests in 0.1s\nOK\nexit status: 0\n"
        self.assertEqual(count(output), ("10 passed, 0 failed", 0))

    def test_counts_failures(self) -> None:
        output = (
            "test result: FAILED. 1 passed; 2 failed; 0 ignored\n"
            "Ran 5 tests in 0.1s\nFAILED (failures=1, errors=2, skipped=1)\nexit status: 1\n"
        )
        self.assertEqual(count(output), ("2 passed, 5 failed", 1))

    def test_a_failure_outside_the_tests_counts(self) -> None:
        self.assertEqual(count(RUST + "exit status: 1\n"), ("3 passed, 1 failed", 1))

    def test_an_interrupted_run_fails(self) -> None:
        self.assertEqual(count(RUST), ("3 passed, 1 failed", 1))

    def test_running_nothing_fails(self) -> None:
        self.assertEqual(count("exit status: 0\n"), ("0 passed, 1 failed", 1))
