# From the top of a checkout: conda env create -f environment.yml && conda activate powargrid_lab
name: powargrid_lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - cloudpickle>=3
  - filelock>=3.10
  - ipywidgets>=7.7.1
  - jupyterlab>=4
  - lazy-loader>=0.3
  - loky>=3.4
  - matplotlib-base>=3.8.1
  - numba>=0.60
  - numpy>=1.26
  - optuna>=3.5
  - pandas>=2.2
  - platformdirs>=3
  - psutil>=5.9
  - pyarrow>=15
  - pytest>=8
  - tqdm>=4.60
  - traitlets>=5.7.1
  - pip
  - pip:
      - anywidget>=0.9.13
      - lupa>=2.9
      - --editable .
