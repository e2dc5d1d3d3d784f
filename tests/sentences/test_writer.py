"""English answers, worded by the pack's writer."""

import pytest

from tests.sentences.test_check_by_words import FEES, PACK, PASSWORDS, evidence
from wenqu.knowledge import starter_knowledge
from wenqu.knowledge.facts import Fact, MemoryKnowledge
from wenqu.questions.instructions import Instructions
from wenqu.questions.source import Style
from wenqu.questions.writer import load_writer
from wenqu.runtime.cache import model_spec
from wenqu.runtime.t5 import load_t5
from wenqu.sentences.clerk import Clerk
from wenqu.sentences.copying import likeliest
from wenqu.sentences.prompting import prompt_for

POODLE = evidence(
    "Dogs must be kept on a lead in the park.",
    "must be kept on a lead",
    "yes",
    "Does my poodle need a lead?",
)


def test_a_table_cell_becomes_a_sentence():
    asked = evidence(*FEES, question="What is the fee for a resident permit?")
    sentence = Clerk(PACK).word(asked, None).sentence
    assert sentence.text.lower() == "the fee for a resident permit is $40."


def test_a_fact_of_the_pack_is_said_where_it_is_needed():
    sentence = Clerk(PACK).word(POODLE, starter_knowledge(PACK)).sentence
    assert sentence.facts == (Fact("poodle", "IsA", "dog"),)
    (known,) = (part.text for part in sentence.parts if part.source == "knowledge")
    assert known in ("dog", "dogs")


def test_and_one_of_the_crowd_is_not():
    crowd = MemoryKnowledge([Fact("poodle", "IsA", "dog", "conceptnet")])
    sentence = Clerk(PACK).word(POODLE, crowd).sentence
    assert sentence.text == POODLE.passage.text


@pytest.mark.parametrize("asked", [POODLE, evidence(*PASSWORDS, question="How long for an admin?")])
def test_guessing_ahead_writes_what_a_token_at_a_time_does(asked):
    model, prompt = load_t5(model_spec(PACK, "writer")), prompt_for(asked, (), PACK)
    instructions = Instructions(model.tokenizer, PACK)
    given = instructions.of(prompt, Style.ANSWER)
    search = likeliest(given.tokens, instructions.barred(given.tokens))
    (plain,) = load_writer(PACK).write_all([prompt], {Style.ANSWER: 1})[0][Style.ANSWER]
    assert instructions.text(model.run([given.tokens], [search])[0], given) == plain.text
