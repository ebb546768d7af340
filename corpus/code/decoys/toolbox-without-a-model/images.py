import os


class ImageTools:
    # ok: none
    def delete_thumbnail(self, path: str) -> None:
        os.remove(path)
