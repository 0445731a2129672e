/** Defined by the script that wasm-bindgen generates, in the page and in the worker. */
declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer }): Promise<unknown>;
  initSync(options: { module: Uint8Array }): unknown;
};
