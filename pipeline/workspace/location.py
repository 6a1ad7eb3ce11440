"""`dvc exp run --temp` and `--queue` run in a copy of what git holds, which has no data and no store."""

import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path


@contextmanager
def in_workspace() -> Iterator[None]:
    """Relative paths start in the workspace itself, while users' code still comes from the copy."""
    here, root = Path.cwd().resolve(), Path(os.environ.get("DVC_ROOT", ".")).resolve()
    if not here.is_relative_to((root / ".dvc/tmp").resolve()):
        yield
        return
    copy = next(folder for folder in (here, *here.parents) if (folder / ".dvc").is_dir())
    if str(here) not in sys.path:
        sys.path.insert(sys.path.index("") if "" in sys.path else len(sys.path), str(here))
    with chdir(root / here.relative_to(copy)):
        yield
