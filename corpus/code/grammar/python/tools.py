import os
import subprocess
from agents import function_tool


# ruleid: comm-no-intent-handshake
@function_tool
def in_list(command: str):
    return [*subprocess.check_output(command)]


# ruleid: comm-no-intent-handshake
@function_tool
def in_tuple(command: str):
    return 1, *subprocess.check_output(command)


# ruleid: comm-no-intent-handshake
@function_tool
def like_an_alias(context, command: str):
    type(context).last = os.system(command)
