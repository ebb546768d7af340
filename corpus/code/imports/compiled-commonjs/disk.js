"use strict";
var __importDefault = (this && this.__importDefault) || function (mod) { return mod && mod.__esModule ? mod : { default: mod }; };
Object.defineProperty(exports, "__esModule", { value: true });
exports.erase = void 0;
const fs_1 = __importDefault(require("fs"));
const erase = (path) => fs_1.default.rmSync(path);
exports.erase = erase;
