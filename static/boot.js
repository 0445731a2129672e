// Starts the app from the blocks packed into this page, and gives it the two things that only the
// page can: a worker, and a copy of the page itself. Their Rust side is src/web/browser/host.rs.
"use strict";

/**
 * The worker's first message is its module. Starting it replaces this handler.
 * @param {MessageEvent<ArrayBuffer>} event
 */
function startModule(event) {
  wasm_bindgen.initSync({ module: event.data });
}

/** @param {string} id */
function unpack(id) {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

async function boot() {
  // Taken before anything is drawn, so the offline copy can never hold a case.
  const pristine = `<!doctype html>\n${document.documentElement.outerHTML}`;
  const [app, workerModule, workerScript] = await Promise.all(
    ["app-wasm", "worker-wasm", "worker-script"].map(unpack),
  );
  const source = new Blob([workerScript, `\nonmessage = ${startModule};`], { type: "text/javascript" });
  const workerUrl = URL.createObjectURL(source);

  const csrlensHost = {
    offlineCopy: () => pristine,
    startWorker() {
      const worker = new Worker(workerUrl);
      worker.postMessage(workerModule);
      return worker;
    },
  };
  Object.assign(globalThis, { csrlensHost });
  await wasm_bindgen({ module_or_path: app });
}

boot().catch((error) => {
  document.body.textContent = `csrlens could not start. It needs a current browser with WebAssembly. (${error})`;
});
