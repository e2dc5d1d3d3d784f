from django import template

from apps.documents.warnings import warnings_of

register = template.Library()
register.filter("warnings", warnings_of)
