import os

from semantic_kernel import Kernel
from semantic_kernel.filters import FilterTypes
from semantic_kernel.functions import kernel_function


class Files:
    # ruleid: comm-no-intent-handshake
    @kernel_function(description="Remove a file.")
    def remove(self, path: str) -> None:
        os.remove(path)

    # ok: read-only
    @kernel_function
    def list_files(self, folder: str) -> list[str]:
        return os.listdir(folder)


kernel = Kernel()
kernel.add_plugin(Files(), "files")


@kernel.filter(FilterTypes.PROMPT_RENDERING)
async def review_prompt(context, next):
    if input(f"Send {context.arguments}? ") == "y":
        await next(context)
