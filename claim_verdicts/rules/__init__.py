"""From a claim and its papers to a verdict. Models read; these rules decide."""
