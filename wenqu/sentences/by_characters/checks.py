"""What rules out each fault, in the order in which they are tried."""

from collections.abc import Callable

from wenqu.sentences.by_characters import conditions, force, form, quantities
from wenqu.sentences.by_characters.comparison import Comparison
from wenqu.sentences.candidate import Fault

CHECKS: dict[Fault, Callable[[Comparison], bool]] = {
    Fault.FORM: form.is_well_formed,
    Fault.ANSWER: form.holds_answer,
    Fault.NUMBER: quantities.agree,
    Fault.NEGATION: force.negations_agree,
    Fault.MODAL: force.modals_agree,
    Fault.INVENTED: form.invents_nothing,
    Fault.CONDITION: conditions.are_kept,
}
