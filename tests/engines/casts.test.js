// Bouncing shots and their previews, against the real engines' casts. `make test-engines` runs this,
// with BOX2D_CASTS naming the program that has Box2D's trials.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../../bindings/js/test/support/browser.js";

const folderOf = (name) => dirname(fileURLToPath(import.meta.resolve(name)));

function fileAt(url) {
  const name = basename(new URL(url).pathname);
  if (name.startsWith("physx-js")) return join(folderOf("physx-js-webidl"), name);
  return join(folderOf(name.startsWith("arcshot") ? "arcshot" : "./physx_room.js"), name);
}

test("Box2D's casts hold every shot", (context) => {
  context.diagnostic(execFileSync(process.env.BOX2D_CASTS, { encoding: "utf8" }));
});

test("PhysX's casts hold every shot, with a skin and without", async (context) => {
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.route("**/*", (route) => {
    const url = route.request().url();
    return route.fulfill(url.endsWith("/") ? { contentType: "text/html" } : { path: fileAt(url) });
  });
  await page.goto("http://localhost/");
  for (const room of ["flat", "groove"]) {
    for (const radius of [0, 0.05, 0.25]) {
      for (const skin of [0, 0.005]) {
        const trial = { room, radius, skin, shots: 120 };
        await context.test(JSON.stringify(trial), async () => {
          const wrong = await page.evaluate(
            async (given) => (await import("/physx_room.js")).tryRoom(given),
            trial,
          );
          assert.deepEqual(wrong, { escaped: 0, jammed: 0, restless: 0 });
        });
      }
    }
  }
});
