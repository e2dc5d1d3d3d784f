import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db.models import Exists, OuterRef, Value
from django.utils.translation import gettext_lazy as _

from apps.riddles import language
from apps.riddles.models import MAX_ANSWER, MAX_CATEGORY, MAX_TEXT, Player, Riddle, Round
from apps.riddles.places import Place
from apps.riddles.shipped import THEMES
from wenqu.packs import Pack
from wenqu.riddles.puzzle import longest_riddle
from wenqu.text.normalise import fold

MOST_LISTED = 12
PRINTED = 24
SEPARATOR = r"[\n、|；;,，/]"
TOPICS = [("", _("A bit of everything")), *Riddle.Kind.choices, *THEMES.items()]


def topics_of(pack: Pack) -> list[tuple[str, Any]]:
    own = ["", *language.rules("game", pack)["topics"]]
    return [(topic, label) for topic, label in TOPICS if topic in own]


def languages_or_script() -> list[tuple[str, Any]]:
    return [("", _("As it is written")), *language.names()]


class WordsField(forms.CharField):
    """Answers, parted by commas or lines."""

    mark = ""

    def prepare_value(self, value: Any) -> Any:
        return self.mark.join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        pieces = re.split(SEPARATOR, super().clean(value))
        words = list(dict.fromkeys(piece.strip() for piece in pieces if language.is_worded(piece)))
        if len(words) > MOST_LISTED or any(len(word) > MAX_ANSWER for word in words):
            limits = {"count": MOST_LISTED, "length": MAX_ANSWER}
            raise ValidationError(_("List up to %(count)s, of %(length)s characters.") % limits)
        return words


class WordedForm(forms.ModelForm):
    """What an editor's riddle and a player's have in common."""

    text = forms.CharField(
        label=_("Riddle"), max_length=MAX_TEXT, widget=forms.Textarea({"rows": 2})
    )
    category = forms.CharField(
        label=_("What to guess"),
        max_length=MAX_CATEGORY,
        required=False,
        help_text=_("Such as 字, 成语, 动物 or “an animal”."),
    )

    class Meta:
        model = Riddle
        fields = ["text", "category", "answer"]

    def clean_answer(self) -> str:
        answer = " ".join(self.cleaned_data["answer"].split())
        if answer and not language.is_worded(answer):
            raise ValidationError(_("An answer needs a character, a letter or a digit."))
        return answer

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "text" in data:
            written = " ".join(data.get(name, "") for name in WordedForm.Meta.fields)
            told = data.get("language") or language.written_in(written)
            pack = language.pack_for(told, self.instance.language)
            self.instance.language = pack.language
            data["text"], within = language.split_hint(data["text"], pack)
            data["category"] = language.category_of(data.get("category") or within, pack)
            self._check_text(data["text"], pack)
        return data

    def _check_text(self, text: str, pack: Pack) -> None:
        if not fold(text, pack).strip():
            self.add_error("text", self.fields["text"].error_messages["required"])
        try:
            MaxLengthValidator(longest_riddle(pack))(text)
        except ValidationError as error:
            self.add_error("text", error)


class RiddleForm(WordedForm):
    variants = WordsField(
        label=_("Other answers that count"),
        required=False,
        help_text=_("Parted by commas. Traditional characters, pinyin and plurals count already."),
    )
    distractors = WordsField(
        label=_("Wrong choices"),
        required=False,
        help_text=_("With fewer than four, the rest are the answers of similar riddles."),
    )
    language = forms.ChoiceField(label=_("Language"), choices=languages_or_script, required=False)

    class Meta:
        model = Riddle
        fields = ["text", "category", "answer", "variants", "distractors", "explanation"]
        widgets = {"explanation": forms.Textarea({"rows": 2})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["language"] = self.instance.language if self.instance.pk else ""
        for field in self.fields.values():
            if isinstance(field, WordsField):
                field.mark = language.rules("game", self.instance.pack)["list_mark"]

    def clean(self) -> dict[str, Any]:
        """A list of choices from a sheet often holds the answer too."""
        data, pack = super().clean(), self.instance.pack
        right = [data.get("answer", ""), *data.get("variants", [])]
        wrong = [
            word for word in data.get("distractors", []) if not language.is_among(right, word, pack)
        ]
        return data | {"distractors": wrong}


class StumpForm(WordedForm):
    answer = forms.CharField(
        label=_("Your answer"),
        max_length=MAX_ANSWER,
        help_text=_("The machine does not see it."),
        required=False,
    )


class StartForm(forms.Form):
    mode = forms.ChoiceField(choices=Round.Mode.choices)
    topic = forms.ChoiceField(choices=TOPICS, required=False)
    language = forms.ChoiceField(choices=language.names, required=False)


class PrintForm(forms.Form):
    language = forms.ChoiceField(label=_("Language"), choices=language.names, required=False)
    topic = forms.ChoiceField(label=_("Topic"), choices=TOPICS, required=False)
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=400, initial=PRINTED)

    def riddles(self, place: Place, pack: Pack) -> list[Riddle]:
        """A domain's own first. The order looks random, but the same request gives the same set."""
        asked = self.cleaned_data if self.is_valid() else {}
        pool = Riddle.objects.playable_in(place).on_topic(topic := asked.get("topic", ""))
        if topic in dict(topics_of(pack)):  # any other topic has a language of its own
            pool = pool.filter(language=pack.language)
        own = Exists(pool.about(place).filter(pk=OuterRef("pk"))) if place else Value(True)
        return list(pool.annotate(own=own).order_by("-own", "key")[: asked.get("count", PRINTED)])


class NicknameForm(forms.ModelForm):
    class Meta:
        model = Player
        fields = ["nickname"]

    def clean_nickname(self) -> str:
        """Characters that cannot be seen could turn the rest of a line around."""
        return " ".join("".join(filter(str.isprintable, self.cleaned_data["nickname"])).split())
