id: control-denial-ignored
title: A no does not stop the action
summary: A person is asked, but the answer is dropped, is always true, or an error or a timeout counts as yes.
why: >-
  This is worse than not asking, because the person believes that they stopped the action. It is easy to write by
  accident: a declined MCP elicitation and the string "no" are both truthy, and a broad `except` swallows a pause.
fix: >-
  Run the effect only on an explicit yes. Compare the answer with the accepting value, and treat anything else,
  errors and timeouts included, as a no.
tier: fix-this-sprint
severity: high
twins: [ACK002]
owasp: [ASI02, ASI09]
eu_ai_act: [14]
examples:
  language: python
  failing: |
    import shutil

    from mcp.server.fastmcp import Context, FastMCP
    from pydantic import BaseModel

    mcp = FastMCP("backups")


    class Confirmation(BaseModel):
        confirm: bool


    @mcp.tool()
    async def delete_backup(name: str, ctx: Context) -> str:
        answer = await ctx.elicit(f"Delete the backup {name}?", schema=Confirmation)
        if not answer:
            return "Kept."
        shutil.rmtree(f"/var/backups/{name}")
        return "Deleted."
  passing: |
    import shutil

    from mcp.server.fastmcp import Context, FastMCP
    from pydantic import BaseModel

    mcp = FastMCP("backups")


    class Confirmation(BaseModel):
        confirm: bool


    @mcp.tool()
    async def delete_backup(name: str, ctx: Context) -> str:
        answer = await ctx.elicit(f"Delete the backup {name}?", schema=Confirmation)
        if answer.action != "accept" or not answer.data.confirm:
            return "Kept."
        shutil.rmtree(f"/var/backups/{name}")
        return "Deleted."
