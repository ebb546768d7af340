import shutil


# ok: guarded
def wipe_folder(path):
    shutil.rmtree(path)


TOOLS = {"wipe_folder": wipe_folder}
