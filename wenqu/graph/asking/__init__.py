"""Writes questions from triples and subgraphs.

Every function takes the language's `Pack` last. A draft is a `draft.GraphDraft`.

One triple
    templates.learn_templates(pairs, pack, corrected=()) -> {relation: template}
        From (question, Triple) pairs. `corrected` are pairs that an editor reworded; they win.
    templates.check_template(text, pack) -> str
        An editor's template, tidied. Raises `TemplateError`. `templates.SUBJECT` is "<SUB>".
    single.templates_for(triples, known, pack) -> [Template(text, origin, confidence)]
        For one subject's triples of one relation, best first. `known` is
        `templates.Known(pinned={relation: text}, learned={relation: text})`, and `origin` is
        "pinned", "learned", "model", "shipped" or "pattern".
    single.draft_triples(triples, known, pack) -> [GraphDraft]
        One for each subject and relation that can be asked about. Give it all of a subject's
        triples, and some dozens of subjects at a time.

Subgraphs
    sampling.sample_subgraphs(triples, limit, pack, seed=0) -> [Subgraph]
        Give it the whole graph, since a count or a superlative of a part would be wrong.
    query.read_query(text, pack) -> Form
        SPARQL or an S-expression. `Form.relations` says which triples running it needs.
    running.run_bounded(form, triples, pack, seconds=10) -> Subgraph
        `Subgraph.answers` may be empty. It and `read_query` raise `form.QueryError`.
    subgraphs.draft_subgraphs(subgraphs, pack) -> [GraphDraft]
        Leaves out those with no answer, and those whose questions all fail the checks.
    subgraphs.draft_query(subgraph, pack) -> GraphDraft
        For an editor's query: falls back on the rule's wording, at a low confidence.

Triples to propose for review, as `Proposal(triple, evidence, confidence)`
    extraction.from_pair(question, answer, pack, subjects=()) -> [Proposal]
    extraction.from_passage(text, pack, subjects=()) -> [Proposal]
        `subjects` are names that the graph already has; they only make it bolder.

`rows.question_for_row(row, language)` serves `write_questions`, and raises `ValueError` on a bad
row. `rows.questions_for_rows(rows, language)` does many at once, on all cores.
"""
