"""The log's codes, in words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from apps.insights.models import Result, Verdict

OUTCOMES = {
    "answered": pgettext_lazy("log", "Answered"),
    "declined": pgettext_lazy("log", "Declined"),
    "clarify": pgettext_lazy("log", "Asked back"),
    "smalltalk": pgettext_lazy("log", "Small talk"),
    "unavailable": pgettext_lazy("log", "Unavailable"),
}
ORIGINS = {
    "documents": pgettext_lazy("log", "Documents"),
    "bank": pgettext_lazy("log", "Question bank"),
    "graph": pgettext_lazy("log", "Knowledge graph"),
}
CHANNELS = {
    "page": pgettext_lazy("log", "Web page"),
    "widget": pgettext_lazy("log", "Widget"),
    "wechat": pgettext_lazy("log", "WeChat"),
    "api": "REST API",
    "openai": "OpenAI API",
    "mcp": "MCP",
    "command": pgettext_lazy("log", "Command line"),
}
RATINGS = {
    "up": pgettext_lazy("log", "Thumb up"),
    "down": pgettext_lazy("log", "Thumb down"),
    "none": pgettext_lazy("log", "Not rated"),
}
STEPS = {
    "understanding": pgettext_lazy("step", "Understanding the question"),
    "across": pgettext_lazy("step", "Answering across languages"),
    "bank": pgettext_lazy("step", "Searching the bank"),
    "graph": pgettext_lazy("step", "Searching the graph"),
    "documents": pgettext_lazy("step", "Searching and reading documents"),
    "wording": pgettext_lazy("step", "Wording the answer"),
}
SCORES = {
    "words": pgettext_lazy("score", "Shared words"),
    "meaning": pgettext_lazy("score", "Meaning"),
    "score": pgettext_lazy("score", "Has an answer"),
    "span": pgettext_lazy("score", "Span"),
    "span_certainty": pgettext_lazy("score", "Sure of the span"),
    "kind_certainty": pgettext_lazy("score", "Sure of the kind"),
}
WORDINGS = {
    "generator": _("The built-in writer worded the sentence, and it passed every check."),
    "llm": _("The large model worded the sentence, and it passed every check."),
    "quoted": _("The answer quotes its source."),
}
CHECKS = {
    "list": _("A list is always quoted whole."),
    "clause": _("A clause is always quoted whole."),
    "unsure": _("The writer had no sentence that it was sure of."),
    "fact": _("The written sentence stated an everyday fact that did not apply."),
    "form": _("The written sentence was ill-formed."),
    "answer": _("The written sentence left out the answer."),
    "invented": _("The written sentence had words that the source lacks."),
    "number": _("The written sentence changed a number or a unit."),
    "negation": _("The written sentence added or lost a negation."),
    "modal": _("The written sentence changed how binding the rule is."),
    "condition": _("The written sentence lost a condition."),
}
RESULTS = dict([*Result.Change.choices, *Verdict.choices])
CAUSES = {
    "documents": pgettext_lazy("changed", "documents"),
    "bank": pgettext_lazy("changed", "question bank"),
    "graph": pgettext_lazy("changed", "graph"),
    "facts": pgettext_lazy("changed", "synonyms"),
    "models": pgettext_lazy("changed", "models"),
    "caution": pgettext_lazy("changed", "caution"),
}
