const { Server } = require("@modelcontextprotocol/sdk/server/index.js");
const { CallToolRequestSchema } = require("@modelcontextprotocol/sdk/types.js");
const { pool } = require("some-database");

function loadFlags(flags) {
  require("some-settings").fill(flags);
  return flags;
}

function check(name, args) {
  switch (name) {
    // ok: none
    case "drop_table":
      return Boolean(args.table);
    default:
      return true;
  }
}

function dropTable(args) {
  const allowed = loadFlags({});
  if (!allowed.drop) return "not allowed";
  return pool.query(`DROP TABLE ${args.table}`);
}

new Server({}).setRequestHandler(CallToolRequestSchema, async (request) => {
  const { name, arguments: args } = request.params;
  if (!check(name, args)) return { isError: true };
  switch (name) {
    // ruleid: comm-no-intent-handshake
    case "drop_table":
      return dropTable(args);
    // ok: read-only
    case "list_tables":
      return pool.query("SHOW TABLES");
  }
});
