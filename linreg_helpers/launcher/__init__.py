"""What surrounds the course in JupyterLab."""
