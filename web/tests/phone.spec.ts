import { button, expect, status, test } from "./page";

const WIDTH = 340;

test.use({ viewport: { width: WIDTH, height: 700 }, hasTouch: true });

test("every view fits, and after Solve the player and the answer are in view", async ({ page }) => {
  for (const [family, shown] of Object.entries({ tiles: "6 pieces", pack: "7 pieces", rubik: "Solved" })) {
    await page.goto(`./#${family}`);
    await expect(status(page)).toContainText(shown);
    if (family === "rubik") await button(page, "R").tap();
    await button(page, "Solve").tap();
    await expect(page.getByRole("group", { name: "Player" })).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("heading", { name: /^Solution/ })).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(WIDTH);
  }
});

test("a tap changes a cell once", async ({ page }) => {
  await page.goto("./#tiles");
  const cell = page.getByRole("group", { name: "Piece 1" }).getByRole("button", { name: "row 1, column 2" });
  await expect(cell).toHaveAttribute("aria-pressed", "false");
  await cell.tap();
  await expect(cell).toHaveAttribute("aria-pressed", "true");
});

test("the keyboard alone solves a cube", async ({ page }) => {
  const tabTo = async (name: string, key: string) => {
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press(key);
      if (await button(page, name).evaluate((element) => element === document.activeElement)) return;
    }
    throw new Error(`The keyboard does not reach ${name}.`);
  };
  await page.goto("./");
  await expect(status(page)).toHaveText("Solved");
  await tabTo("Solve", "Tab");
  await page.keyboard.type("ruf");
  await expect(status(page)).toHaveText("Mixed up");
  await page.keyboard.press("Enter");
  await expect(button(page, "Play")).toBeVisible();
  await tabTo("Play", "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(status(page)).toHaveText("Solved");
});
