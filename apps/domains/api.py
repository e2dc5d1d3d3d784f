from typing import Any

from django.forms import model_to_dict
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import FILE, DomainViews, documented, valid
from apps.documents.actions.export import SHEETS
from apps.documents.sheets import download
from apps.domains.actions import add_member, create_domain, delete_domain, remove_member
from apps.domains.forms import DomainForm, MemberForm, NewDomainForm
from apps.domains.models import Domain, Membership
from apps.domains.rights import Right
from apps.keys.models import ApiKey
from wenqu.packs import languages
from wenqu.sheets.writing import WRITERS


class DomainSerializer(s.ModelSerializer[Domain]):
    slug = s.CharField()
    examples = s.ListField(child=s.CharField(), source="example_questions")

    class Meta:
        model = Domain
        fields = ["slug", "name", "description", "examples", "language", "is_public", "created_at"]


class SettingsSerializer(s.Serializer[None]):
    name = s.CharField(required=False)
    description = s.CharField(required=False, allow_blank=True)
    examples = s.ListField(child=s.CharField(), required=False)
    is_public = s.BooleanField(required=False)

    def validate_examples(self, examples: list[str]) -> Any:
        return "\n".join(examples)


class NewDomainSerializer(SettingsSerializer):
    name = s.CharField()
    slug = s.CharField(required=False, help_text="Unless you are an admin, it gains an ending.")
    language = s.ChoiceField(
        languages(), required=False, help_text="Of its documents. Default: zh."
    )


class MemberSerializer(s.ModelSerializer[Membership]):
    username = s.CharField(source="user.username")

    class Meta:
        model = Membership
        fields = ["id", "username", "role"]


class NewMemberSerializer(s.Serializer[None]):
    username = s.CharField()
    role = s.ChoiceField(Membership.Role.choices)
    password = s.CharField(required=False, trim_whitespace=False, help_text="For a new account.")


class ExportSerializer(s.Serializer[None]):
    what = s.ChoiceField(list(SHEETS))
    format = s.ChoiceField(list(WRITERS), default="jsonl")


@extend_schema(tags=["domains"])
class SiteDomainViews(DomainViews):
    queryset = Domain.objects.none()
    needs = Right.ADMIN
    needs_for = {
        "list": Right.READ,
        "retrieve": Right.READ,
        "create": Right.EDIT,
        "export": Right.EDIT,
    }

    @documented("listDomains", {200: DomainSerializer(many=True)})
    def list(self, request: Request) -> Response:
        """The domains that the caller may read. A key lists only its own."""
        readable = Domain.objects.visible_to(request.user)
        if isinstance(request.auth, ApiKey):
            readable = readable.filter(pk=request.auth.domain_id)
        return self.listed(readable, DomainSerializer)

    @documented("createDomain", {201: DomainSerializer}, request=NewDomainSerializer)
    def create(self, request: Request) -> Response:
        """Make a domain. An editor who does so becomes its editor."""
        given, user = self.given(NewDomainSerializer), request.user
        form = valid(NewDomainForm(given, sees_every_domain=user.is_superuser))
        return Response(DomainSerializer(create_domain(form.instance, user)).data, 201)

    @documented("getDomain", {200: DomainSerializer})
    def retrieve(self, request: Request, slug: str) -> Response:
        """A domain's name, description and example questions."""
        return Response(DomainSerializer(self.domain).data)

    @documented("changeDomain", {200: DomainSerializer}, request=SettingsSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        """Change its settings. For admins."""
        given = model_to_dict(self.domain) | self.given(SettingsSerializer)
        return Response(
            DomainSerializer(valid(DomainForm(given, instance=self.domain)).save()).data
        )

    @documented("deleteDomain", {204: None})
    def destroy(self, request: Request, slug: str) -> Response:
        """Delete it, with its documents, answers and log. For admins."""
        delete_domain(self.domain)
        return Response(status=204)

    @documented("export", FILE, parameters=[ExportSerializer])
    def export(self, request: Request, slug: str) -> FileResponse:
        """All of its passages, entries or triples, as one file."""
        given = self.given(ExportSerializer)
        sheet = SHEETS[given["what"]](self.domain)
        return download(sheet, f"{self.domain.slug}-{given['what']}", given["format"])


@extend_schema(tags=["domains"])
class MemberViews(DomainViews):
    queryset = Membership.objects.none()
    needs = Right.ADMIN

    @documented("listMembers", {200: MemberSerializer(many=True)})
    def list(self, request: Request, slug: str) -> Response:
        """Its members. For admins."""
        members = self.domain.memberships.select_related("user")
        return self.listed(members.order_by("role", "user__username"), MemberSerializer)

    @documented("addMember", {200: MemberSerializer}, request=NewMemberSerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Add a member, or change one's role."""
        given = valid(MemberForm(self.given(NewMemberSerializer))).cleaned_data
        add_member(self.domain, **given)
        member = self.domain.memberships.filter(user__username__iexact=given["username"]).first()
        return Response(MemberSerializer(member).data)

    @documented("removeMember", {204: None})
    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Remove a member. Their keys to the domain go, and their account stays."""
        remove_member(get_object_or_404(self.domain.memberships, pk=pk))
        return Response(status=204)
