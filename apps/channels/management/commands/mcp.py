from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from apps.domains.commands import SiteCommand, existing_domain


class Command(SiteCommand):
    help = "Serves the tools ask and search by the Model Context Protocol, on stdin and stdout."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("domains", nargs="*", help="serve only these")
        parser.add_argument("--http", action="store_true", help="use streamable HTTP, at /mcp")
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8001)

    def handle(self, *args: Any, **options: Any) -> None:
        from mcp.server.transport_security import TransportSecuritySettings

        from apps.channels.mcp_server import Tools, build_server

        only = [existing_domain(name).pk for name in options["domains"]]
        server = build_server(Tools(options["http"], only))
        if not options["http"]:
            server.run("stdio")
            return
        host, port = options["host"], options["port"]
        if not 0 < port < 2**16:
            raise CommandError("A port is a number from 1 to 65535.")
        names = [name + end for name in (*settings.ALLOWED_HOSTS, host) for end in ("", ":*")]
        security = TransportSecuritySettings(
            allowed_hosts=names,
            allowed_origins=[
                f"{scheme}://{name}" for scheme in ("http", "https") for name in names
            ],
            validate_host="*" not in names,
        )
        self.stderr.write(f"Serving MCP at http://{host}:{port}/mcp", style_func=str)
        server.run(
            "streamable-http",
            host=host,
            port=port,
            stateless_http=True,
            json_response=True,
            transport_security=security,
        )
