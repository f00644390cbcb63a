"""The private server, on the staged debug build."""

import subprocess
import unittest
from pathlib import Path

POSTMASTER = 'head -1 "$PGHOST/main/postmaster.pid"'


def with_server(script: str) -> subprocess.CompletedProcess[str]:
    command = ["scripts/with-server", "--no-build", "bash", "-c", script]
    return subprocess.run(command, text=True, capture_output=True, check=False)


class WithServerTest(unittest.TestCase):
    def test_offers_the_extension_on_a_socket_only(self) -> None:
        done = with_server("psql -XqAt -c 'CREATE EXTENSION aggx' -c 'SHOW listen_addresses'")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "\n", ""))

    def test_cleans_up_after_a_failure_and_keeps_its_status(self) -> None:
        self.assert_cleans_up("exit 7", 7)

    def test_cleans_up_when_terminated(self) -> None:
        self.assert_cleans_up("kill $PPID", 143)

    def test_a_crashed_backend_is_a_failure(self) -> None:
        done = with_server(r"""
            psql -X <<<$'SELECT pg_backend_pid() AS pid \\gset\n\\setenv PID :pid\n\\! kill -9 $PID'
            timeout 20 sh -c 'until grep -q reinitializing "$PGHOST/main.log"; do sleep 0.1; done'
        """)
        self.assertEqual(done.returncode, 1)
        self.assertIn("a server process crashed", done.stderr)

    def assert_cleans_up(self, ending: str, status: int) -> None:
        done = with_server(f'echo "$PGHOST"; {POSTMASTER}; {ending}')
        sockets, postmaster = done.stdout.split()
        self.assertEqual(done.returncode, status)
        self.assertFalse(Path(sockets).parent.exists())
        # An exited process that nobody has reaped yet has an empty command line.
        process = Path("/proc", postmaster, "cmdline")
        self.assertFalse(process.exists() and process.read_bytes())
