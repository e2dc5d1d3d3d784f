"""Why a sheet was not imported, in words that can be translated."""

from django.utils.translation import gettext_noop

NO_COLUMNS = gettext_noop(
    "No question and answer columns were found, and no triples. Put a row of headers above them: "
    "问题 and 答案; 主语, 关系 and 宾语; or 名称 and a column for each relation."
)
NO_PAIRS = gettext_noop(
    "No pairs were found. Begin each question with 问： or Q:, and each answer with 答： or A:. "
    "A file that has other text too belongs under Documents."
)
TO_CHOOSE = gettext_noop("The file is waiting for you to choose its columns.")
CANNOT_REPLACE = gettext_noop("A sheet cannot replace a document. Upload it as a new file.")
TOO_LARGE = gettext_noop(
    "A sheet can have %(megabytes)s MB, %(rows)s rows and %(cells)s cells. Split it into parts."
)
BAD_ROW = {
    "quotes": gettext_noop(
        "Row %(row)s has a quotation mark that is never closed, or text after a closing one. "
        "Correct it, or save the sheet as .xlsx."
    ),
    "json": gettext_noop("Row %(row)s is not a JSON object."),
}
BAD_RDF = gettext_noop("Line %(line)s is neither Turtle nor N-Triples.")
DOUBTS = {
    "twice": gettext_noop(
        "The columns are ambiguous: in row %(row)s, the headers of %(columns)s mean the same."
    ),
    "which_answer": gettext_noop(
        "The columns are ambiguous: column %(columns)s seems to hold questions, "
        "but no header in row %(row)s says which has the answers."
    ),
    "which_question": gettext_noop(
        "The columns are ambiguous: column %(columns)s holds answers, "
        "but no header in row %(row)s says which has the questions."
    ),
    "which_end": gettext_noop(
        "The columns are ambiguous: column %(columns)s holds relations, "
        "but row %(row)s lacks a header for the subjects or the objects."
    ),
    "three_columns": gettext_noop(
        "The columns are ambiguous: from row %(row)s, %(columns)s could be triples "
        "or a table of entities."
    ),
}
