// The browsers of the tests and the benchmark. They are the system's own, so nothing is downloaded.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * @param {string} setting The environment variable that may name it.
 * @param {string[]} names
 */
function find(setting, names) {
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  const onPath = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[setting] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error(`This needs ${names[0]}: install it, or set ${setting} to its path.`);
  return found;
}

export function chromiumOptions() {
  return {
    executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: [
      "--disable-gpu",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  };
}

export function firefoxPath() {
  return find("FIREFOX", ["firefox", "firefox-esr"]);
}
