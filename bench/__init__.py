"""Times Foothill beside its peers, and compares their accuracy."""
