// The tarball, installed in an empty folder and used as its README says.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { launchChromium, withPage } from "./support/browser.js";
import { assertNative, nativeSnapshot } from "./support/native.js";
import { playReference } from "./support/reference.js";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "arcshot-package-"));
const run = (program, ...words) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8" }).trim();
const write = (file, text) => writeFileSync(join(folder, file), text);

const gzipped = (file) =>
  gzipSync(readFileSync(join(folder, "node_modules/arcshot/dist", file)), { level: 9 }).length;

function blocks(path, language) {
  const fenced = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  return [...readFileSync(path, "utf8").matchAll(fenced)].map((match) => match[1]);
}

run(
  "npm",
  "install",
  "--offline",
  "--prefix",
  ".",
  run("npm", "pack", "--silent", join(root, "bindings/js")),
);
const readme = join(folder, "node_modules/arcshot/README.md");
const browser = await launchChromium([
  "--enable-precise-memory-info",
  "--js-flags=--no-concurrent-recompilation",
]);
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A plain file server, which does not know the type of a .wasm file. */
async function serve(context, path) {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer((request, response) => {
    const headers = { "content-type": types[extname(request.url)] ?? "application/octet-stream" };
    if (request.url === "/favicon.ico") return response.end();
    response.writeHead(200, headers).end(readFileSync(join(path, request.url)));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

async function playIn(page) {
  await page.waitForFunction("window.Arcshot");
  return page.evaluate(
    `Arcshot.load().then(() => (${playReference})(Arcshot, [${nativeSnapshot}]))`,
  );
}

test("the README's first example runs", () => {
  write("shot.mjs", blocks(readme, "js")[0]);
  assert.equal(run("node", "shot.mjs"), "hit at 29.5, 2.1");
});

test("the manual's examples run, and pass strict type checks", () => {
  const examples = [...blocks(readme, "js"), ...blocks(join(root, "docs/web.md"), "js")];
  assert.ok(examples.length > 3);
  const files = examples.map((example, index) => {
    write(`example${index}.mjs`, example);
    write(`typed${index}.mts`, example);
    run("node", `example${index}.mjs`);
    return `typed${index}.mts`;
  });
  copyFileSync(new URL("support/wrong_options.ts", import.meta.url), join(folder, "wrong.mts"));
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  run(join(root, "node_modules/.bin/tsc"), ...flags, "wrong.mts", ...files);
});

test("a plain script tag in Chromium has the native hashes and snapshot", async (context) => {
  write("node_modules/tag.html", blocks(readme, "html")[0]);
  const url = `${await serve(context, join(folder, "node_modules"))}/tag.html`;
  assertNative(await withPage(browser, url, playIn), "wasm");
});

test("frames make no garbage in Chromium", async (context) => {
  copyFileSync(
    new URL("support/frames.js", import.meta.url),
    join(folder, "node_modules/frames.js"),
  );
  write("node_modules/frames.html", blocks(readme, "html")[0]);
  const url = `${await serve(context, join(folder, "node_modules"))}/frames.html`;
  const { wasteful, ...careful } = await withPage(browser, url, (page) =>
    page.evaluate(`(async () => {
      const { frames, garbagePerFrame } = await import("./frames.js");
      await Arcshot.load();
      const bytes = {};
      for (const [name, start] of Object.entries(frames)) {
        bytes[name] = await garbagePerFrame(start(Arcshot), () => performance.memory.usedJSHeapSize);
      }
      return bytes;
    })()`),
  );
  context.diagnostic(`bytes a frame: ${JSON.stringify({ ...careful, wasteful })}`);
  assert.ok(wasteful > 50);
  for (const bytes of Object.values(careful)) assert.ok(bytes >= 0 && bytes < 4);
});

test("a page downloads under 200 KB gzipped for the lean entry", (context) => {
  const [script, simd, scalar] = [
    "arcshot-lean.global.js",
    "arcshot-lean-simd.wasm",
    "arcshot-lean-scalar.wasm",
  ].map(gzipped);
  context.diagnostic(`gzipped bytes: script ${script}, SIMD ${simd}, scalar ${scalar}`);
  assert.ok(script + Math.max(simd, scalar) < 200_000);
});

for (const [part, most] of [
  ["feel", 30_000],
  ["aim", 50_000],
]) {
  test(`a page downloads at most ${most} bytes gzipped for arcshot/${part}`, (context) => {
    const script = Math.max(...["js", "global.js"].map((end) => gzipped(`arcshot-${part}.${end}`)));
    const wasm = gzipped(`arcshot-${part}.wasm`);
    context.diagnostic(`gzipped bytes: script ${script}, wasm ${wasm}`);
    assert.ok(script + wasm <= most);
  });
}

test("the lean entry's script tag has the native hashes", async (context) => {
  const page = blocks(readme, "html")[0].replace("arcshot.global.js", "arcshot-lean.global.js");
  write("node_modules/lean.html", page);
  const url = `${await serve(context, join(folder, "node_modules"))}/lean.html`;
  assertNative(await withPage(browser, url, playIn), "wasm");
  const bytes = gzipped("arcshot.global.js") + gzipped("arcshot-simd.wasm");
  context.diagnostic(`gzipped bytes of the whole library: ${bytes}`);
});

test("a dialogue box types in a page, wraps as plain text does, and runs no script", async (context) => {
  write("node_modules/box.html", '<script src="arcshot/dist/arcshot.global.js"></script><p><p>');
  const url = `${await serve(context, join(folder, "node_modules"))}/box.html`;
  const play = async () => {
    await Arcshot.load();
    const [element, plain] = document.querySelectorAll("p");
    element.style.width = plain.style.width = "9em";
    const log = [];
    const box = new Arcshot.DialogueBox(element, {
      rate: 10,
      appear: 0,
      onEvent: ({ name }) => {
        log.push(name);
        box.skip();
      },
      onFinished: () => log.push("finished"),
      onError: ({ column }) => log.push(column),
    });
    const letters = () => [...element.querySelectorAll("[style*=opacity]")];
    box.say(
      "<B><tint=#00f>é</tint></B>👩🏽‍🚀<event=a><img src=x onerror=alert(1)><event=b></wave>",
    );
    box.step(0.15);
    const shown = letters().filter(({ style }) => style.opacity === "1");
    const { color, fontWeight } = getComputedStyle(shown[0]);
    box.step(0.1);
    box.step(0.1);
    const seen = [shown.map((each) => each.textContent), color, fontWeight, log];
    seen.push(element.textContent, element.querySelector("img"));

    plain.textContent = "Several longish words wrap here 日本語の文も、折り返す。";
    box.say(`<swing>${plain.textContent}`);
    box.skip();
    return [...seen, element.offsetHeight - plain.offsetHeight];
  };
  assert.deepEqual(await withPage(browser, url, (page) => page.evaluate(`(${play})()`)), [
    ["é", "👩🏽‍🚀"],
    "rgb(0, 0, 255)",
    "700",
    [77, "a", "b", "finished", "finished"],
    "é👩🏽‍🚀<img src=x onerror=alert(1)></wave>",
    null,
    0,
  ]);
});

test("a wobble in a page follows the corners that a mesh would have", async (context) => {
  write("node_modules/box.html", '<script src="arcshot/dist/arcshot.global.js"></script><p><p>');
  const url = `${await serve(context, join(folder, "node_modules"))}/box.html`;
  const play = async () => {
    await Arcshot.load();
    const element = document.querySelector("p");
    const box = new Arcshot.DialogueBox(element, { appear: 0 });
    box.say("a<wobble=0.3>b</wobble>c");
    box.step(1);
    const rest = Float32Array.of(-8, -8, 8, -8, -8, 8, 8, 8);
    const vertices = new Float32Array(8);
    box.dialogue.animate({ rest, vertices, clusters: [1] });
    const copies = [...element.querySelectorAll("[aria-hidden]")];
    const matrix = new DOMMatrix(getComputedStyle(copies[0]).transform);
    // A matrix cannot twist a square, but it can put the middle of each side where it belongs.
    const misses = [
      [8, 0, 2, 6],
      [0, 8, 4, 6],
      [-8, 0, 0, 4],
    ].map(([x, y, one, other]) => {
      const drawn = matrix.transformPoint({ x, y: -y });
      const middle = (axis) => (vertices[one + axis] + vertices[other + axis]) / 2;
      return Math.hypot(drawn.x - middle(0), -drawn.y - middle(1));
    });
    return [copies.map((copy) => copy.textContent), matrix.isIdentity, Math.max(...misses) < 1e-3];
  };
  const seen = await withPage(browser, url, (page) => page.evaluate(`(${play})()`));
  assert.deepEqual(seen, [["b"], false, true]);
});

test("the manual's dialogue box plays by itself", async (context) => {
  write("node_modules/speech.html", blocks(join(root, "docs/dialogue.md"), "html")[0]);
  const url = `${await serve(context, join(folder, "node_modules"))}/speech.html`;
  const said = await withPage(browser, url, async (page) => {
    await page.waitForSelector("body.angry");
    return page.locator("#speech b > span").count();
  });
  assert.equal(said, "goes".length);
});

test("Chromium without SIMD falls back to the scalar module", async (context) => {
  const noSimd = "<script>WebAssembly.validate = () => false</script>";
  write("node_modules/old.html", noSimd + blocks(readme, "html")[0]);
  const url = `${await serve(context, join(folder, "node_modules"))}/old.html`;
  assertNative(await withPage(browser, url, playIn), "scalar");
});

const pageOf = (script) =>
  `<link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;

/** Uses the whole library and both parts. `optionsFor` gives the code of `load`'s argument. */
const game = (optionsFor = () => "") => `
  import * as whole from "arcshot";
  import * as aim from "arcshot/aim";
  import * as feel from "arcshot/feel";
  const loads = [
    whole.load(${optionsFor("simd")}),
    aim.load(${optionsFor("aim")}),
    feel.load(${optionsFor("feel")}),
  ];
  const played = Promise.all(loads).then(() => ({
    reference: (${playReference})(whole, [${nativeSnapshot}]),
    velocity: aim.aim({ to: { x: 6, y: 0 }, time: 2, motion: { gravity: { x: 0, y: -4 } } }).velocity,
    stiffness: new feel.Spring({ stiffness: 9, damping: 1 }).stiffness,
  }));`;

write("index.html", pageOf("./main.js"));
write("worker.js", `${game()} played.then(postMessage);`);
write(
  "main.js",
  `${game()}
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  const inWorker = new Promise((done) => { worker.onmessage = ({ data }) => done(data); });
  window.results = Promise.all([played, inWorker]);`,
);

async function assertGames(url, count) {
  const results = await withPage(browser, url, async (page) => {
    await page.waitForFunction("'results' in window");
    return page.evaluate("results");
  });
  assert.equal(results.length, count);
  for (const { reference, ...parts } of results) {
    assertNative(reference, "wasm");
    assert.deepEqual(parts, { velocity: { x: 3, y: 4, z: 0 }, stiffness: 9 });
  }
}

const project = { root: folder, configFile: false, logLevel: "warn" };
const patient = { timeout: 120_000 };

test("Vite serves it with no set-up, to a page and a worker", patient, async (context) => {
  const server = await vite.createServer({ ...project, server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await server.listen();
  await assertGames(server.resolvedUrls.local[0], 2);
});

test("Vite builds it with no set-up, for a page and a worker", patient, async (context) => {
  await vite.build(project);
  await assertGames(`${await serve(context, join(folder, "dist"))}/index.html`, 2);
});

test("webpack builds it with no set-up, for a page and a worker", patient, async (context) => {
  const path = join(folder, "webpack");
  const config = { mode: "production", context: folder, entry: "./main.js", output: { path } };
  const { compilation } = await promisify(webpack)({ ...config, performance: false });
  assert.deepEqual([...compilation.errors, ...compilation.warnings].map(String), []);
  write("webpack/index.html", '<link rel="icon" href="data:,"><script src="main.js"></script>');
  await assertGames(`${await serve(context, path)}/index.html`, 2);
});

test("esbuild builds it, given each module as a file", patient, async (context) => {
  const imports = ["simd", "aim", "feel"].map(
    (module) => `import ${module}Wasm from "arcshot/dist/arcshot-${module}.wasm";`,
  );
  const code = game((module) => `{ wasm: new URL(${module}Wasm, import.meta.url) }`);
  write("bundled.js", `${imports.join("\n")}${code} window.results = Promise.all([played]);`);
  const { warnings } = await esbuild.build({
    entryPoints: [join(folder, "bundled.js")],
    outdir: join(folder, "esbuild"),
    bundle: true,
    format: "esm",
    loader: { ".wasm": "file" },
  });
  assert.deepEqual(warnings, []);
  write("esbuild/index.html", pageOf("./bundled.js"));
  await assertGames(`${await serve(context, join(folder, "esbuild"))}/index.html`, 1);
});

test("a classic worker runs the script tag's file, given its module", patient, async (context) => {
  write(
    "node_modules/classic.js",
    `importScripts("arcshot/dist/arcshot.global.js");
    Arcshot.load({ wasm: "arcshot/dist/arcshot-simd.wasm" })
      .then(() => postMessage((${playReference})(Arcshot, [${nativeSnapshot}])));`,
  );
  write("node_modules/classic.html", "");
  const url = `${await serve(context, join(folder, "node_modules"))}/classic.html`;
  const play = () =>
    new Promise((done) => {
      new Worker("classic.js").onmessage = ({ data }) => done(data);
    });
  assertNative(await withPage(browser, url, (page) => page.evaluate(`(${play})()`)), "wasm");
});
