"""The rows that `write_questions` reads, and the question that each gets."""

import json
from typing import Any

Row = dict[str, Any]


class BadRow(ValueError):
    pass


def reply_to(line: bytes, language: str) -> Row:
    """A row that cannot be read keeps its place, with an `error`."""
    row: Row = {}
    try:
        row = _parse(line)
        return {"id": row.get("id"), "question": question_for(row, language)}
    except BadRow as error:
        return {"id": row.get("id"), "question": "", "error": str(error)}


def question_for(row: Row, language: str) -> str:
    if "context" in row:
        return _from_passage(row, language)
    if row.keys() & {"subject", "logical_form", "triples"}:
        return _from_graph(row, language)
    raise BadRow('The row needs "context" and "answers", a triple, "logical_form" or "triples".')


def _parse(line: bytes) -> Row:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise BadRow("The line is not JSON.") from error
    if not isinstance(row, dict):
        raise BadRow("The line is not a JSON object.")
    return row


def _from_passage(row: Row, language: str) -> str:
    from wenqu.questions.passage_question import write_question

    title, context, answers = row.get("title") or "", row["context"], row.get("answers") or []
    if not (isinstance(title, str) and isinstance(context, str) and isinstance(answers, list)):
        raise BadRow('"title" and "context" must be text, and "answers" a list.')
    return write_question(title, context, _span(answers[0], context), language) if answers else ""


def _from_graph(row: Row, language: str) -> str:
    from wenqu.graph.asking.rows import question_for_row

    try:
        return question_for_row(row, language)
    except ValueError as error:
        raise BadRow(str(error)) from error


def _span(answer: object, context: str) -> tuple[int, int]:
    """An answer is `{text, start}`, or just its text, which is then looked for."""
    given = answer if isinstance(answer, dict) else {"text": answer}
    text, start = given.get("text"), given.get("start")
    if not isinstance(text, str) or not text.strip() or text not in context:
        raise BadRow("The answer is not a part of the context.")
    if not isinstance(start, int) or start < 0 or not context.startswith(text, start):
        start = context.index(text)
    return start, start + len(text)
