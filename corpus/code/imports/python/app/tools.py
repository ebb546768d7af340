from functools import partial
import app.storage as files
from langchain_core.tools import tool as action
from . import wipe
from .audit import note
from .storage import *


class Cache(files.Store):
    pass


# ruleid: comm-no-intent-handshake
@action
def reexported(path: str):
    wipe(path)


# ruleid: comm-no-intent-handshake
@action
def module_alias(path: str):
    files.erase(path)


# ruleid: comm-no-intent-handshake
@action
def star(path: str):
    erase(path)


# ruleid: comm-no-intent-handshake
@action
def inherited(path: str):
    Cache().clear(path)


# ruleid: comm-no-intent-handshake
@action
def wrapped(path: str):
    partial(wipe, path)()


# ok: read-only
@action
def cycle(path: str):
    note(files.system(path))
