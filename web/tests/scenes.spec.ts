// The 3D view. These are the only tests that draw it.
import type { Page } from "@playwright/test";
import { button, choose, expect, movesMade, net, picture, slider, status, test } from "./page";

test.use({ draws: true, contextOptions: { reducedMotion: "reduce" } });

/** The middle of the view is the front face's top right sticker. */
async function dragDown(page: Page): Promise<void> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator("canvas").boundingBox()) ?? {};
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2 + Math.min(width, height) / 4, { steps: 2 });
  await page.mouse.up();
}

test("a drag turns a layer, and during a lesson only looks around", async ({ page }) => {
  await page.goto("./");
  await expect(status(page)).toHaveText("Solved");
  await picture(page);
  await dragDown(page);
  await expect(movesMade(page)).toHaveText("R'");

  await choose(page, "Beginner");
  await button(page, "Solve").click();
  await expect(page.getByRole("list", { name: "Steps" })).toBeVisible();
  const stickers = (await net(page).textContent()) ?? "";
  const before = await picture(page);
  await dragDown(page);
  expect(await picture(page)).not.toEqual(before);
  await expect(net(page)).toHaveText(stickers);
  await expect(page.getByRole("list", { name: "Steps" })).toBeVisible();
});

test("a packing is exploded, peeled and built", async ({ page }) => {
  await page.goto("./#pack");
  await expect(status(page)).toHaveText("7 pieces in 3×3×3");
  await button(page, "Solve").click();
  await expect(slider(page, "Step")).toHaveValue("7");
  const whole = await picture(page);
  for (const [name, changed, usual] of [
    ["Explode", "0.6", "0"],
    ["Layers", "1", "3"],
    ["Step", "2", "7"],
  ] as const) {
    await slider(page, name).fill(changed);
    expect(await picture(page)).not.toEqual(whole);
    await slider(page, name).fill(usual);
  }
});

test("tiles fold from their net", async ({ page }) => {
  await page.goto("./#tiles");
  await expect(status(page)).toHaveText("6 pieces");
  await button(page, "Solve").click();
  await slider(page, "Step").fill("5");
  const closed = await picture(page);
  await slider(page, "Step").fill("0");
  expect(await picture(page)).not.toEqual(closed);
});
