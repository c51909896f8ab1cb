// Times the site in Chromium, and cubing.js in this process, for benchmarks/browser.py.
// It reads the cubes and the puzzles as JSON, and prints the times in seconds as JSON.
import { execFileSync } from "node:child_process";
import { json } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { cube3x3x3 } from "cubing/puzzles";
import { experimentalSolve3x3x3IgnoringCenters, setSearchDebug } from "cubing/search";
import { chromiumOptions } from "./browsers.js";
import { host, SITE } from "./host.js";

/** @typedef {{ scramble: string, state: string }} Cube */
/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ cubes: Cube[], puzzles: string[], optimal: string, program: string }} Asked */

// oxlint-disable-next-line typescript/no-unsafe-type-assertion
const asked = /** @type {Asked} */ (await json(process.stdin));
const { cubes, puzzles } = asked;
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
 * @param {Record<string, number>} device What `navigator` is to say of it.
 */
async function onFirstVisit(work, device = {}) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.addInitScript((facts) => {
    for (const [name, value] of Object.entries(facts)) Object.defineProperty(navigator, name, { value });
  }, device);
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

/** @param {string} name */
function countNatively(name) {
  const began = performance.now();
  execFileSync(asked.program, ["pack", "count", name, "--threads", "1"]);
  return { seconds: (performance.now() - began) / 1000 };
}

/** @param {boolean} disassemble Without it, this count is over a frontier, whose checkpoints are large. */
async function stopInPage(disassemble) {
  const { puzzle } = await engine.ask("pack/open", { built_in: "t54" });
  const times = [];
  for (let turn = 0; turn < 10; turn += 1) {
    const running = engine.stream("pack/count", { puzzle, disassemble });
    await new Promise((resolve) => setTimeout(resolve, 100 + 330 * turn));
    const began = performance.now();
    running.stop();
    await running.ended;
    times.push((performance.now() - began) / 1000);
  }
  return times;
}

async function buildInPage() {
  const began = performance.now();
  const { tables } = await engine.stream("rubik/tables/build", { kind: "optimal" }).ended;
  return { name: tables?.[0]?.name, seconds: (performance.now() - began) / 1000 };
}

/**
 * A first visit to the page itself, on which Solve is pressed as soon as the cube has been entered.
 * @param {Cube} cube
 * @param {number} typingSeconds How long entering it takes.
 */
async function firstSolveOnPage({ scramble }, typingSeconds) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  // Without a graphics card the 3D view is drawn by the cores that are being timed.
  await page.addInitScript(() => Reflect.deleteProperty(window, "WebGL2RenderingContext"));
  /** @type {Set<string>} */
  const fetched = new Set();
  page.context().on("request", (request) => fetched.add(request.url()));
  await page.goto(site.address);
  await page.getByRole("textbox", { name: "Algorithm" }).fill(scramble);
  await page.waitForTimeout(1000 * typingSeconds);
  await page.keyboard.press("Enter");
  await page.getByText("Mixed up").waitFor();
  const seconds = await page.getByRole("button", { name: "Solve", exact: true }).evaluate(timeUntilAnswer);
  await page.close();

  let bytes = 0;
  for (const address of fetched) {
    if (address.startsWith("http")) bytes += gzipSync(await (await fetch(address)).arrayBuffer()).length;
  }
  return { seconds, bytes };
}

/**
 * @param {Element} solve
 * @returns {Promise<number>}
 */
function timeUntilAnswer(solve) {
  const began = performance.now();
  return new Promise((resolve) => {
    const watching = new MutationObserver(() => {
      if (document.querySelector(".answer")) resolve((performance.now() - began) / 1000);
    });
    watching.observe(document.body, { childList: true, subtree: true });
    solve.dispatchEvent(new MouseEvent("click"));
  });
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
const visits = [];
const hasty_visits = [];
for (const cube of cubes.slice(0, 5)) {
  visits.push(await firstSolveOnPage(cube, 2));
  hasty_visits.push(await firstSolveOnPage(cube, 0));
}
// A device with the least memory gets the smallest table.
const optimal = await onFirstVisit(
  async (page) => {
    const build = await page.evaluate(buildInPage);
    const [solve] = await page.evaluate(solveInPage, [
      { scramble: asked.optimal, method: /** @type {const} */ ("optimal") },
    ]);
    return { build, solve };
  },
  { deviceMemory: 0.5 },
);
const counts = [];
for (const name of puzzles) {
  // The three take turns, so that a slow spell of the machine hits them alike.
  const rounds = [];
  for (let round = 0; round < 3; round += 1) {
    const native = countNatively(name);
    const one_core = await onFirstVisit((page) => page.evaluate(countInPage, name), { hardwareConcurrency: 1 });
    const all_cores = await onFirstVisit((page) => page.evaluate(countInPage, name));
    rounds.push({ native, one_core, all_cores });
  }
  counts.push(rounds);
}
const stops = {
  tree: await onFirstVisit((page) => page.evaluate(stopInPage, true)),
  frontier: await onFirstVisit((page) => page.evaluate(stopInPage, false)),
};
await browser.close();
site.close();

const times = { ...solving, visits, hasty_visits, optimal, counts, stops, cubing: await solveWithCubingJs() };
// The worker of cubing.js would keep the process alive.
process.stdout.write(JSON.stringify(times), () => process.exit());
