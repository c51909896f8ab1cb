// The model of documents in a real browser, with its storage, its history and its tabs. tests/unit has the fine points.
import type { Page } from "@playwright/test";
import { button, expect, movesMade, net, pick, slider, SOLVED_NET, status, test, title, typeMoves } from "./page";

const cell = (page: Page, column: number) =>
  page.getByRole("group", { name: "Piece 1" }).getByRole("button", { name: `row 1, column ${column}` });
const listed = (page: Page, name: string) => page.getByRole("list", { name }).locator("b");

test("a reload keeps the cube, the place in its solution and what can be undone", async ({ page }) => {
  await page.goto("./");
  await typeMoves(page, "R U F");
  await expect(movesMade(page)).toHaveText("R U F");
  await button(page, "Solve").click();
  await slider(page, "Step").fill("1");
  await page.reload();
  await expect(slider(page, "Step")).toHaveAttribute("aria-valuetext", "1 of 3");

  await slider(page, "Speed").fill("-3");
  await button(page, "Play").click();
  await page.reload();
  await expect(slider(page, "Step")).toHaveAttribute("aria-valuetext", /^[123] of 3/);
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  await expect(net(page)).toHaveText(SOLVED_NET);
  await expect(page.getByRole("textbox", { name: "Algorithm" })).toHaveValue("R U F");
});

test("a copied link opens beside the work, and Back returns to that", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.clipboard.writeText = async (text) => sessionStorage.setItem("copied", text);
  });
  await page.goto("./");
  await button(page, "R").click();
  await button(page, "Copy a link to this puzzle").click();
  await expect(page.getByText("Link copied.")).toBeVisible();
  await button(page, "F2").click();
  await page.goto(await page.evaluate(() => sessionStorage.getItem("copied") ?? ""));
  await expect(movesMade(page)).toHaveText("R");
  await expect(button(page, "Undo")).toBeDisabled();
  await page.goBack();
  await expect(movesMade(page)).toHaveText("R F2");
  await page.goForward();
  await expect(movesMade(page)).toHaveText("R");
});

test("two tabs keep their own pieces", async ({ page, context }) => {
  await page.goto("./#tiles");
  await cell(page, 2).click();
  await button(page, "My puzzles").click();
  const other = await context.newPage();
  await other.goto("./#tiles");
  await expect(cell(other, 2)).toHaveAttribute("aria-pressed", "true");
  await cell(other, 4).click();
  await other.reload();
  await expect(cell(other, 4)).toHaveAttribute("aria-pressed", "true");

  await expect(title(page)).toHaveText("My tiles (copy)");
  await page.reload();
  await expect(cell(page, 2)).toHaveAttribute("aria-pressed", "true");
  await expect(cell(page, 4)).toHaveAttribute("aria-pressed", "false");
});

test("puzzles are listed, renamed, removed, brought back and opened", async ({ page }) => {
  await page.goto("./#pack");
  await expect(title(page)).toHaveText("Soma cube");
  await button(page, "Solve").click();
  await expect(status(page)).toContainText("Solved");
  await pick(page, "Built-in", /Bedlam/);
  await expect(title(page)).toContainText("Bedlam");
  await button(page, "My puzzles").click();
  await button(page, "Rename Soma cube").click();
  await page.getByLabel("New name").fill("A gift");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: /^Remove Bedlam/ }).dblclick();
  await expect(listed(page, "Kept")).toHaveText(["A gift"]);
  await expect(status(page)).toContainText("Solved");
  await page.getByRole("button", { name: /^Bring back Bedlam/ }).click();
  await page.getByRole("button", { name: /^Bedlam/ }).click();
  await expect(title(page)).toContainText("Bedlam");
  await page.goBack();
  await expect(title(page)).toHaveText("A gift");
});

test("full storage is a message, and the work is saved once there is room", async ({ page, context }) => {
  await page.goto("./");
  await expect(status(page)).toHaveText("Solved");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await typeMoves(page, "R U F D L B");
  await expect(page.getByRole("alert")).toContainText("no room");
  page.on("dialog", (dialog) => void dialog.accept());
  await page.reload();
  await expect(movesMade(page)).toHaveText("R U F D L B");

  await page.evaluate(() => localStorage.removeItem(`filler ${2 ** 22}`));
  await button(page, "R").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  const nextVisit = await context.newPage();
  await nextVisit.goto("./");
  await expect(movesMade(nextVisit)).toHaveText("R U F D L B R");
});

test("a damaged link is refused, and its message goes with the next move", async ({ page }) => {
  await page.goto("./");
  await button(page, "R").click();
  await page.goto("./#rubik/NU2xCkIxDPyXmzsobl0KIk5");
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  await button(page, "U").click();
  await expect(movesMade(page)).toHaveText("R U");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
