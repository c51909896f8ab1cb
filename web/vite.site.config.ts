// The page as static files, with its engine in the browser. docs/site.md describes it.
import { defaultClientConditions, defineConfig, mergeConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import page from "./vite.config.ts";

/** What the server sends as a header, and what the workers need beyond that. */
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "connect-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const head: Plugin = {
  name: "head",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
    { tag: "link", attrs: { rel: "apple-touch-icon", href: "icon-192.png" }, injectTo: "head" },
  ],
};

const offline = VitePWA({
  // src/engine/browser/offline.ts registers it.
  injectRegister: false,
  manifest: {
    name: "Cubewright",
    short_name: "Cubewright",
    description: "Solves packing puzzles, foam tile cubes and Rubik's cubes",
    theme_color: "#5b5bd6",
    icons: [
      { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
      { src: "icon-192.png", sizes: "192x192", type: "image/png" },
      { src: "icon-512.png", sizes: "512x512", type: "image/png", purpose: "any maskable" },
    ],
  },
  includeManifestIcons: false,
  workbox: {
    globPatterns: ["**/*.{css,html,js,png,svg,txt,wasm,woff2}"],
    maximumFileSizeToCacheInBytes: 32 << 20,
    ignoreURLParametersMatching: [/./],
    navigateFallback: null,
    // The first visit's tab works offline too. A new version waits until every tab of the old one has closed.
    clientsClaim: true,
    skipWaiting: false,
    inlineWorkboxRuntime: true,
  },
});

export default mergeConfig(
  page,
  defineConfig({
    resolve: { conditions: ["site", ...defaultClientConditions] },
    plugins: [head, offline],
    build: {
      outDir: "site",
      rolldownOptions: {
        // The tests and the benchmark import the page's own engine as engine.js.
        input: { index: "index.html", engine: "src/engine/index.ts" },
        preserveEntrySignatures: "exports-only",
        output: { entryFileNames: ({ name }) => (name === "engine" ? "engine.js" : "assets/[name]-[hash].js") },
      },
    },
  }),
);
