// The site's engine answers as the native program does, though its vector code and its word size differ.
import { expect, test } from "@playwright/test";
import { openEngine, openPacking, SCRAMBLE, streamOnServer, streamOnSite } from "./engine";

test.beforeEach(({ page }) => openEngine(page));

for (const name of ["soma", "pentominoes-ring", "n25", "optional-cells", "soma-ranges", "y200"]) {
  test(`${name} is listed in the native order`, async ({ page, request }) => {
    const asked = { puzzle: await openPacking(page, { built_in: name }), limit: name === "y200" ? 1 : 40 };
    const solutions = ({ items }: { items: { event: string }[] }) => items.filter((item) => item.event === "solution");
    const listed = solutions(await streamOnSite(page, "pack/solve", asked));
    expect(listed.length).toBeGreaterThan(0);
    expect(listed).toEqual(solutions(await streamOnServer(request, "pack/solve", asked)));
  });
}

test("a count beyond 2^53 is exact", async ({ page }) => {
  const puzzle = await openPacking(page, { box: "12x12", pieces: "72*I2" });
  const { end } = await streamOnSite(page, "pack/count", { puzzle });
  // Kasteleyn's formula gives the domino tilings of a rectangle.
  expect(end).toMatchObject({ status: "finished", total: 53_060_477_521_960_000n });
});

test("seeds and cubes give the native scrambles and solutions", async ({ page, request }) => {
  const seeded = { count: 3, seed: 7 };
  expect(await streamOnSite(page, "rubik/scrambles", seeded)).toEqual(
    await streamOnServer(request, "rubik/scrambles", seeded),
  );
  const cube = { scramble: `${SCRAMBLE} ${SCRAMBLE}` };
  expect(await streamOnSite(page, "rubik/solve", cube)).toEqual(await streamOnServer(request, "rubik/solve", cube));
});

test("scrambles without a seed differ", async ({ page }) => {
  const first = await streamOnSite(page, "rubik/scrambles", { random_moves: 25 });
  const second = await streamOnSite(page, "rubik/scrambles", { random_moves: 25 });
  expect(first.items).not.toEqual(second.items);
});

test("built-in puzzles open as in the program, and only a file fetches the module for files", async ({
  page,
  request,
}) => {
  const fetched: string[] = [];
  page.on("request", (asked) => fetched.push(asked.url()));
  for (const [route, name] of [
    ["pack/open", "soma-ranges"],
    ["tiles/open", "funny-cube"],
  ] as const) {
    const native = await request.post(`${process.env["CUBEWRIGHT_ADDRESS"]}api/${route}`, { data: { built_in: name } });
    const opened = await page.evaluate((asked) => engine.ask(asked.route, { built_in: asked.name }), { route, name });
    expect(opened).toEqual(await native.json());
  }
  expect(fetched.join()).not.toContain("files-");

  const text = 'name = "Würfel"\nbox = [1, 1]\n[[piece]]\nshape = "#"\n';
  const file = { name: "old.toml", base64: Buffer.from(text, "latin1").toString("base64") };
  expect(await openPacking(page, { file })).toMatchObject({ name: "Würfel" });
  expect(fetched.join()).toContain("files-");
});

test("a refusal keeps its kind and its remedy", async ({ page }) => {
  const refusal = await page.evaluate(() =>
    engine.ask("pack/open", { built_in: "nothing like it" }).catch((error: unknown) => {
      return error instanceof engine.JobError && [error.kind, error.remedy];
    }),
  );
  expect(refusal).toEqual(["bad-input", "list-puzzles"]);
});

test("pictures and models come from a module that is fetched only for them", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  const puzzle = await openPacking(page, { built_in: "soma" });
  expect(fetched.join()).not.toContain("drawing");

  const files = await page.evaluate(async (soma) => {
    const { state } = await engine.ask("rubik/moves", { moves: "R U" });
    const made = await Promise.all([
      engine.askFile("rubik/instructions", { state, format: "pdf" }),
      engine.askFile("rubik/picture", { state, format: "png" }),
      engine.askFile("rubik/picture", { state, format: "svg" }),
      engine.askFile("pack/export", { puzzle: soma }),
    ]);
    return Promise.all(made.map(async (file) => `${file.type} ${await file.text()}`));
  }, puzzle);
  expect(files).toEqual([
    expect.stringMatching(/^application\/pdf %PDF-.*FontFile2.*%%EOF\s*$/s),
    expect.stringMatching(/^image\/png .PNG.*IEND/s),
    expect.stringMatching(/^image\/svg\+xml .*<\/svg>\s*$/s),
    expect.stringMatching(/^application\/zip PK.*\.stl/s),
  ]);
  expect(fetched.join()).toContain("drawing");
});
