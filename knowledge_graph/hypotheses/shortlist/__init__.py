"""The shortlist: mechanisms worth a closer look for a condition, with their drugs, direction and warnings."""
