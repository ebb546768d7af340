import os

from semantic_kernel import Kernel
from semantic_kernel.filters import FilterTypes
from semantic_kernel.functions import kernel_function


class Files:
    # ok: guarded
    @kernel_function(description="Remove a file.")
    def remove(self, path: str) -> None:
        os.remove(path)


kernel = Kernel()
kernel.add_plugin(Files(), "files")


@kernel.filter(filter_type=FilterTypes.AUTO_FUNCTION_INVOCATION)
async def approve(context, next):
    if input(f"Run {context.function.name} with {context.arguments}? ") == "y":
        await next(context)
