from app import storage


def note(path, depth=0):
    if depth < 2:
        note(storage.system(path), depth + 1)
