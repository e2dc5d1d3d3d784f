"""Asking and searching as tools of the Model Context Protocol."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any

from django.core.exceptions import ValidationError
from django.db import connections
from django.utils import translation
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field
from rest_framework.exceptions import AuthenticationFailed

from apps.accounts.models import Visitor
from apps.channels.keys import caller_of
from apps.chat.actions.ask import ask
from apps.chat.actions.search import MOST_PASSAGES, as_found, search_passages
from apps.chat.models import Exchange
from apps.chat.throttle import seconds_to_wait
from apps.domains.models import Domain, DomainQuerySet
from wenqu.answering.question import MAX_QUESTION_LENGTH
from wenqu.answering.reply import Outcome
from wenqu.runtime.cache import ModelUnavailable
from wenqu.search.index import SearchUnavailable

INSTRUCTIONS = (
    "Answers from an organisation's own documents, which are grouped into domains. "
    "Ask in the documents' language, one fact at a time, and pass the citations on to the user."
)
Slug = Annotated[str, Field(description="From list_domains. Needless if there is only one.")]
Words = Annotated[str, Field(description=f"At most {MAX_QUESTION_LENGTH} characters.")]


@dataclass(frozen=True)
class Tools:
    """Over stdio the caller runs the command, and so reads every domain. Over HTTP, keys decide."""

    over_http: bool
    # If any are given, no other domain is served.
    only: Collection[int] = ()

    def list_domains(self, context: Context) -> dict[str, Any]:
        """List the domains that can be asked: each is a set of documents on one subject."""
        with _as_tool():
            rows = self._domains(context).values("slug", "name", "description", "language")
            return {"domains": list(rows)}

    def ask(
        self,
        context: Context,
        question: Words,
        domain: Slug = "",
        conversation: Annotated[
            str, Field(description="From an earlier reply, to follow on.")
        ] = "",
    ) -> dict[str, Any]:
        """Get one short answer with the passages that it cites. If `outcome` is `declined`, no
        answer was found; if it is `clarify`, ask again with one of the `suggestions`."""
        with _as_tool():
            found, user = self._admit(context, domain)
            turn = ask(found, question, Exchange.Channel.MCP, conversation, user)
        if turn.reply.outcome is Outcome.UNAVAILABLE:
            raise ToolError(turn.reply.answer)
        return turn.as_json()

    def search(
        self,
        context: Context,
        query: Words,
        domain: Slug = "",
        limit: Annotated[int, Field(ge=1, le=MOST_PASSAGES)] = 5,
    ) -> dict[str, Any]:
        """Find the passages nearest to some words, best first, to read them yourself. They may
        not hold an answer. A `superseded` passage is no longer in force."""
        with _as_tool():
            sources = search_passages(self._admit(context, domain)[0], query, limit)
        return {"passages": list(map(as_found, sources))}

    def _domains(self, context: Context) -> DomainQuerySet:
        domains = caller_of(_key(context)).domains() if self.over_http else Domain.objects.all()
        return domains.filter(pk__in=self.only) if self.only else domains

    def _admit(self, context: Context, slug: str) -> tuple[Domain, Visitor]:
        domains = self._domains(context)
        matching = list(domains.called(slug) if slug else domains)
        if len(matching) != 1:
            known = ", ".join(domains.values_list("slug", flat=True)) or "there are none"
            raise ToolError(f"Name one of these domains: {known}.")
        user = caller_of(_key(context)).user_in(matching[0].slug)
        request = context.request_context.request
        if request and user.is_anonymous and (wait := seconds_to_wait(request.client.host)):
            raise ToolError(f"Too many questions. Try again in {wait} seconds.")
        return matching[0], user


def build_server(tools: Tools) -> MCPServer:
    server: MCPServer = MCPServer("wenqu", instructions=INSTRUCTIONS, log_level="WARNING")
    harmless = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    for tool in (tools.list_domains, tools.ask, tools.search):
        server.add_tool(tool, annotations=harmless)
    return server


def _key(context: Context) -> str:
    return (context.headers or {}).get("authorization", "")


@contextmanager
def _as_tool() -> Iterator[None]:
    """The SDK runs each call on a pooled thread, and shows the caller only a `ToolError`."""
    try:
        with translation.override("en"):
            try:
                yield
            except ValidationError as error:
                raise ToolError(error.messages[0]) from error
    except AuthenticationFailed as error:
        raise ToolError(str(error.detail)) from error
    except (ModelUnavailable, SearchUnavailable) as error:
        raise ToolError("The service cannot search just now. Try again later.") from error
    finally:
        connections.close_all()
