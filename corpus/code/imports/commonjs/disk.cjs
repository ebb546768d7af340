const { rmSync: remove, statSync } = require("fs");
module.exports = { erase: (path) => remove(path), measure: (path) => statSync(path) };
