const logged = require("some-logging-wrapper");

function declare(server, client) {
  // ruleid: comm-no-intent-handshake
  logged.default(server, "purge", { description: "Deletes records", inputSchema: {} }, async ({ ids }) =>
    client.records.delete(ids),
  );
  // ruleid: comm-no-intent-handshake
  server.addToolForWriters("archive", "Archives a record", {}, async ({ id }) => client.archiveRecord(id));
  // ok: read-only
  server.addToolForReaders("show", "Shows a record", {}, async ({ id }) => client.getRecord(id));
}
