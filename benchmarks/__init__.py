"""Speed beside a peer or a baseline, measured in one run. See docs/performance.md."""
