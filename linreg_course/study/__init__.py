"""Chapter 12: from a learner's own table to a tested model, and its predictions."""
