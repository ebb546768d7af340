"use strict";
const ai_1 = require("ai");
const index_1 = require("./index");

// ruleid: comm-no-intent-handshake
exports.tidy = (0, ai_1.tool)({ execute: ({ path }) => (0, index_1.erase)(path) });
