"""What the audit trail leaves out. Anything that is not named here is in it."""

import re

# Asking, rating and playing: the conversation log has them, and a visitor can erase that.
VISITORS_VIEWS = {
    "chat",
    "rating",
    "api-ask",
    "api-rating",
    "widget",
    "widget-rating",
    "widget-erase",
    "conversation-new",
    "conversation-erase",
    "api-erase",
    "wechat",
    "openai-chat",
    "riddles-start",
    "riddles-daily",
    "riddles-turn",
    "riddles-machine",
    "riddles-nickname",
    "riddles-stump",
}
# Bookkeeping that follows from a change to something else.
DERIVED_MODELS = {
    "audit.event",
    "bank.revision",
    "bank.draftedtext",
    "bank.leftoutrow",
    "bank.miss",
    "bank.wording",
    "documents.figure",
    "graph.name",
    "graph.basis",
    "graph.drafted",
    "insights.day",
    "insights.result",
    "insights.side",
    "jobs.presence",
    "riddles.shipment",
    "riddles.turn",
}
# These hold visitors' words, which must not outlive their erasure: they are counted, not quoted.
UNQUOTED_MODELS = {"chat.exchange", "bank.topic", "riddles.round"}
DERIVED_FIELDS = {
    "claim",
    "first_key",
    "is_reviewed",
    "key",
    "last_login",
    "last_used_on",
    "revision",
    "spellings",
    "stamp",
    "touched_at",
    "updated_at",
}
SECRET_FIELD = re.compile(r"password|digest|secret|token|_key$")
