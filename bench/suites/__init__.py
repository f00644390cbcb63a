"""Each module here defines `SUITE`, and is found by being here."""

import importlib
import pkgutil
from dataclasses import replace
from fnmatch import fnmatchcase

from bench.model import Suite


def load() -> dict[str, Suite]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return {name: importlib.import_module(f"{__name__}.{name}").SUITE for name in names}


def select(suites: dict[str, Suite], pattern: str) -> list[Suite]:
    """The suites and the single benchmarks whose names match a shell pattern."""
    chosen = []
    for name, suite in suites.items():
        tables = []
        for table in suite.tables:
            kept = [b for b in table.benchmarks if name == pattern or fnmatchcase(b.name, pattern)]
            if kept:
                tables.append(replace(table, benchmarks=kept))
        if tables:
            chosen.append(replace(suite, tables=tables))
    return chosen
