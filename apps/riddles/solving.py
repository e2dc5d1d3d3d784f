"""A riddle to solve, as the API and `solve_riddles` take it."""

from typing import Any

from rest_framework import serializers as s

from apps.riddles.actions.fetch import require_models
from apps.riddles.actions.machine import picks_of
from wenqu.packs import Pack
from wenqu.riddles import BadRiddle, Kind, load_solver, riddle_languages
from wenqu.riddles.puzzle import MAX_ANSWER, MAX_CHOICES, MAX_HINT, longest_riddle


class PuzzleSerializer(s.Serializer):
    riddle = s.CharField(max_length=max(longest_riddle(Pack(code)) for code in riddle_languages()))
    hint = s.CharField(
        max_length=MAX_HINT,
        default="",
        allow_blank=True,
        allow_null=True,
        help_text="What to guess, such as 打一字 or “an animal”.",
    )
    choices = s.ListField(
        child=s.CharField(max_length=MAX_ANSWER),
        max_length=MAX_CHOICES,
        required=False,
        allow_null=True,
        help_text="Without choices, the solver ranks the words of its lexicon.",
    )
    language = s.ChoiceField(riddle_languages(), default="zh")


class RiddleEvidenceSerializer(s.Serializer):
    kind = s.CharField(help_text=f"One of: {', '.join(Kind)}.")
    sources = s.ListField(child=s.CharField())
    target = s.CharField()
    note = s.CharField(allow_blank=True)


class RiddleCandidateSerializer(s.Serializer):
    answer = s.CharField()
    probability = s.FloatField()
    evidence = RiddleEvidenceSerializer(many=True)
    solvers = s.ListField(child=s.CharField(), help_text="Those in its favour, strongest first.")


class SolutionSerializer(s.Serializer):
    choice = s.IntegerField(allow_null=True, help_text="The index of the best choice, from 0.")
    answer = s.CharField(allow_null=True)
    sure = s.BooleanField()
    candidates = RiddleCandidateSerializer(many=True)


def solve(data: object, may_download: bool) -> dict[str, Any]:
    """Raises DRF's `ValidationError`, for the first field at fault, or `ModelUnavailable`."""
    asked = PuzzleSerializer(data=data)
    if not asked.is_valid():
        field, faults = next(iter(asked.errors.items()))
        # A list's faults come by index.
        raise s.ValidationError(
            {field: next(iter(faults.values())) if isinstance(faults, dict) else faults}
        )
    puzzle = asked.validated_data
    solver, worded = load_solver(puzzle["language"]), (puzzle["riddle"], puzzle["hint"] or "")
    try:
        if not may_download:
            solver.read(*worded)
            require_models(solver.pack)
        choices = puzzle.get("choices")
        solution = solver.choose(*worded, choices) if choices else solver.guess(*worded)
    except BadRiddle as error:
        raise s.ValidationError({"riddle": [str(error)]}) from error
    return {
        "choice": solution.choice,
        "answer": solution.best.answer if solution.candidates else None,
        "sure": solution.sure,
        "candidates": picks_of(solution),
    }
