import subprocess

import pytest
from harness import Site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    yield site
    site.kill()


@pytest.fixture
def own_site(tmp_path):
    """For a test that stops its server."""
    site = Site(tmp_path / "site")
    yield site
    site.kill()


@pytest.fixture
def ann(site):
    return site.user("Ann")


@pytest.fixture
def ben(site):
    return site.user("Ben")


@pytest.fixture
def spawn():
    """Starts programs that end with the test."""
    started = []

    def spawn(*command, **more):
        started.append(
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **more)
        )
        return started[-1]

    yield spawn
    for process in started:
        process.kill()
        process.wait()
