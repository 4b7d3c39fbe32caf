"""The measurements behind docs/accuracy.md and docs/performance.md."""
