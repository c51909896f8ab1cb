// The site without its host, and while its host changes to a new version.
import { cp, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, type Page } from "@playwright/test";
import { host, SITE } from "../../scripts/host.js";
import { openEngine, SCRAMBLE, stopImproving } from "./engine";

test.use({ serviceWorkers: "allow" });

async function installed(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

function pdfHeader(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const { state } = await engine.ask("rubik/moves", { moves: "R U" });
    return (await engine.askFile("rubik/picture", { state, format: "pdf" })).slice(0, 5).text();
  });
}

test("after one visit the page opens, solves, stops and draws without a network", async ({ page, context }) => {
  const site = await host(SITE);
  await page.goto(site.address);
  await installed(page);
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  site.close();
  await context.setOffline(true);

  await page.goto(`${site.address}?from=a-message`);
  await expect(page.getByRole("link", { name: /rubik/i }).first()).toBeVisible();
  await openEngine(page, site.address);
  expect(await pdfHeader(page)).toBe("%PDF-");
  expect(await page.evaluate(stopImproving, SCRAMBLE)).toMatchObject({ solutions: 1 });
});

test("a new version leaves an open tab with the files of its own", async ({ page }, testInfo) => {
  const folder = testInfo.outputPath("site");
  await cp(SITE, folder, { recursive: true });
  const site = await host(folder);
  await openEngine(page, site.address);
  await installed(page);

  // The new version has another drawing module, which the tab has not used yet.
  const old = (await readdir(join(folder, "assets"))).find((name) => name.startsWith("drawing")) ?? "";
  await rename(join(folder, "assets", old), join(folder, "assets/drawing-new.wasm"));
  const worker = await readFile(join(folder, "sw.js"), "utf8");
  await writeFile(join(folder, "sw.js"), worker.replace(old, "drawing-new.wasm"));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  const waiting = async () => (await navigator.serviceWorker.ready).waiting?.state;
  await expect.poll(() => page.evaluate(waiting)).toBe("installed");

  expect(await pdfHeader(page)).toBe("%PDF-");
  site.close();
});
