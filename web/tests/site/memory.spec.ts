// A browser that has less memory than the jobs were promised.
import { expect, test } from "@playwright/test";
import { chromiumOptions } from "../../scripts/browsers.js";
import { openEngine, openPacking, streamOnSite } from "./engine";

const PAGES_IN_32_MIB = 512;
const options = chromiumOptions();
options.args.push(`--js-flags=--wasm-max-mem-pages=${PAGES_IN_32_MIB}`);
test.use({ launchOptions: options });

test("running out of memory is an error of its kind, and the next job gets a fresh worker", async ({ page }) => {
  await openEngine(page);
  const large = await openPacking(page, { box: "24x24", pieces: "288*I2" });
  const errors = await page.evaluate(async (puzzle) => {
    const describe = (error: unknown) => error instanceof engine.JobError && `${error.kind}: ${error.message}`;
    return [
      await engine.stream("pack/count", { puzzle }).ended.catch(describe),
      await engine.stream("rubik/tables/build", { kind: "optimal" }).ended.then((end) => end.status, describe),
    ];
  }, large);
  // The count traps, while the table's allocation is refused in a way that the job can report.
  expect(errors).toEqual([expect.stringMatching(/^memory-limit: This browser/), "memory-limit"]);

  const soma = await openPacking(page, { built_in: "soma" });
  expect((await streamOnSite(page, "pack/count", { puzzle: soma })).end).toMatchObject({ distinct: 240 });
});
