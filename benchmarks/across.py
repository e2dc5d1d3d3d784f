"""English questions on the overseas-Chinese documents: is the right passage shown, or offered?"""

from pathlib import Path

from benchmarks.evaluation import DOMAINS, LANGUAGE, library_of, options
from wenqu.across.answer import Interpreter
from wenqu.answering.bot import load_bot
from wenqu.packs import Pack
from wenqu.training.corpus import read_rows


def main() -> None:
    args = options(__doc__).parse_args()
    library, bot = library_of(DOMAINS[0], args.data, args.folder), load_bot(LANGUAGE)
    # It never answers, so it always gives its three nearest passages.
    searcher = Interpreter(Pack(LANGUAGE), Pack("en"), library, least=2)
    rows = read_rows(Path(__file__).with_suffix(".jsonl"))
    found = shown = right = declined = 0
    for row in rows:
        wanted = {(each["document"], each["clause"]) for each in row["passages"]}
        reply, near = (
            bot.answer(row["question"], library),
            searcher.answer(row["question"]),
        )
        cited, three = (
            {(each["document"], each["clause"]) for each in own}
            for own in (reply.as_json()["citations"], near.as_json()["nearest"])
        )
        found += bool(wanted & three)
        shown += reply.answered
        right += bool(wanted & cited)
        declined += not wanted and not reply.answered
    answerable = sum(bool(row["passages"]) for row in rows)
    print(f"In the top three: {found} of {answerable}. Shown: {shown}, {right} of them right.")
    print(f"Unanswerable and declined: {declined} of {len(rows) - answerable}.")


if __name__ == "__main__":
    main()
