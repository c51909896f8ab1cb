// What the tests of the site's engine share. They call it from an empty page, which has no 3D view to draw.
import type { APIRequestContext, Page } from "@playwright/test";
import type * as Engine from "../../src/engine";
import { parseAnswer, stringifyJson } from "../../src/engine/json";

declare global {
  var engine: typeof Engine;
}

export const EMPTY_PAGE = "licenses.txt";
export const IMPORT_ENGINE = `import("./engine.js").then((module) => { globalThis.engine = module; })`;
/** A cube that is 18 moves from solved, or nearly. */
export const SCRAMBLE = "F2 D2 L2 D2 U B2 R2 D R2 L D B2 R' F' U B F' D R' D2";
/** Its count would take years. */
export const ENDLESS = { built_in: "t54" };

export async function openEngine(page: Page, site = "./"): Promise<void> {
  await page.goto(site + EMPTY_PAGE);
  await page.evaluate(IMPORT_ENGINE);
}

export async function pretendCores(page: Page, cores: number): Promise<void> {
  await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
}

export async function openPacking(page: Page, request: Engine.RequestOf<"pack/open">) {
  return (await page.evaluate((asked) => engine.ask("pack/open", asked), request)).puzzle;
}

/** The items and the end of a stream. */
export function streamOnSite<R extends Engine.StreamRoute>(page: Page, route: R, request: Engine.RequestOf<R>) {
  const run = async ([path, json]: string[]): Promise<string> => {
    const items: unknown[] = [];
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion
    const [anyRoute, anyRequest] = [path, engine.parseJson(json ?? "")] as [never, never];
    const end = await engine.stream(anyRoute, anyRequest, { onItem: (item) => items.push(item) }).ended;
    return engine.stringifyJson({ items, end });
  };
  return page.evaluate(run, [route, stringifyJson(request)]).then(parseAnswer<Streamed<R>>);
}

/** The same from the native program. */
export async function streamOnServer<R extends Engine.StreamRoute>(
  client: APIRequestContext,
  route: R,
  request: Engine.RequestOf<R>,
): Promise<Streamed<R>> {
  const headers = { "content-type": "application/json" };
  const address = `${process.env["CUBEWRIGHT_ADDRESS"]}api/${route}`;
  const response = await client.post(address, { headers, data: stringifyJson(request), timeout: 0 });
  const lines = (await response.text()).trimEnd().split("\n");
  const end = parseAnswer<Engine.EndOf<R>>(lines.pop() ?? "");
  const isItem = (line: string) => !["start", "progress", "note"].includes(parseAnswer<{ event: string }>(line).event);
  return { items: lines.filter(isItem).map(parseAnswer<Engine.ItemOf<R>>), end };
}

interface Streamed<R extends Engine.StreamRoute> {
  items: Engine.ItemOf<R>[];
  end: Engine.EndOf<R>;
}

/** Stops a search for a shorter solution that would take an hour, once it has one. It runs in the browser. */
export async function stopImproving(scramble: string) {
  const lengths: number[] = [];
  const running = engine.stream(
    "rubik/solve",
    { scramble, improve_for: 3600 },
    {
      onProgress: ({ seconds }) => { if (seconds > 1) running.stop(); },
      onItem: (item) => item.event === "solution" && lengths.push(item.length),
    },
  );
  return { status: (await running.ended).status, solutions: lengths.length };
}
