"""Every address, by every method, as every kind of caller, against rows that really exist."""

import re
from copy import deepcopy

import pytest
from django.db import transaction
from django.http import HttpResponse
from django.test import Client

from apps.audit.scope import VISITORS_VIEWS
from apps.domains.rights import Right
from apps.keys.actions import issue_key
from apps.riddles.models import Player
from apps.riddles.players import COOKIE, remembering
from apps.riddles.shipped import take_in_shipped
from qgsite.settings.pages import CONTENT_POLICY
from tests.access.routes import routes
from tests.access.rules import RULES, rule_for
from tests.access.world import HOSTILE, add_game, furnish
from tests.responses import asks_to_sign_in

SECRET = "confidential"
TEXT = SECRET + HOSTILE
KEYS = {"ask key": Right.ASK, "read key": Right.READ, "review key": Right.REVIEW}
KEYS |= {"edit key": Right.EDIT}
# Even for those who may, there is nothing here: a Markdown file has no pages to picture, the key
# is someone else's, and a request with no body names no entity, source or relation.
MAY_FIND_NOTHING = {
    *("passage-original", "api-passage-original", "api-key-revoke", "entity-merge", "alias-add"),
    *("graph-template", "graph-source-delete", "api-job-columns"),
}
# Given another domain's row, these do nothing and do not say so.
QUIET = {("riddles-strike", "post"), ("check-progress", "get"), ("triple", "post")}
INLINE = re.compile(
    r"<script(?![^>]* src=)(?![^>]*application/json)|<style|<[a-z][^>]* (style|on[a-z]+)=\""
)

POLICY = f"{CONTENT_POLICY}; frame-ancestors 'none'"


@pytest.fixture
def callers(admin, editor, reviewer, reader, outsider, anonymous):
    people = {"editor": editor, "reviewer": reviewer, "reader": reader, "outsider": outsider}
    return {"admin": admin, **people, "anonymous": anonymous}


@pytest.fixture
def player(callers):
    """They all hold the same player's cookie, so that a round is their own."""
    take_in_shipped()
    player = Player.objects.create()
    signed = remembering(player, HttpResponse())
    for client in callers.values():
        client.cookies[COOKIE] = signed.cookies[COOKIE].value
    return player


def bearing(domain, user, right):
    return Client(headers={"Authorization": f"Bearer {issue_key(domain, user, 'walk', right)}"})


def send(client, method, url):
    """Whatever it changes is undone."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = client.generic(method.upper(), url, *_body(method, url))
        response.body = response.getvalue().decode(errors="replace")
        transaction.set_rollback(True)
    client.cookies = cookies
    return response


def _body(method, url):
    if method == "get":
        return ()
    if re.match("(/api)?/v1/", url):
        return "{}", "application/json"
    return "nothing=1", "application/x-www-form-urlencoded"


def faults_of(route, response, may, may_know):
    status = response.status_code
    is_refused = status in (401, 403, 404) or asks_to_sign_in(response)
    if status >= 500 and route.name not in ("health", "ready"):
        yield "failed"
    elif may and is_refused and not (status == 404 and route.name in MAY_FIND_NOTHING):
        yield "was refused"
    elif not may and not is_refused:
        yield "got in"
    # An address that the page repeats is the caller's own.
    if not may_know and re.search(f"{SECRET}(?!%22)", response.body):
        yield "saw the domain's text"
    if not may_know and route.is_in_domain and status not in (401, 404):
        yield "could tell that the domain exists"
    if response.get("Content-Type", "").startswith("text/html"):
        yield from _page_faults(route, response)


def _page_faults(route, response):
    framed = POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
    if response["Content-Security-Policy"] not in (POLICY, route.name == "widget" and framed):
        yield "got another security policy"
    if "<img src=x" in response.body:
        yield "got text as markup"
    if found := INLINE.search(response.body):
        yield f"got inline code: {found[0][:60]}"


def walk(chosen, callers, domain, ids):
    for route in chosen:
        url = route.address(domain.slug, ids, TEXT)
        for method in route.methods:
            who = rule_for(route, method)
            for name, client in callers.items():
                if name.endswith("key") and not route.is_api:
                    continue
                response = send(client, method, url)
                if name == "admin" and response.status_code == 405:
                    break
                may = name in who or (domain.is_public and "public" in who)
                may_know = domain.is_public or name not in ("anonymous", "outsider", "other key")
                for fault in faults_of(route, response, may, may_know):
                    yield f"{route.name}: {method} {url}: {name} {fault} ({response.status_code})"


def test_the_policy_is_strict():
    assert POLICY.startswith("default-src 'none'; script-src 'self'; style-src 'self'; ")
    assert not re.search(r"unsafe|\*|http", POLICY)


def test_every_address_has_a_rule_and_every_rule_an_address():
    every = list(routes())
    unruled = {r.name or r.form for r in every for m in r.methods if rule_for(r, m) is None}
    assert unruled == set(), "State who may use these in tests/access/rules.py."
    assert {name.split(":")[0] for name in RULES} - {route.name for route in every} == set()


def test_only_what_visitors_do_is_left_out_of_the_audit_trail():
    assert [
        name for name in VISITORS_VIEWS if not RULES[name] & {"public"} and name != "wechat"
    ] == []


def test_a_members_only_domain_and_the_site(callers, player, admin, private_domain, other_domain):
    ids = furnish(private_domain, admin.user, TEXT)
    # An admin's keys, so that only the key's own right holds each of them back.
    callers |= {name: bearing(private_domain, admin.user, right) for name, right in KEYS.items()}
    callers["other key"] = bearing(other_domain, admin.user, Right.EDIT)
    inside = [route for route in routes() if route.is_in_domain]
    outside = [route for route in routes() if not route.is_in_domain]
    faults = [
        *walk(inside, callers, private_domain, ids | add_game(private_domain, player, TEXT)),
        *walk(outside, callers, private_domain, ids | add_game(None, player, HOSTILE)),
    ]
    assert not faults, "\n".join(faults)


def test_a_public_domain(callers, player, admin, domain):
    ids = furnish(domain, admin.user, TEXT) | add_game(domain, player, TEXT)
    strangers = {name: callers[name] for name in ("admin", "outsider", "anonymous")}
    faults = list(walk([r for r in routes() if r.is_in_domain], strangers, domain, ids))
    assert not faults, "\n".join(faults)


def test_a_row_is_reached_only_through_its_own_domain(player, admin, private_domain, other_domain):
    ids = furnish(private_domain, admin.user, TEXT) | add_game(private_domain, player, TEXT)
    faults = []
    for route in routes():
        for method in route.methods if route.is_in_domain and route.names_a_row else ():
            response = send(admin, method, route.address(other_domain.slug, ids))
            is_refused = response.status_code in (400, 404, 405)
            if SECRET in response.body or not (is_refused or (route.name, method) in QUIET):
                faults.append(f"{route.name}: {method} ({response.status_code})")
    assert not faults, "\n".join(faults)
