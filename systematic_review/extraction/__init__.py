"""Numbers out of registry results, papers and spreadsheets, and one effect for each trial and outcome. No I/O."""
