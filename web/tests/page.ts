// What the tests share. Every test also checks that the page logs no error and asks no other host for anything.
import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const test = base.extend<{ draws: boolean }>({
  /** WebGL is slow where it is drawn in software, so only the tests that look at the 3D view have it. */
  draws: [false, { option: true }],

  context: async ({ context, baseURL, draws }, run) => {
    const faults: string[] = [];
    if (!draws) await context.addInitScript(() => Reflect.deleteProperty(window, "WebGL2RenderingContext"));
    context.on("weberror", (failure) => faults.push(failure.error().message));
    context.on("console", (message) => {
      // A refused request is logged too, and some tests make one on purpose.
      const isRefusal = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isRefusal) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(baseURL ?? "").origin) faults.push(`a request to ${request.url()}`);
    });
    await run(context);
    expect(faults).toEqual([]);
  },
});

export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
export const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
export const status = (page: Page) => page.getByRole("status", { name: "State of the puzzle" });
export const title = (page: Page) => page.getByRole("heading", { level: 1 });
export const figures = (page: Page) => page.locator(".figures dd");
export const movesMade = (page: Page) => page.getByLabel("Moves made");
export const caption = (page: Page) => page.locator(".caption");
export const slider = (page: Page, name: string) => page.getByRole("slider", { name, exact: true });
export const picture = (page: Page) => page.locator("canvas").screenshot();

/** The cube's net, whose text is the letter of each sticker's colour. */
export const net = (page: Page) => page.locator(".net");
export const SOLVED_NET = ["W", "R", "G", "Y", "O", "B"].map((colour) => colour.repeat(9)).join("");

export async function pick(page: Page, menu: string, item: string | RegExp): Promise<void> {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item, exact: true }).first().click();
}

export async function setNumber(page: Page, name: string, value: number): Promise<void> {
  const field = page.getByRole("spinbutton", { name, exact: true });
  await field.fill(`${value}`);
  await field.blur();
}

export async function typeMoves(page: Page, moves: string): Promise<void> {
  await page.getByRole("textbox", { name: "Algorithm" }).fill(moves);
  await page.getByRole("textbox", { name: "Algorithm" }).press("Enter");
}

export async function downloaded(page: Page, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path());
}

export async function openFile(page: Page, name: string, contents: Buffer | string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open").click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
}

export { expect };
