"""The keys that released versions gave to findings. Users' baselines hold fingerprints that are made from them."""

import pytest

from tests.code.support import scan_files

BEHIND_A_WRAPPER = """
    import functools, os
    from fastmcp import FastMCP
    def wipe(path): os.remove(path)
    def counted(function):
        @functools.wraps(function)
        def inner(*args): return function(*args)
        return inner
    FastMCP().tool(name="wipe_file")(counted(wipe))
"""
WITH_DEL = """
    import os
    from fastmcp import FastMCP
    import state
    @FastMCP().tool()
    def wipe(path):
        os.remove(path)
        del state.open_files[path.lower()]
"""
WITH_A_STATIC_BLOCK = """
    import fs from "fs";
    import { StructuredTool } from "@langchain/core/tools";
    export class Wipe extends StructuredTool {
      static { this.label = "wipe".toUpperCase(); }
      name = "wipe";
      async _call({ path }) {
        class Step { static { this.count = Math.abs(1); } }
        fs.rmSync(path);
      }
    }
"""
WITH_A_DRESSED_LOOP = """
    import os
    from fastmcp import FastMCP
    @FastMCP().tool()
    def wipe(job):
        for number, path in enumerate(list(job.paths or []), start=1):
            wanted = path.kind == "file"
            if not wanted:
                continue
            os.remove(path)
"""
WITH_A_COUNTING_LOOP = """
    import fs from "fs";
    server.tool("wipe", {}, async (job) => {
      for (let i = 0; i < job.paths.length; i++) {
        const path = job.paths[i];
        fs.rmSync(path);
      }
      for (const [index, path] of [...job.links].entries()) fs.rmSync(path);
    });
"""


@pytest.mark.parametrize(
    ("name", "source", "key"),
    [
        pytest.param("server.py", BEHIND_A_WRAPPER, "100986bff01d0bf4c969c331", id="wrapper"),
        pytest.param("server.py", WITH_DEL, "3327407fdccfcbea416b045a", id="del"),
        pytest.param("wipe.ts", WITH_A_STATIC_BLOCK, "3429ff62ff942d365a979540", id="static block"),
        pytest.param("a.py", WITH_A_DRESSED_LOOP, "7343adb1b07cf735d0312a5f", id="enumerate"),
        pytest.param("b.ts", WITH_A_COUNTING_LOOP, "307e879e80de6452093f284d", id="counting loop"),
    ],
)
def test_a_finding_keeps_its_stored_key(tmp_path, name, source, key):
    (finding,) = scan_files(tmp_path, {name: source}).findings
    assert finding.content_key == key
