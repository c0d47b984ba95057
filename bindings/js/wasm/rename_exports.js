// Copies a module, and gives its exports the short names that the bundler chose.
//
//     node rename_exports.js INPUT OUTPUT NAMES_AS_JSON
import { readFileSync, writeFileSync } from "node:fs";
import { readModule, writeModule } from "./pack/binary.js";

const [input, output, json] = process.argv.slice(2);
const names = JSON.parse(json);
const module = readModule(readFileSync(input));
for (const each of module.exports) each.name = names[each.name] ?? each.name;
module.exports.sort((a, b) => a.index - b.index);
writeFileSync(output, writeModule(module));
