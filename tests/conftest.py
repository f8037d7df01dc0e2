"""Fixtures that build test programs and record them under each engine."""

import os

import pytest
from support.build import Builder
from support.engine import Engine, NativeEngine, StockTool, ValgrindEngine


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """A folder that all xdist workers of one test run share."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shared"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def build(shared_folder):
    return Builder(shared_folder)


@pytest.fixture(scope="session")
def valgrind(build, shared_folder):
    return ValgrindEngine(build, shared_folder)


@pytest.fixture(scope="session")
def native(build, shared_folder):
    return NativeEngine(build, shared_folder)


@pytest.fixture(scope="session")
def alone(build, shared_folder):
    return Engine(build, shared_folder)


@pytest.fixture(scope="session")
def stock_tool(build, shared_folder):
    return lambda name: StockTool(name, build, shared_folder)


@pytest.fixture(params=["valgrind", "native"])
def engine(request):
    return request.getfixturevalue(request.param)
