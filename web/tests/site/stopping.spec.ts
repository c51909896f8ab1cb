// Stopping and cancelling jobs in workers that hear no message. `benchmarks/run browser` times it.
import { expect, test } from "@playwright/test";
import { ENDLESS, openEngine, openPacking, pretendCores, SCRAMBLE, stopImproving } from "./engine";

test.beforeEach(async ({ page }) => {
  await pretendCores(page, 1);
  await openEngine(page);
});

test("a stopped job gives its best so far", async ({ page }) => {
  expect(await page.evaluate(stopImproving, SCRAMBLE)).toMatchObject({ solutions: 1 });
});

test("a job may be stopped before it has begun", async ({ page }) => {
  const puzzle = await openPacking(page, ENDLESS);
  const end = await page.evaluate((endless) => {
    const running = engine.stream("pack/count", { puzzle: endless, resume: "kept as it is" });
    running.stop();
    return running.ended;
  }, puzzle);
  expect(end).toMatchObject({ status: "stopped", resume: "kept as it is" });
});

test("quick jobs are answered during a search, and nothing is heard of it once it is cancelled", async ({ page }) => {
  const puzzle = await openPacking(page, ENDLESS);
  const seen = await page.evaluate(async (endless) => {
    let reports = 0;
    const running = engine.stream("pack/count", { puzzle: endless }, { onProgress: () => (reports += 1) });
    const ending = running.ended.catch(engine.isCancelled);
    const quickJob = () => engine.ask("rubik/moves", { moves: "R R'" });
    // oxlint-disable-next-line no-unmodified-loop-condition
    while (reports < 2) await quickJob();
    running.cancel();
    const reportsBefore = reports;
    const { solved } = await quickJob();
    return { solved, isCancelled: await ending, laterReports: reports - reportsBefore };
  }, puzzle);
  expect(seen).toEqual({ solved: true, isCancelled: true, laterReports: 0 });
});

test("a worker that does not hear of the stop is ended, and its last checkpoint stands in", async ({ page }) => {
  const puzzle = await openPacking(page, ENDLESS);
  const { end, checkpoint } = await page.evaluate(async (endless) => {
    URL.revokeObjectURL = () => {};
    let resume = "";
    const onItem = (item: { event: string; resume?: string }): void => {
      resume = item.resume ?? "";
      running.stop();
    };
    const running = engine.stream("pack/count", { puzzle: endless }, { onItem });
    return { end: await running.ended, checkpoint: resume };
  }, puzzle);
  expect(end).toMatchObject({ status: "stopped", complete: false, resume: checkpoint });
  await expect.poll(() => page.workers().length).toBe(1);
});
