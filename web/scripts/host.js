// A host for static files as plain as any: under a sub-path, and with no special headers.
// The tests and the benchmark use it. Run as a script, it serves web/site and prints the address.
import { once } from "node:events";
import { createServer } from "node:http";
import { resolve } from "node:path";
import sirv from "sirv";

export const SITE = resolve(import.meta.dirname, "../site");
const PATH = "/puzzles/cubewright";

/**
 * @param {string} folder
 * @returns {Promise<{ address: string, close: () => void }>}
 */
export async function host(folder) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (request.url?.startsWith(`${PATH}/`)) {
      request.url = request.url.slice(PATH.length);
      files(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const listening = server.address();
  if (typeof listening !== "object" || !listening) throw new Error("the host has no port");
  return {
    address: `http://127.0.0.1:${listening.port}${PATH}/`,
    close: () => server.close().closeAllConnections(),
  };
}

if (process.argv[1] === import.meta.filename) console.log((await host(SITE)).address);
