"""The note under the title of each notebook whose name starts so. The first that fits is used."""

NOTES = {
    "00_": "You need install nothing here: the pictures, the lessons' code and the exercises run in your "
    "browser. To draw pictures of your own, use other libraries or read your own file, [install the "
    "course](../docs/install.md).",
    "11_": "PyTorch does not run in a browser. To run this chapter's code, [install the "
    "course](../docs/install.md).",
    "12_": "This page shows the example file, with live exercises. The steps for your own file are done in "
    "the [installed course](../docs/install.md).",
    "14_": "These libraries do not run on this page. To run this chapter's code, [install the "
    "course](../docs/install.md).",
    "project_1": "You can do the five checked steps here. Drawing your own pictures and writing the report need "
    "the [installed course](../docs/install.md).",
    "project_": "Here you can read this project and its hints. Its steps are done in the [installed "
    "course](../docs/install.md), since they need pandas and matplotlib.",
    "": "Code with a **Run** button is yours to change. To run all of this notebook, [install the "
    "course](../docs/install.md).",
}
