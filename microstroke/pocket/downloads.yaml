# What the pocket edition runs on, as `file: SHA-256`. numpy's wheel must be built for this Pyodide.
# Of the wheels for Linux only the pure Python is used, so any one platform's wheel serves.
# To raise a pin, put the new name and hash here, check licenses.txt against the new Pyodide, and
# run both tests/pocket and tests/platforms/run.
python: "3.14"
platforms: [pyemscripten_2026_0_wasm32, manylinux_2_28_x86_64]
npm:
  pyodide-314.0.8.tgz:
    9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb
pypi:
  blinker-1.9.0-py3-none-any.whl:
    ba0efaa9080b619ff2f3459d1d500c57bddea4a6b424b60a91141db6fd2f08bc
  charset_normalizer-3.5.3-cp314-cp314-manylinux1_x86_64.manylinux_2_28_x86_64.manylinux_2_5_x86_64.whl:
    ee9de080e8d6221bbe4ba2667367b1cee0f47a53f60ffc5e431b698cd2f2b214
  click-8.5.1-py3-none-any.whl:
    8bb5376d2006950386f8c6427613334a2acadc5f559cb80e638d00b4df957e37
  flask-3.1.3-py3-none-any.whl:
    f4bcbefc124291925f1a26446da31a5178f9483862233b23c0c96a20701f670c
  itsdangerous-2.2.0-py3-none-any.whl:
    c6242fc49e35958c8b15141343aa660db5fc54d4f13a1db01a3f5891b98700ef
  jinja2-3.1.6-py3-none-any.whl:
    85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67
  markupsafe-3.0.4-cp314-cp314-manylinux2014_x86_64.manylinux_2_17_x86_64.manylinux_2_28_x86_64.whl:
    a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300
  numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl:
    25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc
  pyyaml-6.0.5-cp314-cp314-manylinux2014_x86_64.manylinux_2_17_x86_64.manylinux_2_28_x86_64.whl:
    33a42822785818bfb7622680a044ac602ff6552c4fd42b126d6ffeee0829e041
  werkzeug-3.1.9-py3-none-any.whl:
    6392e50c78460ba618e5b21f08a71f59c99ce99cdc6cf6e3dd7e6ccca8754fab
