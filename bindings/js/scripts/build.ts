// Builds the package in dist/: the generated layer, the wasm, the two bundles and the types.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { type BuildOptions, buildSync } from "esbuild";

function run(program: string, ...words: string[]): void {
  try {
    execFileSync(program, words, { stdio: "inherit" });
  } catch (error) {
    console.error((error as Error).message);
    process.exit(1);
  }
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
run("tsx", "../generate/src/main.ts", "js", "src/generated");
run("make", "-s", "-C", "wasm", `-j${process.env.JOBS ?? availableParallelism()}`);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
copyFileSync("../../LICENSE", "dist/LICENSE");

const bundle: BuildOptions = {
  bundle: true,
  minify: true,
  sourcemap: true,
  target: "es2022",
  mangleProps: /^(arc_|heap_allocator$)/,
};
const esModule: BuildOptions = {
  entryPoints: ["src/index.ts"],
  format: "esm",
  outfile: "dist/arcshot.js",
};

// The bundler shortens the names of the modules' exports. The one that `load` looks for is named
// after all the others, so that a script refuses a module whose names mean other functions.
const { mangleCache = {} } = buildSync({ ...bundle, ...esModule, mangleCache: {}, write: false });
const stamp = createHash("sha256").update(JSON.stringify(mangleCache)).digest("hex");
mangleCache.heap_allocator = `heap_${stamp.slice(0, 8)}`;
for (const file of ["arcshot-simd.wasm", "arcshot-scalar.wasm"]) {
  const paths = [`../../build/wasm/${file}`, `dist/${file}`];
  run("node", "wasm/rename_exports.js", ...paths, JSON.stringify(mangleCache));
}

const { metafile } = buildSync({ ...bundle, ...esModule, mangleCache, metafile: true });

// A plain object of the exports is smaller than esbuild's `globalName`, which makes a getter of each.
const names = metafile.outputs["dist/arcshot.js"]?.exports.join(", ");
buildSync({
  ...bundle,
  mangleCache,
  stdin: {
    contents: `import { ${names} } from "./src/index.ts"; globalThis.Arcshot = { ${names} };`,
    resolveDir: ".",
  },
  format: "iife",
  outfile: "dist/arcshot.global.js",
  define: { "import.meta.url": "arcshotScriptUrl" },
  banner: {
    js: '"use strict";var arcshotScriptUrl=globalThis.document?.currentScript?.src||location.href;',
  },
});

// Nothing minifies a script tag's bundle again, and terser makes it 3% smaller than esbuild does.
// With `reduce_funcs` it would move functions into their callers, as closures that make garbage.
const script = "dist/arcshot.global.js";
const map = `content=${script}.map,includeSources,url=arcshot.global.js.map`;
run(
  "terser",
  script,
  "--compress",
  "passes=2,reduce_funcs=false",
  "--mangle",
  "--source-map",
  map,
  "-o",
  script,
);

run(
  "tsc",
  "--noEmit",
  "false",
  "--declaration",
  "--emitDeclarationOnly",
  "--stripInternal",
  "--rootDir",
  "src",
  "--outDir",
  "dist/types",
);
