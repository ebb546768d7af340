const { tool } = require("ai");
const disk = require("./disk.cjs");

// ruleid: comm-no-intent-handshake
exports.tidy = tool({ execute: ({ path }) => disk.erase(path) });

// ok: read-only
exports.size = tool({ execute: ({ path }) => disk.measure(path) });
