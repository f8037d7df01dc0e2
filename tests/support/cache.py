"""Work that is done once per test run, whichever xdist worker asks first."""

import fcntl
import hashlib
import pickle


def once(shared_folder, key, make):
    """Returns `make(folder)`, called only the first time that `key` is seen."""
    name = hashlib.sha256(repr(key).encode()).hexdigest()[:16]
    result = shared_folder / f"{name}.result"
    with open(shared_folder / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not result.exists():
            folder = shared_folder / name
            folder.mkdir(exist_ok=True)
            result.write_bytes(pickle.dumps(make(folder)))
        return pickle.loads(result.read_bytes())
