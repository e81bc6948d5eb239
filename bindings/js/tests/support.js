// The package as it is installed. TEXQ_COMMAND is the native command, whose bytes it must give.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { load, TexqError } = require("texq");

// Each file of tests has a process, and so a folder, of its own.
process.chdir(fs.mkdtempSync("work-"));

const loaded = load();
const native = (...words) => execFileSync(process.env.TEXQ_COMMAND, words, { encoding: "utf8", stdio: "pipe" });
const hashes = (file) => JSON.parse(native("info", file, "--json")).levels.map((level) => level.sha256);
const hash = ({ data }) => createHash("sha256").update(data).digest("hex");
const refused = (action, cause) => assert.throws(action, (error) => error instanceof TexqError && cause.test(error.message));

// Noise, as an image and as a TGA file with its top row first.
const [width, height] = [61, 38];
const data = createHash("shake128", { outputLength: width * height * 4 }).digest();
const noise = { data, width, height, [Symbol.toStringTag]: "ImageData" };
const header = Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, 32, 0x28);
fs.writeFileSync("noise.tga", Buffer.concat([header, data.map((_, at) => data[at % 2 ? at : at ^ 2])]));

module.exports = { hash, hashes, height, loaded, native, noise, refused, width };
