"""Throwaway servers on loopback, for development, the tests and the load test."""

import os
import pwd
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psycopg
import redis
from platformdirs import user_cache_path

from tests.servers.proxy import Proxy

PACKAGES = ["postgresql=18", "pgvector=0.8", "redis-server=8", "opensearch=3.5", "seaweedfs=4.18"]
IS_ROOT = os.geteuid() == 0
# Two of them refuse to run as root, and no other user may enter root's home.
DEFAULT_PREFIX = "/opt/wenqu-servers" if IS_ROOT else user_cache_path("wenqu") / "servers"
PREFIX = Path(os.environ.get("WENQU_SERVERS") or DEFAULT_PREFIX)
PATIENCE = 600

_given_ports = set()
# A proxy in the environment is not for loopback.
open_url = build_opener(ProxyHandler({})).open


def free_port():
    """Below the range for outgoing connections, so that none takes it while its server is down."""
    while True:
        port = random.SystemRandom().randrange(20_000, 30_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            if port not in _given_ports:
                _given_ports.add(port)
                return port


def install():
    if not all(kind.is_installed() for kind in (Postgres, Redis, Search, Bucket)):
        command = ["micromamba", "create", "--yes", "--quiet", "--override-channels"]
        subprocess.run([*command, "-c", "conda-forge", "-p", PREFIX, *PACKAGES], check=True)


class Server:
    """As a context, it is launched and afterwards leaves nothing. `env` points Wenqu at it."""

    program = ""
    stop_signal = signal.SIGKILL

    def __init__(self, kept=None):
        """In the folder `kept`, its data stays for the next time."""
        self.kept = kept

    @classmethod
    def is_installed(cls):
        return (PREFIX / "bin" / cls.program).exists()

    def __enter__(self):
        self.folder = self.kept or Path(tempfile.mkdtemp(prefix="wenqu-server-"))
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port, self.as_user = free_port(), {}
        if IS_ROOT:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        self.set_up()
        self.launch()
        return self

    def __exit__(self, *error):
        self.stop()
        if not self.kept:
            shutil.rmtree(self.folder, ignore_errors=True)

    def set_up(self):
        pass

    def spawn(self, program, *arguments, **env):
        path = f"{PREFIX / 'bin'}{os.pathsep}{os.defpath}"
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [PREFIX / "bin" / program, *map(str, arguments)],
                cwd=self.folder,
                env={"PATH": path, "HOME": str(self.folder), "LC_ALL": "C", **env},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.as_user,
            )

    def start(self):
        self.launch()
        return self.wait()

    def wait(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, psycopg.OperationalError, redis.RedisError):
                self.greet()
                return self
            time.sleep(0.2)
        raise RuntimeError(f"{self.program} did not start:\n{(self.folder / 'log').read_text()}")

    def stop(self):
        """As a crash would: clients get no warning."""
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(Server):
    program = "postgres"
    # Its "immediate" shutdown, which also ends its children. The next start has to recover.
    stop_signal = signal.SIGQUIT
    SETTINGS = ("--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--fsync=off")

    @property
    def env(self):
        return {"DATABASE_URL": f"postgres://wenqu@127.0.0.1:{self.port}/postgres"}

    def set_up(self):
        options = ["--username=wenqu", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        self.spawn("initdb", *options, "data").wait()

    def launch(self):
        self.process = self.spawn("postgres", "-D", "data", "-p", self.port, *self.SETTINGS)

    def greet(self):
        psycopg.connect(self.env["DATABASE_URL"]).close()


class Redis(Server):
    program = "redis-server"

    @property
    def env(self):
        return {"CELERY_BROKER_URL": f"redis://127.0.0.1:{self.port}/0"}

    @property
    def client(self):
        return redis.Redis.from_url(self.env["CELERY_BROKER_URL"])

    def launch(self):
        options = ["--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        self.process = self.spawn(self.program, *options)

    def greet(self):
        self.client.ping()


class Search(Server):
    """OpenSearch behind `Proxy`: conda-forge has no build of Elasticsearch."""

    program = "opensearch"
    JAVA_OPTIONS = """\
-Xms384m
-Xmx384m
-XX:+UseSerialGC
-XX:TieredStopAtLevel=1
-Djava.io.tmpdir=${OPENSEARCH_TMPDIR}
-javaagent:agent/opensearch-agent.jar
"""

    @property
    def env(self):
        return {"ELASTICSEARCH_URL": self.proxy.url}

    def __exit__(self, *error):
        self.proxy.close()
        super().__exit__(*error)

    def set_up(self):
        home = PREFIX / "libexec" / "opensearch"
        (home / "plugins").mkdir(exist_ok=True)
        config = shutil.copytree(home / "config", self.folder / "config", dirs_exist_ok=True)
        (config / "jvm.options").write_text(self.JAVA_OPTIONS)
        for path in [config, *config.rglob("*")] if self.as_user else []:
            os.chown(path, self.as_user["user"], self.as_user["group"])
        self.proxy = Proxy(self.port, free_port())

    def launch(self):
        settings = {
            "node.name": "wenqu",
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": self.port,
            "transport.port": free_port(),
            "path.data": self.folder / "data",
            "path.logs": self.folder / "logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
            # As Elasticsearch has it.
            "action.destructive_requires_name": "true",
        }
        self.process = self.spawn(
            self.program,
            *(f"-E{name}={value}" for name, value in settings.items()),
            OPENSEARCH_JAVA_HOME=str(PREFIX / "lib" / "jvm"),
            OPENSEARCH_PATH_CONF=str(self.folder / "config"),
            OPENSEARCH_TMPDIR=str(self.folder),
        )

    def greet(self):
        health = "_cluster/health?wait_for_status=yellow&wait_for_no_initializing_shards=true"
        open_url(f"http://127.0.0.1:{self.port}/{health}", timeout=60).close()


class Bucket(Server):
    """SeaweedFS, as a store that speaks S3."""

    program = "weed"

    @property
    def env(self):
        return {
            "WENQU_FILES": "s3://wenqu/uploads",
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.port}",
            "AWS_ACCESS_KEY_ID": "wenqu",
            "AWS_SECRET_ACCESS_KEY": "not-a-secret",
            "AWS_DEFAULT_REGION": "us-east-1",
        }

    def set_up(self):
        parts = [
            f"{part}.port{kind}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")
        ]
        self.options = {
            **{part: free_port() for part in [*parts, "s3.port.grpc"]},
            **dict.fromkeys(["ip", "ip.bind"], "127.0.0.1"),
            "dir": self.folder,
            "s3.port": self.port,
            "s3.port.iceberg": 0,
            "s3.localSocket": self.folder / "s3.sock",
            "filer.localSocket": self.folder / "filer.sock",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 64,
            "volume.max": 32,
        }

    def launch(self):
        options = (f"-{name}={value}" for name, value in self.options.items())
        keys = {name: value for name, value in self.env.items() if "ACCESS_KEY" in name}
        self.process = self.spawn(self.program, "server", "-s3", *options, **keys)

    def greet(self):
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            client = self.client
            with suppress(ClientError):
                client.create_bucket(Bucket="wenqu")
            client.put_object(Bucket="wenqu", Key="greeting", Body=b"." * 2000)
        except (BotoCoreError, ClientError) as error:
            raise ConnectionError from error

    @property
    def client(self):
        import boto3

        env = self.env
        return boto3.client(
            "s3",
            endpoint_url=env["AWS_ENDPOINT_URL"],
            aws_access_key_id=env["AWS_ACCESS_KEY_ID"],
            aws_secret_access_key=env["AWS_SECRET_ACCESS_KEY"],
            region_name=env["AWS_DEFAULT_REGION"],
        )
