import pytest

from wenqu.conversation.follow_up import follow_up


@pytest.mark.parametrize(
    ("previous", "question", "meant"),
    [
        ("Who issues a dog licence?", "How long is it valid?", "How long is a dog licence valid?"),
        ("Do I need a tag in New York?", "What about Ontario?", "Do I need a tag in Ontario?"),
        ("Who sells tags in Ohio?", "How long do they last?", "How long do tags last in Ohio?"),
        ("What is the rate in London?", "How about overseas?", "What is the rate in overseas?"),
        ("What is the fee for adults?", "and for children?", "What is the fee for children?"),
        ("Who signs the lease?", "Thanks. Can I frame it?", "Can I frame the lease?"),
        ("Who issues a dog licence?", "What is the fee?", "What is the fee for a dog licence?"),
    ],
)
def test_what_a_follow_up_means(pack, previous, question, meant):
    found = follow_up(question, previous, pack)
    assert (found.questions[0], found.sure) == (meant, True)


@pytest.mark.parametrize("question", ["Is it possible to park a van?", "Who issues passports?"])
def test_a_question_with_its_own_topic_is_taken_as_typed(pack, question):
    assert follow_up(question, "Who issues a dog licence?", pack) is None
