import { parentPort } from "node:worker_threads";

const POLL_MS = 2;

(process.platform === "win32" ? import("./win32/listen.ts") : import("./x11/listen.ts")).then(({ listen }) => {
  const listener = listen((heard) => parentPort?.postMessage({ ...heard, time: Date.now() }));
  const polling = setInterval(listener.poll, POLL_MS);
  parentPort?.once("message", () => {
    clearInterval(polling);
    listener.close();
    parentPort?.close();
  });
  parentPort?.postMessage("listening");
});
