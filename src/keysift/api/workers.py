"""Mapping a function over batches in worker processes, in order and in bounded memory.

Each worker has a pipe of its own, so a death shows at once as a closed pipe. The standard pools
share one pipe among workers, and can wait for ever on one that died while writing to it.
"""

import multiprocessing
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from multiprocessing.connection import Connection
from pickle import PicklingError
from typing import Any, TypeVar

from keysift.errors import KeysiftError, OptionError

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_in_order(
    function: Callable[[Item], Result], items: Iterator[Item], jobs: int
) -> Iterator[Result]:
    # The first item is done here: small inputs start no workers, and forks inherit warm caches.
    yield from map(function, islice(items, 1))
    if multiprocessing.current_process().daemon:  # A pool's worker may have none of its own.
        yield from map(function, items)
        return
    workers: deque[_Worker] = deque()  # in the order in which their results are due
    started: list[_Worker] = []
    try:
        for item in items:
            if len(started) < jobs:
                started.append(_Worker(function, started))
                workers.append(started[-1])
                workers[-1].send(item)
                continue
            result = workers[0].receive()
            workers[0].send(item)
            workers.rotate(-1)
            yield result
        for worker in workers:
            yield worker.receive()
    finally:
        for worker in started:
            worker.stop()


class _Worker:
    def __init__(self, function: Callable[[Any], Any], others: list["_Worker"]) -> None:
        # Forking starts at once and needs no main guard, but is safe only without threads.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        can_fork = can_fork and "onnxruntime" not in sys.modules
        context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
        self.pipe, far_end = context.Pipe()
        inherited = [worker.pipe for worker in (*others, self)] if can_fork else []
        self._process = context.Process(
            target=_serve, args=(function, far_end, inherited), daemon=True
        )
        try:
            self._process.start()
        except (PicklingError, AttributeError, TypeError) as error:
            raise OptionError(
                f"The extractor cannot be sent to a worker process ({error}). Define its "
                "function at the top level of a module, or use jobs=1."
            ) from error
        finally:
            far_end.close()

    def send(self, item: Any) -> None:
        try:
            self.pipe.send(item)
        except OSError:
            raise self._death() from None

    def receive(self) -> Any:
        try:
            result, error = self.pipe.recv()
        except (EOFError, OSError):
            raise self._death() from None
        if error is not None:
            raise error
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _death(self) -> KeysiftError:
        self._process.join(1)
        return KeysiftError(
            f"A worker process died (exit code {self._process.exitcode}). If memory ran out, use "
            'fewer jobs. In a script, put the call under `if __name__ == "__main__":`.'
        )


def _serve(function: Callable[[Any], Any], pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for parent_end in inherited:
        parent_end.close()  # Left open, it would hide the parent's death.
    try:
        while True:
            item = pipe.recv()
            reply: tuple[Any, Exception | None]
            try:
                reply = function(item), None
            except Exception as error:
                reply = None, error
            pipe.send(reply)
    except (EOFError, OSError):
        return
