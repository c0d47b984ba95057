// The manual's TypeScript samples pass strict type checks, and print what their comments say.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { format } from "node:util";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "arcshot-manual-"));
after(() => rmSync(folder, { recursive: true }));
symlinkSync(join(root, "node_modules"), join(folder, "node_modules"));

const filesIn = (path, end) => readdirSync(path).filter((file) => file.endsWith(end));
const pages = ["README.md", ...filesIn(join(root, "docs"), ".md").map((page) => `docs/${page}`)];
execFileSync("scripts/extract-samples", ["ts", "mts", folder, ...pages], { cwd: root });
const samples = filesIn(folder, ".mts");

const flags = ["--strict", "--noUnusedLocals", "--module", "nodenext", "--target", "es2022"];
const compiled = spawnSync("node_modules/.bin/tsc", [...flags, ...samples], {
  cwd: folder,
  encoding: "utf8",
});

test("the samples pass strict type checks", () => {
  assert.equal(compiled.status, 0, compiled.stdout);
});

for (const sample of samples) {
  const stem = sample.replace(".mts", "");
  test(`${stem} prints what it says`, async (context) => {
    const log = context.mock.method(console, "log", () => {});
    await import(pathToFileURL(join(folder, `${stem}.mjs`)));
    const printed = log.mock.calls.map((call) => `${format(...call.arguments)}\n`);
    assert.equal(printed.join(""), readFileSync(join(folder, `${stem}.out`), "utf8"));
  });
}
