// What the page of release 07f0f53 stored opens whole. Each fixture has the link that the page copied after some work,
// and the storage that it left. The fixtures are never edited; the checks follow the page as it changes.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button, expect, figures, net, slider, SOLVED_NET, status, test, title } from "./page";

interface Fixture {
  link: string;
  /** The page wrote the same to local storage, for the next visit, and to session storage, for a reload. */
  storage: Record<string, string>;
}

type Check = (page: Page) => Promise<void>;

interface Scene {
  /** What both the link and the storage hold. */
  shown: Check;
  /** What only the storage holds: undo steps, further solutions and unfinished searches. */
  kept?: Check;
}

const field = (page: Page, name: string) => page.getByRole("spinbutton", { name, exact: true });
const expectSlider = (page: Page, name: string, text: string) =>
  expect(slider(page, name)).toHaveAttribute("aria-valuetext", text);

const SCENES: Record<string, Scene> = {
  lesson: {
    async shown(page) {
      await expect(net(page)).toHaveText("RRYYYRYYRGGGOGGYGGBBWRRGRRRWWGWWWWWWBOOBBBBBBOYYYOOOOO");
      await expect(page.getByRole("radio", { name: "Beginner" })).toBeChecked();
      await expect(page.getByRole("list", { name: "Steps" })).toContainText("The white-red-green corner is on top");
      await expectSlider(page, "Step", "5 of 48");
      await slider(page, "Step").press("End");
      await expect(status(page)).toHaveText("Solved");
    },
    async kept(page) {
      await button(page, "Undo").click();
      await expect(page.getByLabel("Moves made")).toHaveText("R U F");
      await button(page, "Undo").click();
      await expect(net(page)).toHaveText(SOLVED_NET);
    },
  },
  "painted-cube": {
    async shown(page) {
      await expect(page.getByRole("radio", { name: "Paint a real cube" })).toBeChecked();
      await expect(net(page)).toHaveText("WWRYGYOB");
      await expect(page.getByRole("button", { name: /at fault/ })).toHaveCount(2);
    },
  },
  "large-cube": {
    async shown(page) {
      await expect(title(page)).toHaveText("5×5×5 cube");
      await expect(page.getByLabel("Moves made")).toHaveText("3Rw 2U' M x");
      await expect(net(page)).toContainText("GGGYYOOGOOGGGYYGGGYYGGGYYRRRGRRRRGRRRRYRRRRYRRRRYR");
    },
    async kept(page) {
      await button(page, "Redo").click();
      await expect(page.getByLabel("Moves made")).toHaveText("3Rw 2U' M x F2");
    },
  },
  burr: {
    async shown(page) {
      await expect(status(page)).toHaveText("Solved: 3 pieces in 4×4×4");
      await expect(page.getByRole("switch", { name: "Only solutions that slide apart" })).toBeChecked();
      await expect(figures(page)).toHaveText(["1", "24", "1", "7"]);
      await expect(page.getByText("Level 7.3")).toBeVisible();
      await expect(page.getByLabel("Layer 1: A A A empty; A B A empty; A empty A A; A B empty A")).toBeAttached();
      await expectSlider(page, "Step", "9 of 11");
      await expectSlider(page, "Explode", "40%");
      await expectSlider(page, "Layers", "3 of 4");
    },
  },
  listing: {
    async shown(page) {
      await expect(title(page)).toHaveText("A strip of dominoes");
      await expect(page.getByLabel("Layer 1: 1 2 2 4 4 6 7 7 9 9; 1 3 3 5 5 6 8 8 10 10")).toBeAttached();
    },
    async kept(page) {
      await expect(page.getByText("Solution 3 of 50")).toBeVisible();
      await button(page, "Find more").click();
      // A 2 x 10 strip has 89 tilings, of which 13 are their own mirror image.
      await expect(page.getByText(/^Solution \d+ of 51$/)).toBeVisible();
      await expect(page.getByText("There are no others.")).toBeVisible();
    },
  },
  "unfinished-count": {
    async shown(page) {
      await expect(status(page)).toHaveText("12 pieces in 10×6×1");
    },
    async kept(page) {
      await expect(figures(page)).toHaveText(["61", "244"]);
      await button(page, "Resume").click();
      await expect(figures(page)).toHaveText(["2,339", "9,356"]);
    },
  },
  "huge-count": {
    async shown(page) {
      await expect(figures(page)).toHaveText(["14,025,276,099,356,126,574,624", "112,202,208,776,036,178,000,000"]);
    },
  },
  "coloured-drawing": {
    async shown(page) {
      await expect(status(page)).toHaveText("Drawing piece blue");
      await expect(field(page, "Copies")).toHaveValue("2");
      await page.getByRole("radio", { name: "Solve it" }).check();
      await button(page, "Count").click();
      // Without its colour rules the puzzle has more solutions.
      await expect(figures(page)).toHaveText(["2", "2"]);
    },
  },
  "tile-bar": {
    async shown(page) {
      await expect(status(page)).toHaveText("Solved with 10 pieces");
      await expect(button(page, "Shape: Bar, 2×1×1")).toBeVisible();
      await expect(figures(page)).toHaveText(["16", "256"]);
      await expectSlider(page, "Step", "4 of 10");
    },
    async kept(page) {
      await expect(page.getByText("Solution 2 of 3")).toBeVisible();
    },
  },
  "miscopied-tile": {
    async shown(page) {
      const cell = page.getByRole("group", { name: "Piece 2" }).getByRole("button", { name: "row 1, column 3" });
      await expect(page.getByRole("switch", { name: "Pieces may be flipped" })).not.toBeChecked();
      await expect(page.getByRole("alert")).toContainText("97");
      await expect(cell).toHaveAccessibleName(/perhaps mistyped/);
    },
    async kept(page) {
      await button(page, "Undo").click();
      await expect(page.getByRole("switch", { name: "Pieces may be flipped" })).toBeChecked();
    },
  },
};

