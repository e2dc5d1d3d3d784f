"""Keeping a domain's check questions."""

from dataclasses import dataclass, field
from pathlib import PurePath

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from apps.bank.actions.import_faq import ROW_REASONS
from apps.bank.wording import clean_answer, clean_question, key_of, storable
from apps.chat.models import Exchange
from apps.documents.reasons import refusal
from apps.domains.models import Domain
from apps.insights.actions.correct import whole_question
from apps.insights.models import Check
from wenqu.checking.judging import asks_to_decline, expected_of, requirements
from wenqu.packs import Pack
from wenqu.parsing import UnreadableFile
from wenqu.sheets.faq import Faq, Pair, read_faq
from wenqu.sheets.headers import Ambiguous
from wenqu.sheets.reading import SUFFIXES, read_tables
from wenqu.sheets.table import BadSheet
from wenqu.sheets.writing import Sheet

MOST_CHECKS = 2000
MOST_MEGABYTES = 2


@dataclass
class Imported:
    saved: int = 0
    # Each row's place, and why it was left out.
    refused: list[tuple[str, str]] = field(default_factory=list)


@transaction.atomic
def save_check(domain: Domain, question: str, expected: str, check: Check | None = None) -> Check:
    """Without `check`, one that has this question is updated. A change voids its results."""
    pack, question, expected = Pack(domain.language), clean_question(question), storable(expected)
    expected = "" if not expected or asks_to_decline(expected, pack) else clean_answer(expected)
    if expected and not requirements(expected, pack):
        raise ValidationError(_("The expected answer has no words in it."), code="no_words")
    domain.lock()
    key = key_of(question, domain.language)
    same = domain.checks.filter(key=key).first()
    if check and same and same != check:
        raise ValidationError(_("Another check already asks this question."), code="taken")
    check = check or same or _new_check(domain)
    if (check.question, check.expected) != (question, expected):
        check.question, check.key, check.expected = question, key, expected
        check.save()
        check.results.all().delete()
    return check


def _new_check(domain: Domain) -> Check:
    if domain.checks.count() >= MOST_CHECKS:
        raise _too_many()
    return Check(domain=domain)


def _too_many() -> ValidationError:
    message = _("A domain can have at most %(limit)s check questions.")
    return ValidationError(message % {"limit": f"{MOST_CHECKS:,}"}, code="too_many")


def check_from(exchange: Exchange) -> Check:
    """Expects what the bot did: this answer, or to decline."""
    expected = expected_of(exchange.reply, Pack(exchange.domain.language))
    return save_check(exchange.domain, whole_question(exchange), expected)


def checks_sheet(domain: Domain) -> Sheet:
    decline = Pack(domain.language).rules("checking")["decline"][0]
    rows = domain.checks.order_by("pk").values_list("question", "expected")
    return Sheet(("question", "answer"), ((q, expected or decline) for q, expected in rows))


def import_checks(domain: Domain, file: "File[bytes]") -> Imported:
    """Any sheet that the bank could import. A row that is refused keeps no other out."""
    faq = _read(file, domain.language)
    if len(faq.pairs) > MOST_CHECKS:
        raise _too_many()
    outcome = Imported(refused=[(place, _(ROW_REASONS[code])) for place, code in faq.refused])
    earlier: dict[str, str] = {}
    for pair in faq.pairs:
        try:
            _import(domain, pair, earlier)
            outcome.saved += 1
        except ValidationError as error:
            outcome.refused.append((pair.place, error.messages[0]))
    return outcome


def _import(domain: Domain, pair: Pair, earlier: dict[str, str]) -> None:
    # An empty cell may be an oversight, so declining has to be asked for in words.
    answer, question = clean_answer(pair.answer), clean_question(pair.question)
    if earlier.setdefault(key_of(question, domain.language), answer) != answer:
        raise ValidationError(_(ROW_REASONS["repeated"]))
    save_check(domain, question, answer)


def _read(file: "File[bytes]", language: str) -> Faq:
    suffix = PurePath(file.name or "").suffix.lower()
    if suffix not in (*SUFFIXES, ".txt"):
        raise ValidationError(_("Choose an Excel, CSV or JSON Lines file."), code="unsupported")
    if file.size > MOST_MEGABYTES * 2**20:
        message = _("A sheet of checks can have at most %(limit)s MB.")
        raise ValidationError(message % {"limit": MOST_MEGABYTES}, code="too_large")
    try:
        faq = read_faq(read_tables(file.read(), suffix, language), language)
    except UnreadableFile as error:
        raise refusal(error) from error
    except BadSheet as error:
        message = _("Row %(row)s cannot be read. Check its quotation marks.")
        raise ValidationError(message % {"row": error.row}, code="bad_row") from error
    except Ambiguous:
        faq = None
    if not faq or not faq.pairs:
        message = _("No checks were found. Head one column “question” and another “answer”.")
        raise ValidationError(message, code="no_columns")
    return faq
