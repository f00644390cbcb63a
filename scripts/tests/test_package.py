"""Installing and packaging, into a temporary root that a private server then runs from."""

import tempfile
import unittest
from pathlib import Path

from scripts.tests.shell import output, shell

FIRST_QUERY = """
    scripts/with-server --no-build psql -XqAt -c 'CREATE EXTENSION aggx' \
        -c 'SELECT sumsq(x) FROM generate_series(1, 4) x'
"""


class PackageTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        self.pg_config = output("chosen_pg_config")
        self.root = output(f"stage_of {self.pg_config} debug", CARGO_TARGET_DIR=self.folder)
        Path(self.root).mkdir(parents=True)

    def assert_answers(self) -> None:
        self.assertEqual(output(FIRST_QUERY, CARGO_TARGET_DIR=self.folder), "5")

    def test_install_then_uninstall(self) -> None:
        output("scripts/install debug", DESTDIR=self.root)
        self.assert_answers()
        output("scripts/install --remove", DESTDIR=self.root)
        self.assertEqual([path for path in Path(self.root).rglob("*") if path.is_file()], [])
        self.assertIn("aggx", shell(FIRST_QUERY, CARGO_TARGET_DIR=self.folder).stderr)

    def test_the_tarball_works(self) -> None:
        output(f"""
            scripts/package debug {self.folder}
            cd {self.folder}
            tar -xf aggx-*.tar.gz --strip-components=1
            install -D -t {self.root}"$({self.pg_config} --pkglibdir)" lib/*
            install -D -t {self.root}"$({self.pg_config} --sharedir)/extension" extension/*
        """)
        self.assert_answers()

    def test_the_deb_works(self) -> None:
        if not self.pg_config.startswith("/usr/lib/postgresql/"):
            self.skipTest("this PostgreSQL is not from apt")
        output(f"scripts/package debug {self.folder}; dpkg-deb -x {self.folder}/*.deb {self.root}")
        self.assert_answers()
