"""Open Targets' Parquet downloads, in the layouts of 25.x and of 26.03 and later."""
