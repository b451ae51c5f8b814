"""Controls and painting that all the panels use."""
