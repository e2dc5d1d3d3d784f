"""A player's own riddle, put to the machine and perhaps to the editors."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from apps.riddles import language
from apps.riddles.actions.edit import offer_riddle
from apps.riddles.actions.fetch import StillFetching
from apps.riddles.actions.machine import picks_of, ranked_guesses
from apps.riddles.forms import StumpForm
from apps.riddles.places import Place, address, for_players
from apps.riddles.players import enrolled_player, remembering
from apps.riddles.views.lobby import check_pace
from wenqu.packs import Pack
from wenqu.runtime.cache import ModelUnavailable


@for_players
@require_http_methods(["GET", "HEAD", "POST"])
def stump(request: HttpRequest, place: Place) -> HttpResponse:
    form = StumpForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"domain": place, "form": form}
    if form.is_valid():
        try:
            check_pace(request)
            if "offer" in request.POST:
                return _offer(request, place, form)
            context |= _attempt(place, form.instance.pack, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        except StillFetching:
            form.add_error(None, _("The machine is fetching its model. Try again in a while."))
        except ModelUnavailable:
            form.add_error(None, _("The machine cannot play just now."))
    return render(request, "riddles/stump.html", context)


def _attempt(place: Place, pack: Pack, text: str, category: str, answer: str) -> dict[str, Any]:
    hint = language.asking_for(category, pack) if category else ""
    solution = ranked_guesses(text, hint, place, pack)
    picks = picks_of(solution)
    hits = (n for n, p in enumerate(picks, 1) if language.accepts([p["answer"]], answer, pack))
    return {
        "tried": True,
        "pack": pack,
        "picks": picks,
        "sure": solution.sure,
        "answer": answer,
        "rank": next(hits, None),
    }


def _offer(request: HttpRequest, place: Place, form: StumpForm) -> HttpResponse:
    if not form.cleaned_data["answer"]:
        raise ValidationError(_("The editors need the answer too."))
    player = enrolled_player(request)
    offer_riddle(form.instance, place, player)
    messages.success(request, _("Thank you! Your riddle has gone to the editors."))
    return remembering(player, redirect(address("riddles-stump", place)))
