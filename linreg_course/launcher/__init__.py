"""The linreg-course command, the learner's copy, and JupyterLab's settings."""
