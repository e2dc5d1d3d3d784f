"""These tests start their own servers, whatever the run was given, and stop some on purpose."""

import subprocess
from contextlib import contextmanager

import pytest

from tests.installation import installed
from tests.servers import programs
from tests.servers.visitor import Visitor

NO_SERVERS = dict.fromkeys(["DATABASE_URL", "CELERY_BROKER_URL", "ELASTICSEARCH_URL"], "")
SERVERS = {
    "postgres": programs.Postgres,
    "redis": programs.Redis,
    "search": programs.Search,
    "bucket": programs.Bucket,
}
# Naming the roles leaves out the demonstration domains, which take a while.
EVERYTHING = ("--only", "web", "default", "gpu")


def _server_fixture(name, kind):
    @pytest.fixture(scope="package", name=name)
    def server():
        if not kind.is_installed():
            pytest.skip(f"needs {kind.program}: run scripts/servers --install")
        with kind() as started:
            yield started.wait()

    return server


_postgres, _redis, _search, _bucket = (_server_fixture(*pair) for pair in SERVERS.items())


@pytest.fixture(scope="module")
def install(request, tmp_path_factory):
    """An empty site on the servers that are named, and on no others."""

    def on(*servers, **env):
        own = {k: v for name in servers for k, v in request.getfixturevalue(name).env.items()}
        return installed(tmp_path_factory.mktemp("site"), **NO_SERVERS | own | env)

    return on


@pytest.fixture(scope="module")
def run_site(install):
    """A running site that also has its `installation` and an `admin`."""

    @contextmanager
    def on(*servers, roles=EVERYTHING, **env):
        with install(*servers, **env) as installation, installation.start(*roles) as site:
            site.installation, site.admin = installation, Visitor(site.url).become_admin(site)
            yield site

    return on


@pytest.fixture(scope="session")
def unshare(program):
    """The start of a command that runs in namespaces of its own."""
    command = [program("unshare"), "--map-root-user"]
    if subprocess.run([*command, "--mount", "--net", "true"], capture_output=True).returncode:
        pytest.skip("needs the right to make namespaces")
    return command


def pytest_itemcollected(item):
    item.add_marker("servers")
