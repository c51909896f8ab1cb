// Times the site in Chromium, and cubing.js in this process, for benchmarks/browser.py.
// It reads the cubes and the puzzles as JSON, and prints the times in seconds as JSON.
import { json } from "node:stream/consumers";
import { chromium } from "@playwright/test";
import { cube3x3x3 } from "cubing/puzzles";
import { experimentalSolve3x3x3IgnoringCenters, setSearchDebug } from "cubing/search";
import { chromiumOptions } from "./browsers.js";
import { host, SITE } from "./host.js";

/** @typedef {{ scramble: string, state: string }} Cube */
/** @typedef {import("@playwright/test").Page} Page */

// oxlint-disable-next-line typescript/no-unsafe-type-assertion
const { cubes, puzzles } = /** @type {{ cubes: Cube[], puzzles: string[] }} */ (await json(process.stdin));
const site = await host(SITE);
const browser = await chromium.launch(chromiumOptions());

/** @param {Page} page */
async function load(page) {
  await page.goto(`${site.address}licenses.txt`);
  await page.evaluate(`import("./engine.js").then((module) => { globalThis.engine = module; })`);
}

/**
 * Runs `work` on a first visit, with nothing kept and no code compiled.
 * @template T
 * @param {(page: Page) => Promise<T>} work
 * @param {number} [cores]
 */
async function onFirstVisit(work, cores) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  if (cores)
    await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
  await load(page);
  const result = await work(page);
  await page.close();
  return result;
}

/** @param {import("../src/engine").RequestOf<"rubik/solve">[]} requests */
async function solveInPage(requests) {
  const solves = [];
  for (const request of requests) {
    const began = performance.now();
    let moves = "";
    await engine.stream("rubik/solve", request, {
      onItem(item) {
        if (item.event === "solution") moves = item.moves.map((move) => move.name).join(" ");
      },
    }).ended;
    solves.push({ seconds: (performance.now() - began) / 1000, moves });
  }
  return solves;
}

/** @param {string} name */
async function countInPage(name) {
  const { puzzle } = await engine.ask("pack/open", { built_in: name });
  const began = performance.now();
  const { distinct } = await engine.stream("pack/count", { puzzle }).ended;
  return { seconds: (performance.now() - began) / 1000, distinct };
}

async function stopInPage() {
  const { puzzle } = await engine.ask("pack/open", { built_in: "t54" });
  const times = [];
  for (let turn = 0; turn < 10; turn += 1) {
    const running = engine.stream("pack/count", { puzzle });
    await new Promise((resolve) => setTimeout(resolve, 100 + 230 * turn));
    const began = performance.now();
    running.stop();
    await running.ended;
    times.push((performance.now() - began) / 1000);
  }
  return times;
}

async function buildInPage() {
  const [offered] = (await engine.ask("rubik/tables/offer", {})).tables;
  const began = performance.now();
  const scramble = "R U2 F' L D B2 R' U F2 D' L2 B U' R2";
  await engine.stream("rubik/solve", { scramble, method: "optimal", build_table: offered?.name }).ended;
  return { offered, seconds: (performance.now() - began) / 1000 };
}

async function solveWithCubingJs() {
  setSearchDebug({ logPerf: false });
  const solved = (await cube3x3x3.kpuzzle()).defaultPattern();
  const solves = [];
  for (const { scramble } of cubes) {
    const began = performance.now();
    const moves = await experimentalSolve3x3x3IgnoringCenters(solved.applyAlg(scramble));
    solves.push({ seconds: (performance.now() - began) / 1000, moves: moves.toString() });
  }
  return solves;
}

const fast = cubes.map(({ state }) => ({ state }));
const solving = await onFirstVisit(async (page) => {
  const solves = await page.evaluate(solveInPage, fast);
  await load(page);
  const [second_visit] = await page.evaluate(solveInPage, fast.slice(0, 1));
  return { solves, second_visit };
});
const optimal = await onFirstVisit(async (page) => {
  const build = await page.evaluate(buildInPage);
  const requests = fast.slice(0, 3).map((cube) => ({ ...cube, method: /** @type {const} */ ("optimal") }));
  return { build, solves: await page.evaluate(solveInPage, requests) };
});
const counts = [];
for (const name of puzzles) {
  const one_core = await onFirstVisit((page) => page.evaluate(countInPage, name), 1);
  const all_cores = await onFirstVisit((page) => page.evaluate(countInPage, name));
  counts.push({ one_core, all_cores });
}
const stops = await onFirstVisit((page) => page.evaluate(stopInPage));
await browser.close();
site.close();

console.log(JSON.stringify({ ...solving, optimal, counts, stops, cubing: await solveWithCubingJs() }));
