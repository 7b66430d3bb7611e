"""One process to a database. Two bots would each overwrite what the other had just stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import HostError


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The system drops the lock when its process ends, so a kill leaves nothing to clean up."""
    lock = FileLock(f"{database.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise HostError(
            f"Babcom is already running on the database {database}. Stop it first."
        ) from None
    except OSError as error:
        cure = "BABCOM_DB must name a file in a folder that can be written."
        raise HostError(f"Cannot use the database {database}: {error.strerror}. {cure}") from None
    try:
        yield
    finally:
        lock.release()
