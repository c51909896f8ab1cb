// The cube's tables, which the browser keeps.
import { expect, test, type Page } from "@playwright/test";
import { openEngine, SCRAMBLE, streamOnSite } from "./engine";

test.beforeEach(({ page }) => openEngine(page));

async function tableNames(page: Page): Promise<string[] | undefined> {
  const { end } = await streamOnSite(page, "rubik/tables/list", { verify: true });
  return end.tables?.map((table) => table.name);
}

function putInStore(page: Page, name: string, contents: string): Promise<unknown> {
  const put = ([key, text = ""]: string[]) =>
    new Promise((resolve) => {
      const opening = indexedDB.open("cubewright-tables");
      opening.addEventListener("success", () => {
        const transaction = opening.result.transaction("tables", "readwrite");
        transaction.objectStore("tables").put(new Blob([text]), key);
        transaction.addEventListener("complete", () => resolve(null));
      });
    });
  return page.evaluate(put, [name, contents]);
}

test("warmed tables outlast a reload, until they are removed", async ({ page }) => {
  await page.evaluate(() => engine.prepareCubeSolver());
  expect(await tableNames(page)).toEqual(["small"]);
  await openEngine(page);
  expect(await tableNames(page)).toEqual(["small"]);

  await page.evaluate(() => engine.ask("rubik/tables/remove", {}));
  expect(await tableNames(page)).toEqual([]);
  await openEngine(page);
  expect(await tableNames(page)).toEqual([]);
});

test("a damaged table is built again", async ({ page }) => {
  await tableNames(page);
  await putInStore(page, "small", "not a table");
  const { items } = await streamOnSite(page, "rubik/solve", { scramble: `${SCRAMBLE} ${SCRAMBLE}` });
  expect(items).toMatchObject([{ event: "solution" }]);
  await tableNames(page);
  await openEngine(page);
  expect(await tableNames(page)).toEqual(["small"]);
});

test("the optimal method offers tables that fit a browser, and keeps the one that it builds", async ({ page }) => {
  const offer = () => page.evaluate(async () => (await engine.ask("rubik/tables/offer", {})).tables);
  const [smallest, ...others] = await offer();
  expect(smallest).toMatchObject({ name: "optimal-htm-100m", ready: false });
  expect(others.filter((table) => table.bytes > 2 ** 30)).toEqual([]);

  const cube = { scramble: "R U2 F' L D B2 R' U F2 D' L2 B U' R2 F D2", method: "optimal" } as const;
  expect((await streamOnSite(page, "rubik/solve", cube)).end.needs_table).toBeDefined();
  const built = await streamOnSite(page, "rubik/solve", { ...cube, build_table: smallest?.name });
  expect(built.items.at(-1)).toMatchObject({ length: 16, optimal: true });
  expect((await offer())[0]?.ready).toBe(true);

  await openEngine(page);
  const kept = await streamOnSite(page, "rubik/solve", cube);
  expect(kept.items.at(-1)).toEqual(built.items.at(-1));
});
