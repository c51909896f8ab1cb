// Counts on several cores, and going on with them.
import { expect, test, type Page } from "@playwright/test";
import type { EndOf, RequestOf } from "../../src/engine";
import { parseAnswer } from "../../src/engine/json";
import { ENDLESS, openEngine, openPacking, pretendCores, streamOnServer, streamOnSite } from "./engine";

/** Three shards that have not begun, as a page may have stored them. */
const IN_SHARDS = `{"shards":[{"distinct":0,"total":0},{"distinct":0,"total":0},{"distinct":0,"total":0}]}`;

test.beforeEach(async ({ page }) => {
  await pretendCores(page, 3);
  await openEngine(page);
});

/** Counts until a checkpoint covers shards, and stops. */
function countUntilSplit(page: Page, request: RequestOf<"pack/count">) {
  return page.evaluate((asked) => {
    const running = engine.stream("pack/count", asked, {
      onItem: (item) => { if (item.event === "checkpoint" && item.resume.includes('"shards"')) running.stop(); },
    });
    return running.ended;
  }, request);
}

test("a small count takes one worker", async ({ page }) => {
  const puzzle = await openPacking(page, { built_in: "soma" });
  const { end } = await streamOnSite(page, "pack/count", { puzzle });
  expect(end).toMatchObject({ status: "finished", distinct: 240, total: 11_520 });
  // The other opened the puzzle.
  expect(page.workers()).toHaveLength(2);
});

test("a long count splits over the cores, and goes on after a reload", async ({ page }) => {
  const puzzle = await openPacking(page, ENDLESS);
  // Taking apart needs every solution, so no time goes into trying a count over a frontier first.
  const request = { puzzle, disassemble: true };
  const first = await countUntilSplit(page, request);
  expect(first).toMatchObject({ status: "stopped", complete: false });
  expect(first.resume?.match(/"shard\\":\\"\d\/3/g)).toHaveLength(3);

  await openEngine(page);
  const second = await countUntilSplit(page, { ...request, resume: first.resume });
  expect(nodesSearched(second.resume)).toBeGreaterThan(nodesSearched(first.resume));
});

function nodesSearched(resume: string | null | undefined): number {
  let nodes = 0;
  for (const [, digits] of (resume ?? "").matchAll(/"nodes\\":(\d+)/g)) nodes += Number(digits);
  return nodes;
}

test("shards that are stopped and resumed add up to the published count", async ({ page }) => {
  const puzzle = await openPacking(page, { built_in: "bedlam" });
  const stopped = await page.evaluate(
    (asked) => {
      const running = engine.stream("pack/count", asked, { onProgress: ({ found }) => { if (found) running.stop(); } });
      return running.ended;
    },
    { puzzle, resume: IN_SHARDS },
  );
  const { end } = await streamOnSite(page, "pack/count", { puzzle, resume: stopped.resume ?? IN_SHARDS });
  expect(end).toEqual({ status: "finished", distinct: 19_186, total: 460_464, complete: true });
});

test("shards count what comes apart as one search does", async ({ page, request }) => {
  const asked = { puzzle: await openPacking(page, { built_in: "soma" }), disassemble: true };
  const { end } = await streamOnSite(page, "pack/count", { ...asked, resume: IN_SHARDS });
  expect((await streamOnServer(request, "pack/count", asked)).end).toMatchObject({ ...end });
  expect(end.separable).toBeGreaterThan(0);
});

test("a checkpoint of the native program goes on here", async ({ page, request }) => {
  const puzzle = await openPacking(page, { built_in: "pentominoes-3x4x5" });
  const address = `${process.env["CUBEWRIGHT_ADDRESS"]}api/pack/count?time_limit=20ms`;
  const lines = await (await request.post(address, { data: { puzzle } })).text();
  const { resume } = parseAnswer<EndOf<"pack/count">>(lines.trimEnd().split("\n").pop() ?? "");
  expect(resume).toMatch(/^cubewright checkpoint/);
  const { end } = await streamOnSite(page, "pack/count", { puzzle, resume });
  expect(end).toMatchObject({ status: "finished", distinct: 3940 });
  await expect(streamOnSite(page, "pack/count", { puzzle, resume: "{}" })).rejects.toThrow("`resume` cannot be used");
});
