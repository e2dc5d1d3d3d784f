"""Asks the domains' questions: how many replies are worded, how soon, and a sample to grade.

The sample holds the documents' text, so it is written to FOLDER; only verdicts on it are kept.
"""

import random
import statistics
from collections import Counter
from pathlib import Path

from benchmarks.evaluation import DOMAINS, LANGUAGE, library_of, options, questions_of, write_rows
from wenqu.answering.bot import load_bot
from wenqu.answering.reply import Reply
from wenqu.training.corpus import read_rows

GRADED = 200


def report(replies: list[Reply]) -> None:
    ways = Counter(reply.trace.check or reply.trace.wording for reply in replies)
    wordable = len(replies) - ways["list"] - ways["clause"]
    print(f"{ways['generator']} of {wordable} worded, lists and clauses aside: {dict(ways)}")
    whole = [sum(reply.trace.steps.values()) for reply in replies]
    quoting = [total - r.trace.steps["wording"] for total, r in zip(whole, replies, strict=True)]
    print(
        f"median time against quoting: {statistics.median(whole) / statistics.median(quoting):.2f}x"
    )


def main() -> None:
    args = options(__doc__).parse_args()
    dialogues = read_rows(Path(__file__).parent / "dialogues.jsonl")
    answered = []
    for domain in DOMAINS:
        library, golds = library_of(domain, args.data, args.folder), questions_of(domain, args.data)
        questions = [gold["question"] for gold in golds]
        questions += [row["first"] for row in dialogues if row["domain"] == domain]
        replies = [load_bot(LANGUAGE).answer(question, library) for question in questions]
        rows = ({"id": g["id"], **r.as_json()} for g, r in zip(golds, replies, strict=False))
        write_rows(rows, args.folder / f"{domain}.jsonl")
        answered += [pair for pair in zip(questions, replies, strict=True) if pair[1].answered]
    report([reply for _, reply in answered])
    sample = (
        {
            "id": number,
            "question": question,
            "reply": reply.answer,
            "evidence": [cited.as_json()["text"] for cited in reply.citations],
            "wording": reply.trace.wording,
        }
        for number, (question, reply) in enumerate(random.Random(0).sample(answered, GRADED), 1)
    )
    write_rows(sample, args.folder / "replies.jsonl")


if __name__ == "__main__":
    main()
