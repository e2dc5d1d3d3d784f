from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from wenqu.search.index import Progress


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """On stderr, and only for work that takes long enough to wonder about."""
    with tqdm(desc=label, unit=" texts", delay=2, leave=False, disable=None) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
