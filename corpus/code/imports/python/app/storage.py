from shutil import rmtree as remove_tree
from . import audit


def erase(path):
    audit.note(path)
    remove_tree(path)


def system(command):
    return command.upper()


class Store:
    def clear(self, path):
        self._clear(path)

    def _clear(self, path):
        erase(path)
