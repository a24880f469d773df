"""The benchmarks that give the figures in docs/speed.md. Run them with scripts/bench."""
