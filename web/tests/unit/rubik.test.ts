import * as v from "valibot";
import { beforeEach, expect, test } from "vitest";
import { notices } from "../../src/core/notices";
import { solved, Turn, turned } from "../../src/rubik/cube";
import { faultyStickers, verdict } from "../../src/rubik/faults";
import { newCube } from "../../src/rubik/saved";
import {
  bounds,
  needsTable,
  optimalSearch,
  seekShortest,
  seekWithTable,
  showShortest,
  solve,
} from "../../src/rubik/solving";
import {
  chooseSize,
  correct,
  detour,
  documents,
  makeTurns,
  makeTypedTurns,
  paint,
  player,
  reset,
  returnToSolution,
  solution,
  stickers,
  store,
} from "../../src/rubik/state";
import { namesOf } from "../../src/rubik/turns";
import { type Job, lastJob, settle } from "./engine";

const AMOUNTS: Record<string, number> = { "": 1, "2": 2, "'": -1 };
const moves = (text: string) =>
  text.split(" ").map((name) => v.parse(Turn, { name, face: name[0], layers: [1, 1], turns: AMOUNTS[name.slice(1)] }));
const shown = () => namesOf(solution.value?.moves ?? []);

const SCRAMBLE = "R U F";
const LONG = "F F2 U2 U R'";
const SHORT = "F' U' R'";

function sendSolution(job: Job, text: string, more: object = {}): void {
  job.send({ event: "solution", moves: moves(text), optimal: false, ...more });
}

async function solveWith(method: "fast" | "optimal" | "beginner", text: string, more?: object): Promise<Job> {
  store.adjust({ method });
  void solve();
  const job = lastJob("rubik/solve");
  sendSolution(job, text, more);
  await job.answer({ status: "finished" });
  return job;
}

async function startOptimalSearch(): Promise<Job> {
  await solveWith("optimal", LONG);
  return lastJob("rubik/solve");
}

beforeEach(() => {
  optimalSearch.cancel();
  documents.create(newCube(3));
  makeTurns(moves(SCRAMBLE));
});

test("the scramble goes with the request, unless the cube was painted", async () => {
  expect((await solveWith("fast", SHORT)).request["scramble"]).toBe(SCRAMBLE);
  paint(0, "D");
  expect((await solveWith("fast", SHORT)).request["scramble"]).toBeUndefined();
});

test("a move, a step and a change of method leave an optimal search running", async () => {
  const search = await startOptimalSearch();
  player.seek(2);
  makeTurns(moves("D"));
  store.adjust({ method: "beginner" });
  expect(search.state).toBe("running");

  sendSolution(search, SHORT, { optimal: true });
  await search.answer({ status: "finished" });
  // The user may be following the first solution with a real cube.
  expect(shown()).toBe(LONG);
  showShortest();
  expect(solution.value).toEqual({ moves: moves(SHORT), optimal: true });
});

test("Stop keeps the best solution and the bound, and Resume goes on from both", async () => {
  const search = await startOptimalSearch();
  optimalSearch.stop();
  sendSolution(search, `D D' ${LONG}`);
  await search.answer({ status: "stopped", at_least: 2 });
  expect(shown()).toBe(LONG);
  void seekShortest();
  expect(lastJob("rubik/solve").request).toMatchObject({ method: "optimal", at_least: 2, best: LONG });
});

test("a proved answer stays proved when the cube is solved again", async () => {
  const search = await startOptimalSearch();
  sendSolution(search, SHORT, { optimal: true });
  await search.answer({ status: "finished" });
  expect((await solveWith("optimal", SHORT)).request["best"]).toBe(SHORT);
  expect(solution.value?.optimal).toBe(true);
  expect(optimalSearch.isRunning.value).toBe(false);
});

test.each([
  { change: "Reset", leave: reset, goBack: () => store.undo() },
  { change: "another size", leave: () => chooseSize(4), goBack: (id: string) => documents.open(id) },
])("$change pauses an optimal search, says so, and keeps its bound", async ({ leave, goBack }) => {
  const search = await startOptimalSearch();
  const id = documents.id.value ?? "";
  leave();
  expect(search.state).toBe("stopping");
  expect(notices.value[0]?.text).toContain("paused");
  await search.answer({ status: "stopped", at_least: 3 });
  expect(bounds.value).toBeNull();
  goBack(id);
  expect(bounds.value?.atLeast).toBe(3);
});

test("a table is built only when the user chooses it, and a larger one keeps the bound", async () => {
  const first = await startOptimalSearch();
  expect(first.request["build_table"]).toBeUndefined();
  await first.answer({ status: "finished", needs_table: { folder: null, tables: [] } });
  expect(needsTable.value).toBe(true);

  await seekingWith("small");
  const second = lastJob("rubik/solve");
  await seekingWith("large");
  await second.answer({ status: "stopped", at_least: 3 });
  expect(lastJob("rubik/solve").request).toMatchObject({ build_table: "large", at_least: 3 });
});

function seekingWith(table: string): Promise<void> {
  void seekWithTable(table);
  return settle();
}

test("turns follow a lesson, leave it and come back, and never wipe it", async () => {
  const steps = [{ stage: "Cross", hold: "", explanation: "", length: 3, rotations: 0, stickers: [] }];
  await solveWith("beginner", SHORT, { steps });
  makeTurns(moves("F' D L L'"));
  expect(store.now).toMatchObject({ position: 1, detour: moves("D"), solution: { steps } });
  expect(stickers.value).toBe(turned(solved(3), moves("R U D"), 3));
  returnToSolution();
  expect(detour.value).toEqual([]);
  expect(stickers.value).toBe(turned(solved(3), moves("R U"), 3));
});

test("a verdict is only ever about the cube that is shown", async () => {
  const stopFollowing = verdict.follow();
  paint(0, "D");
  await settle();
  await lastJob("rubik/check").answer({ solvable: false, faults: [{ stickers: [0] }] });
  expect([...faultyStickers.value]).toEqual([0]);

  makeTurns(moves("U"));
  expect(verdict.answer.value).toBeUndefined();
  await settle();
  expect(lastJob("rubik/check").request["state"]).toBe(stickers.value);
  await lastJob("rubik/check").fail("the server is gone");
  expect(verdict.answer.value).toBeUndefined();
  stopFollowing();
});

test("Correct keeps the turns", () => {
  const sound = stickers.value;
  paint(0, "D");
  makeTurns(moves("U L"));
  correct(turned(sound, moves("U L"), 3));
  expect(store.now).toMatchObject({ start: sound, turns: moves("U L") });
});

test("typed moves bring their notes, and too many are refused before they are listed", async () => {
  const typing = makeTypedTurns();
  await lastJob("rubik/rewrite").answer({ length: 1 });
  await lastJob("rubik/moves").answer({ moves: moves("D"), notes: ["read d as D"] });
  expect(await typing).toEqual(["read d as D"]);

  const refusal = makeTypedTurns().catch(String);
  await lastJob("rubik/rewrite").answer({ length: 2_000_000 });
  expect(await refusal).toContain("2,000,000 moves");
});