function fixture(name: string): Fixture {
  return JSON.parse(readFileSync(new URL(`fixtures/07f0f53/${name}.json`, import.meta.url), "utf8"));
}

async function openStored(page: Page, name: string, where: "localStorage" | "sessionStorage"): Promise<void> {
  await page.addInitScript(
    ({ storage, into }) => {
      for (const [key, text] of Object.entries(storage)) window[into].setItem(key, text);
    },
    { storage: fixture(name).storage, into: where },
  );
  await page.goto("./");
}

for (const [name, { shown, kept }] of Object.entries(SCENES)) {
  test(`the released link opens whole: ${name}`, async ({ page }) => {
    await page.goto(`./${fixture(name).link}`);
    await shown(page);
  });

  test(`the released storage opens whole: ${name}`, async ({ page }) => {
    await openStored(page, name, "localStorage");
    await shown(page);
    await kept?.(page);
  });
}

test("the released preferences hold, in a tab that is reloaded", async ({ page }) => {
  await openStored(page, "preferences", "sessionStorage");
  await expect(title(page)).toHaveText("Funny cube");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(button(page, "Labels on the pieces")).toHaveAttribute("aria-pressed", "false");
  await expect(field(page, "Kerf, mm")).toHaveValue("0.3");
  await page.goto("./#pack");
  await expect(field(page, "Cell, mm")).toHaveValue("15");
  await page.goto("./#rubik");
  await expectSlider(page, "Speed", "4×");
});

const earliest = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const EARLIEST = { rubik: "Mixed up", pack: "Solved: 7 pieces in 3×3×3", tiles: "Solved with 6 pieces" };

test("the earliest links of format 1 open", async ({ page }) => {
  const links = earliest("links-1.txt").split("\n");
  for (const [family, expected] of Object.entries(EARLIEST)) {
    await page.goto(`./${links.find((link) => link.startsWith(`#${family}/`))}`);
    await expect(status(page)).toHaveText(expected);
  }
});

test("the earliest saved state of format 1 opens", async ({ page }) => {
  await page.addInitScript(
    (saved: Record<string, object>) => {
      for (const [key, value] of Object.entries(saved)) localStorage.setItem(key, JSON.stringify(value));
    },
    JSON.parse(earliest("saved-1.json")),
  );
  for (const [family, expected] of Object.entries(EARLIEST)) {
    await page.goto(`./#${family}`);
    await expect(status(page)).toHaveText(expected);
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
});
