"""The site: `builder` makes it, and `host` is the Python that runs in its pages."""
