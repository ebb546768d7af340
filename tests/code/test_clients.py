"""Calls of well-known libraries in a tool whose name says nothing."""

import pytest

from tests.code.support import UNASKED, python_tool, scan_files, verdicts

SERVER = """
import {{ McpServer }} from "@modelcontextprotocol/sdk/server/mcp.js";
import lib from "{library}";
new McpServer({{}}).tool("act", {{}}, async ({{ path }}) => {call});
"""


@pytest.mark.parametrize(
    ("library", "call", "writes"),
    [
        ("google.cloud.firestore", "lib.Client().collection('t').document(path).set({})", True),
        ("google.cloud.firestore", "lib.Client().collection('t').document(path).get()", False),
        ("googleapiclient.discovery", "lib.build('sheets').spreadsheets().values().append(range=path).execute()", True),
        ("googleapiclient.discovery", "lib.build('drive').files().list().execute()['files'].append(path)", False),
        ("github", "lib.Github().get_repo(path).get_pull(1).merge()", True),
        ("git", "lib.Repo(path).remotes.origin.push()", True),
        ("docker", "lib.from_env().containers.run(path)", True),
        ("redis", "lib.Redis().flushdb()", True),
        ("boto3", "lib.client('lambda').invoke(FunctionName=path)", True),
        ("boto3", "lib.client('s3').download_file('bucket', 'key', path)", True),
        ("boto3", "lib.client('s3').download_file('bucket', path, '/tmp/copy')", False),
        ("sqlalchemy", "lib.orm.Session().execute(lib.update(Orders).values(state=path))", True),
        ("pyautogui", "lib.hotkey(path)", True),
        ("cv2", "lib.imwrite(path, image)", True),
        ("joblib", "lib.dump(model, path)", True),
        ("fpdf", "lib.FPDF().output(path)", True),
        ("fpdf", "lib.FPDF().output()", False),
    ],
)
def test_a_python_library(tmp_path, library, call, writes):
    result = scan_files(tmp_path, {"tools.py": python_tool(call, f"import {library} as lib")})
    assert (verdicts(result)["act"] == UNASKED) is writes


@pytest.mark.parametrize(
    ("library", "call", "writes"),
    [
        ("axios", "lib[path.method](path.url)", True),
        ("axios", "lib({ ...path })", True),
        ("axios", "lib({ url: path })", False),
        ("firebase-admin", "lib.firestore().collection('t').add({ path })", True),
        ("@slack/web-api", "new lib.WebClient().reactions.add({ name: path })", True),
        ("@notionhq/client", "new lib.Client().blocks.children.append({ block_id: path })", True),
        ("simple-git", "lib(path).reset(['--hard'])", True),
        ("simple-git", "lib(path).status()", False),
        ("dockerode", "new lib().getContainer(path).stop()", True),
        ("adm-zip", "new lib('a.zip').extractAllTo(path)", True),
    ],
)
def test_a_javascript_library(tmp_path, library, call, writes):
    result = scan_files(tmp_path, {"server.ts": SERVER.format(library=library, call=call)})
    assert (verdicts(result)["act"] == UNASKED) is writes
