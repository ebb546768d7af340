from .storage import erase as wipe
