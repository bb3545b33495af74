"""A trial's report, in words and in charts that are not yet drawn. `report` puts the other parts together."""
