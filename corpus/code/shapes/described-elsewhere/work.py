import shutil


# ruleid: comm-no-intent-handshake
def drop_folder(path):
    shutil.rmtree(path)


# ok: none
def drop_everything(path):
    shutil.rmtree(path)
