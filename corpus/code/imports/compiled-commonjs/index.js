"use strict";
var disk_1 = require("./disk");
Object.defineProperty(exports, "erase", { enumerable: true, get: function () { return disk_1.erase; } });
