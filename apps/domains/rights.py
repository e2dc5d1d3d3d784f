from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Right(models.IntegerChoices):
    """What a person or a key may do in a domain. Each right includes those before it."""

    NONE = 0
    ASK = 1, pgettext_lazy("right", "Ask")
    READ = 2, _("Ask and read")
    REVIEW = 3, _("Ask, read and review")
    EDIT = 4, _("Ask, read, review and edit")
    ADMIN = 5
