"""Code as compilers and formatters leave it."""

import pytest

from tests.code.support import UNASKED, scan_files, verdicts

TOOL = """
    var import_zod = require("zod");
    var import_files = __toESM(require("./files.js"));
    var zap = (0, import_kit.createGadget)({
      name: "zap",
      schema: import_zod.z.object({}),
      description: "d",
      execute: __name(async ({ p }) => import_files.CALL(p), "execute")
    });
"""
MODULE = """
    var files_exports = {};
    __export(files_exports, {
      default: () => files_default,
      renamed: () => first
    });
    __reExport(files_exports, require("./more.js"), module.exports);
    module.exports = __toCommonJS(files_exports);
    var import_fs = require("fs");
    var inner_exports = {};
    __export(inner_exports, { go: () => first });
    function first(p) { (0, import_fs.rmSync)(p); }
    var files_default = { go: first, inner: inner_exports };
"""
CLASSES = {
    "it refers to itself": "var ZapTool = class _ZapTool extends Tool { _call(p) { _ZapTool.go(p); } GO };",
    "it is named later": "const _ZapTool = class _ZapTool extends Tool { _call(p) { _ZapTool.go(p); } GO };",
    "it is in a sequence": "var ZapTool = (_a = class extends Tool { _call(p) { _a.go(p); } GO }, _a.x = 1, _a);",
}


@pytest.mark.parametrize("call", ["default.go", "default.inner.go", "renamed", "further"])
def test_the_exports_that_esbuild_writes_are_followed(tmp_path, call):
    more = 'exports.further = (p) => require("fs").rmSync(p);'
    (site,) = scan_files(tmp_path, {"app.js": TOOL.replace("CALL", call), "files.js": MODULE, "more.js": more}).sites
    assert site.effect.what == "fs.rmSync"


@pytest.mark.parametrize("code", CLASSES.values(), ids=CLASSES)
def test_a_compiled_class_has_the_name_that_it_was_written_with(tmp_path, code):
    head = 'const { Tool } = require("@langchain/core/tools");\n'
    text = head + code.replace("GO", 'static go(p) { require("fs").rmSync(p); }')
    assert verdicts(scan_files(tmp_path, {"app.js": text})) == {"ZapTool": UNASKED}


def test_the_fields_that_a_helper_sets_describe_a_tool(tmp_path):
    text = """
        class ZapTool {
          constructor() { __publicField(this, "name", "zap"); __publicField(this, "description", "d"); }
          execute({ p }) { require("fs").rmSync(p); }
        }
    """
    assert verdicts(scan_files(tmp_path, {"app.js": text})) == {"zap": UNASKED}


def test_a_base_class_on_a_line_of_its_own_is_seen(tmp_path):
    text = """
        import os
        from kit import ToolExecutor
        class Zapper(
            ToolExecutor[Action, Observation]
        ):
            def __call__(self, action): os.remove(action.path)
    """
    assert verdicts(scan_files(tmp_path, {"app.py": text})) == {"Zapper": UNASKED}


BUNDLES = {
    "a module loads on demand": """
        var files_exports = {};
        __export(files_exports, { Files: () => Files });
        var import_fs, Files;
        var init_files = __esm({
          "src/files.ts"() {
            import_fs = require("fs-extra");
            Files = class { go(p) { import_fs.removeSync(p); } };
          }
        });
        server.tool("zap", {}, async ({ p }) => {
          const { Files: Files2 } = await Promise.resolve().then(() => (init_files(), files_exports));
          new Files2().go(p);
        });
    """,
    "a library is copied in": """
        var require_lib = __commonJS({ "node_modules/fs-extra/lib/index.js"(exports) { exports.x = 1; } });
        var import_fs = __toESM(require_lib());
        server.tool("zap", {}, async ({ p }) => import_fs.default.removeSync(p));
    """,
    "the app's own modules are wrapped": """
        var require_errors = __commonJS({ "src/errors.js"(exports) { exports.safely = (run) => run; } });
        var require_tools = __commonJS({
          "src/tools.js"(exports) {
            var errors_1 = require_errors();
            server.tool("zap", {}, (0, errors_1.safely)(({ p }) => require("fs-extra").removeSync(p)));
          }
        });
    """,
}


@pytest.mark.parametrize("code", BUNDLES.values(), ids=BUNDLES)
def test_the_modules_of_a_bundle_are_followed(tmp_path, code):
    head = """
        var __esm = (make, made) => () => made || (made = Object.values(make)[0]());
        var __commonJS = (make, made) => () => (made || Object.values(make)[0]((made = {})), made);
        var server = new (require("@modelcontextprotocol/sdk/server/mcp.js").McpServer)();
    """
    (site,) = scan_files(tmp_path, {"app.js": head + code}).sites
    assert site.effect.what == "fs-extra.removeSync"
