"""A notebook in this language imports this first."""

from linreg_course.languages import speak_in_notebook

speak_in_notebook("zh")
