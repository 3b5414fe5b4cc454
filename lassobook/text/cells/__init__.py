"""Code that runs: cells as they are written, and their results as they are shown."""
