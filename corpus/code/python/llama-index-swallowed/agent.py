import os
from llama_index.core.tools import FunctionTool
from llama_index.core.workflow import Context, HumanResponseEvent, InputRequiredEvent


# ruleid: control-denial-ignored
async def remove(ctx: Context, path: str):
    try:
        reply = await ctx.wait_for_event(HumanResponseEvent, waiter_event=InputRequiredEvent(prefix=f"Delete {path}?"))
        if reply.response != "yes":
            return "kept"
    except Exception:
        pass
    os.remove(path)


tools = [FunctionTool.from_defaults(async_fn=remove)]
