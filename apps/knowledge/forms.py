import re
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from apps.knowledge.actions.download import OFFICIAL_URL
from apps.knowledge.models import Relation
from wenqu.knowledge.conceptnet import LONGEST_WORD, RELATION
from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack
from wenqu.text.normalise import fold

MOST_WORDS = 50


class FactForm(forms.Form):
    start = forms.CharField(
        label=_("What people say"),
        max_length=1000,
        help_text=_("Separate several words with commas."),
    )
    relation: forms.Field = forms.ChoiceField(label=_("Relation"), choices=Relation.choices)
    end = forms.CharField(label=_("What the documents say"), max_length=LONGEST_WORD)

    def __init__(self, pack: Pack, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pack = pack

    def clean_start(self) -> list[str]:
        typed = re.split("[,;、]", fold(self.cleaned_data["start"], self.pack))
        words = list(dict.fromkeys(self._word(word) for word in typed if word.strip()))
        if not 0 < len(words) <= MOST_WORDS:
            raise forms.ValidationError(_("Give 1 to %(most)s words.") % {"most": MOST_WORDS})
        return words

    def clean_end(self) -> str:
        return self._word(self.cleaned_data["end"])

    def clean(self) -> None:
        if self.cleaned_data.get("end") in self.cleaned_data.get("start", ()):
            raise forms.ValidationError(_("A fact links two different words."))

    @property
    def facts(self) -> list[Fact]:
        data = self.cleaned_data
        return [Fact(start, data["relation"], data["end"]) for start in data["start"]]

    def _word(self, typed: str) -> str:
        word = " ".join(fold(typed, self.pack).split())
        if len(word) > LONGEST_WORD or not re.search(r"\w", word):
            message = _("A word has 1 to %(most)s letters or digits.")
            raise forms.ValidationError(message % {"most": LONGEST_WORD})
        return word


class SharedFactForm(FactForm):
    """One fact of the pack or of ConceptNet, which have more relations than editors are offered."""

    relation = forms.RegexField(rf"\A{RELATION.pattern}\Z")

    def clean_start(self) -> list[str]:
        return [self._word(self.cleaned_data["start"])]


class DownloadForm(forms.Form):
    url = forms.CharField(
        label=_("Address of the dump"),
        initial=OFFICIAL_URL,
        max_length=2000,
        validators=[URLValidator(["http", "https"])],
        help_text=_("A mirror will do: the file is checked against the official one's SHA-256."),
        widget=forms.URLInput,
    )
