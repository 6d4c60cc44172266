"""One file per chapter, named chNN_topic.py, each with a list called EXERCISES."""
