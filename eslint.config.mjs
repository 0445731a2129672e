import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools", "dist", "**/target"] },
  js.configs.recommended,
  {
    files: ["static/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, wasm_bindgen: "readonly" } },
  },
  // These run in Node, and send functions to run in the page.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
