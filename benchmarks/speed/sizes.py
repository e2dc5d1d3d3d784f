from dataclasses import dataclass


@dataclass(frozen=True)
class Size:
    """Counts are of questions unless they say otherwise. Pairs are a small and a large input."""

    name: str
    # Put to Wenqu and to Haystack tuned; to Haystack at its defaults; to each tuned finalist.
    asked: int
    slow: int
    trial: int
    # Short-answer questions on which each of Haystack's settings is judged.
    judged: int
    crowd: int
    passages: int
    prompts: int
    riddles: int
    job_seconds: int
    log_rows: int
    repeats: int
    entries: tuple[int, int]
    triples: tuple[int, int]
    drafted: tuple[int, int]
    # As shares of each format's usual size in `sample_files`.
    files: tuple[float, float]


SMOKE = Size(
    "smoke", asked=4, slow=2, trial=1, judged=2, crowd=4, passages=20, prompts=1, riddles=2,
    job_seconds=1, log_rows=2000, repeats=1,
    entries=(5, 10), triples=(5, 10), drafted=(1, 2), files=(0.001, 0.005),
)  # fmt: skip
QUICK = Size(
    "quick", asked=100, slow=20, trial=4, judged=60, crowd=64, passages=300, prompts=12,
    riddles=6, job_seconds=3, log_rows=50_000, repeats=5,
    entries=(20, 500), triples=(20, 2000), drafted=(2, 10), files=(0.01, 0.1),
)  # fmt: skip
FULL = Size(
    "full", asked=236, slow=236, trial=20, judged=126, crowd=236, passages=2000, prompts=100,
    riddles=40, job_seconds=60, log_rows=1_000_000, repeats=15,
    entries=(20, 3000), triples=(20, 20_000), drafted=(5, 200), files=(0.1, 1),
)  # fmt: skip
SIZES = {size.name: size for size in (SMOKE, QUICK, FULL)}
