name: linreg-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - babel>=2.16
  - filelock>=3.16
  - ipykernel>=7.3
  - ipywidgets>=8.1.5
  - jinja2>=3.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - nbformat>=5.10.4
  - nbval>=0.11
  - numpy>=2.1
  - packaging>=24
  - pandas>=2.2.3
  - pillow>=11
  - psutil>=6
  - pytest>=8.4
  - scikit-learn>=1.6
  - scipy>=1.14
  - statsmodels>=0.14.4
  - wcwidth>=0.2.13
  - xlrd>=2.0.1
  - pip
  - pip:
      # conda-forge's builds of these two are too old.
      - chardet>=7.8
      - python-calamine>=0.12
      - jupyterlab-language-pack-zh-CN>=4.4
      - -e .
