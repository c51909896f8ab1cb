import { defineConfig } from "vite";

const server = "http://127.0.0.1:7337";

export default defineConfig({
  // Relative addresses work under any path.
  base: "./",
  build: {
    // The page is served from the user's own machine, so one bundle is quicker than several.
    chunkSizeWarningLimit: 1000,
    // The content security policy allows fonts from files only.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
    reportCompressedSize: false,
  },
  // `npm run dev` hands the API to a running `cubewright serve`, which accepts only its own origin.
  server: {
    proxy: {
      "/api": {
        target: server,
        changeOrigin: true,
        configure: (proxy) =>
          proxy.on("proxyReq", (outgoing, incoming) => {
            if (incoming.headers.origin === `http://${incoming.headers.host}`) outgoing.setHeader("origin", server);
          }),
      },
    },
  },
});
