"""Compiles the engine with mypyc where there is a C compiler. The rest is in pyproject.toml."""

import os
import runpy
import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from setuptools import Distribution, Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError, PlatformError

# Run, not imported: the package's dependencies are not installed yet.
engine = SimpleNamespace(**runpy.run_path("rogue_env/engine.py"))
ROOT: Path = engine.PACKAGE.parent
BUILDS: Path = engine.BUILDS.relative_to(ROOT)
FOLDER: Path = engine.build_folder().relative_to(ROOT)
# "train" and "levels" are other people's names once installed.
PACKAGES = {"rogue_env": "rogue_env", "rogue_train": "train", "rogue_levels": "levels"}

# Other libraries' types make no code faster, and reading them takes mypy minutes.
MYPY_OPTIONS = [
    "--config-file=",
    "--no-site-packages",
    "--ignore-missing-imports",
    "--follow-imports=silent",
]
# Or the compiler may round differently from Python, and the two builds would part.
EXACT_ARITHMETIC = ["-ffp-contract=off", "-fno-builtin-pow"]
# Hidden functions can be inlined, and called without a detour.
# On so long a file, that one warning takes GCC longer than all the rest.
FOR_SPEED = ["-fvisibility=hidden", "-Wno-misleading-indentation"]
C_OPTIONS = [] if os.name == "nt" else [*EXACT_ARITHMETIC, *FOR_SPEED]  # MSVC needs none
# The engine is one C file. With this, GCC shares it out among the cores at link time.
ON_ALL_CORES = ["-flto=auto"]


def can_build(options: list[str]) -> bool:
    """Whether an extension module can be built here, which takes Python's headers too."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Extension("probe", [str(source)], extra_compile_args=options)
        probe.extra_link_args = options
        command = build_ext(Distribution({"ext_modules": [probe]}))
        command.build_lib = command.build_temp = folder
        command.ensure_finalized()
        try:
            command.run()
        except (CCompilerError, ExecError, PlatformError, OSError):
            return False
    return True


def extensions() -> list[Extension]:
    from mypyc.build import mypycify

    sources = [path.relative_to(ROOT).as_posix() for path in engine.hot_modules()]
    group = engine.LIBRARY.removesuffix("__mypyc")
    found: list[Any] = mypycify(
        [*MYPY_OPTIONS, *sources], opt_level="2", debug_level="0", group_name=group
    )
    options = C_OPTIONS + ON_ALL_CORES * (os.name != "nt" and can_build(ON_ALL_CORES))
    for extension in found:
        extension.name = ".".join([*FOLDER.parts, extension.name])
        extension.extra_compile_args = [*extension.extra_compile_args, *options]
        extension.extra_link_args = options
    return found


def packages() -> list[str]:
    """Every folder of code or data. Left to itself, setuptools would count earlier builds too."""
    found = []
    for name, folder in PACKAGES.items():
        inside = find_namespace_packages(folder, exclude=[f"{BUILDS.name}*"])
        found += [name, *(f"{name}.{each}" for each in inside)]
    return found


class BuildSource(build_py):
    def run(self) -> None:
        """Earlier builds go: an install holds the one that it has made, or none."""
        super().run()
        if not self.editable_mode:
            shutil.rmtree(self.build_lib / BUILDS, ignore_errors=True)
            return
        for folder in BUILDS.glob("*"):
            if folder != FOLDER or not self.distribution.ext_modules:
                shutil.rmtree(folder)


class BuildEngine(build_ext):
    def run(self) -> None:
        self.parallel = True
        super().run()

    def copy_extensions_to_source(self) -> None:
        # The library is what marks a build as whole, so it comes last.
        self.extensions.sort(key=lambda extension: extension.name.endswith(engine.LIBRARY))
        for extension in self.extensions:
            Path(*extension.name.split(".")).parent.mkdir(parents=True, exist_ok=True)
        super().copy_extensions_to_source()


setup(
    packages=packages(),
    package_dir=PACKAGES,
    ext_modules=[] if engine.is_turned_off() or not can_build([]) else extensions(),
    cmdclass={"build_py": BuildSource, "build_ext": BuildEngine},
)
