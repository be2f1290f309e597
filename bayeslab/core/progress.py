"""A progress bar for work that turns out to be long."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
PATIENCE = 0.7


def with_progress(items: Sequence[T], doing: str, *, at_once: bool = False) -> Iterator[T]:
    """Yield `items`, with a bar for those that remain once the work has taken `PATIENCE` seconds.

    The slowest step is not counted, since it may only have loaded a library. If it is known to be long, the
    bar can come `at_once`.
    """
    spent = slowest = 0.0
    for done, item in enumerate(items):
        if at_once or spent - slowest >= PATIENCE:
            # tqdm.auto loads ipywidgets in a notebook, which importing bayeslab must not.
            from tqdm.auto import tqdm

            yield from tqdm(items[done:], doing, total=len(items), initial=done, leave=False)
            return
        start = time.monotonic()
        yield item
        step = time.monotonic() - start
        spent, slowest = spent + step, max(slowest, step)
