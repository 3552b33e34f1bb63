"""Compiles the Cython kernels. Everything else is in pyproject.toml."""

import os

from Cython.Build import cythonize
from setuptools import Extension, setup

# `make test-checked` and fuzzing set this, which turns a bad index into an IndexError.
checked = bool(os.environ.get("RPAVOUK_CHECKED"))

setup(
    ext_modules=cythonize(
        [Extension("*", ["src/rpavouk/**/*.pyx"], extra_compile_args=["-O1" if checked else "-O3", "-g0"])],
        build_dir="build/checked" if checked else "build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": checked,
            "initializedcheck": checked,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
