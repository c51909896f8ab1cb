// The main journeys in the system's Firefox. Playwright drives only a build of its own, so Puppeteer does it.
import { mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { launch, type Browser, type Page } from "puppeteer-core";
import { firefoxPath } from "../../scripts/browsers.js";
import { EMPTY_PAGE, IMPORT_ENGINE, SCRAMBLE, stopImproving } from "./engine";

let browser: Browser;
let downloads: string;

// oxlint-disable-next-line no-empty-pattern
test.beforeAll(async ({}, testInfo) => {
  downloads = join(testInfo.project.outputDir, "firefox-downloads");
  await mkdir(downloads, { recursive: true });
  const extraPrefsFirefox = {
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "pdfjs.disabled": true,
  };
  browser = await launch({ browser: "firefox", executablePath: firefoxPath(), extraPrefsFirefox, timeout: 0 });
});

test.afterAll(() => browser.close());

async function open(address: string): Promise<Page> {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(address);
  return page;
}

function press(page: Page, name: string): Promise<void> {
  const named = `normalize-space()="${name}" or @aria-label="${name}"`;
  return page.locator(`::-p-xpath(//button[(${named}) and not(@aria-disabled="true")])`).click();
}

async function sees(page: Page, text: string): Promise<void> {
  await expect.poll(() => page.evaluate(() => document.body.textContent)).toContain(text);
}

test("a Rubik's cube is scrambled and solved", async ({ baseURL }) => {
  const page = await open(`${baseURL}#rubik`);
  await press(page, "Scramble");
  await sees(page, "Mixed up");
  await press(page, "Solve");
  await press(page, "Play");
  await sees(page, "Solved");
  await page.close();
});

test("tiles are solved", async ({ baseURL }) => {
  const page = await open(`${baseURL}#tiles`);
  await press(page, "Solve");
  await sees(page, "Solution 1 of 26");
  await page.close();
});

test("a packing is solved, and its instructions download", async ({ baseURL }) => {
  const page = await open(`${baseURL}#pack`);
  await press(page, "Solve");
  await sees(page, "Solved: 7 pieces");
  await press(page, "Building instructions");
  const saved = async (): Promise<string> => {
    const name = (await readdir(downloads)).find((file) => file.endsWith(".pdf"));
    return name ? readFile(join(downloads, name), "latin1") : "";
  };
  await expect.poll(saved).toMatch(/^%PDF-.*%%EOF\s*$/s);
  await page.close();
});

test("a job hears a stop, under the service worker too", async ({ baseURL }) => {
  const page = await open(`${baseURL}${EMPTY_PAGE}`);
  await page.evaluate(IMPORT_ENGINE);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  expect(await page.evaluate(stopImproving, SCRAMBLE)).toMatchObject({ solutions: 1 });
  await page.close();
});
