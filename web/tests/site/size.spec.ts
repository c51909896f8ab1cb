import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";

const MOST_BYTES = 1_500_000;

test("all that the first solve fetches is at most 1.5 MB in gzip", async ({ page, context, request }) => {
  const fetched = new Set<string>();
  context.on("request", (asked) => fetched.add(asked.url()));
  await page.goto("./#tiles");
  await page.getByRole("button", { name: "Solve", exact: true }).click();
  await expect(page.getByRole("slider", { name: "Step", exact: true })).toBeVisible();

  const files = [...fetched].filter((address) => address.startsWith("http"));
  expect(files.join()).toMatch(/solving.*\.wasm/);
  let bytes = 0;
  for (const address of files) bytes += gzipSync(await (await request.get(address)).body()).length;
  console.log(`The first solve fetches ${bytes} bytes.`);
  expect(bytes).toBeLessThanOrEqual(MOST_BYTES);
});
