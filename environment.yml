# From the top of a checkout: conda env create -f environment.yml && conda activate powargrid_lab
name: powargrid_lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - filelock>=3.10
  - ipywidgets>=8
  - jupyterlab>=4
  - lazy-loader>=0.3
  - loky>=3.4
  - matplotlib-base>=3.8
  - numba>=0.60
  - numpy>=1.26
  - optuna>=3.5
  - pandas>=2.2
  - platformdirs>=3
  - psutil>=5.9
  - pyarrow>=15
  - pytest>=8
  - tqdm>=4.60
  - pip
  - pip:
      - anywidget>=0.9
      - lupa>=2.9
      - --editable .
