"""Compiles the Cython kernels. Everything else is in pyproject.toml."""

import os

from Cython.Build import cythonize
from setuptools import Extension, setup

# Fuzzing builds the kernels with RPAVOUK_CHECKED=1, which turns a bad index into an IndexError.
checked = bool(os.environ.get("RPAVOUK_CHECKED"))

setup(
    ext_modules=cythonize(
        [Extension("*", ["src/rpavouk/**/*.pyx"], extra_compile_args=["-O3", "-g0"])],
        build_dir="build/checked" if checked else "build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": checked,
            "initializedcheck": checked,
            "wraparound": False,
            "cdivision": True,
        },
    )
)
