"""The benchmarks behind `make bench`. docs/performance.md gives the method."""
