"""What every pack must have, whatever its language."""

import re

import pytest

from wenqu.packs import FOLDER, Pack
from wenqu.parsing.conventions import conventions

CODES = sorted(path.parent.name for path in FOLDER.glob("*/text.toml"))
TOPICS = "text structure sheets masking places answering reading conversation matching checking"
# Tables whose keys are the language's own words.
OWN_KEYS = re.compile(
    r"(text\.(characters|units)|places\.(provinces|other_names)|masking\.patterns"
    r"|structure\.(fragments|numbering\.\w+)|checking\.values\.(units|scales)"
    r"|conversation\.follow_up\.possessive)$"
)
# A setting, and the keys that each of its choices brings with it.
MECHANISMS = {
    "text.segmenter": {
        "jieba": "text.script",
        None: "text.stemmer text.word text.term text.same_words",
    },
    "conversation.follow_up.topic": {
        "first": "comment asking polar topic_last loose_end",
        "noun phrase": "determiners before_verb nouns verbs",
    },
}


def flattened(table, path):
    if not isinstance(table, dict) or OWN_KEYS.match(path):
        return {path: table}
    return {k: v for key in table for k, v in flattened(table[key], f"{path}.{key}").items()}


def common_keys(code):
    keys = {k: v for t in TOPICS.split() for k, v in flattened(Pack(code).rules(t), t).items()}
    for setting, choices in MECHANISMS.items():
        for key in choices[keys.pop(setting, None)].split():
            del keys[key if "." in key else f"{setting.rpartition('.')[0]}.{key}"]
    return set(keys)


@pytest.mark.parametrize("code", CODES)
def test_a_pack_has_every_key_that_the_engine_reads(code):
    assert len(CODES) > 1
    assert common_keys(code) == common_keys("zh")
    assert conventions(code).language == code
