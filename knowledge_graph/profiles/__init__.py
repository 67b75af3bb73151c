"""All that the graph holds on one condition, one drug or one gene."""
