import js from "@eslint/js";
import globals from "globals";

const serviceWorker = "static/js/service-worker.js";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "module" },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  { files: ["static/**/*.js"], ignores: [serviceWorker], languageOptions: { globals: globals.browser } },
  { files: [serviceWorker], languageOptions: { globals: globals.serviceworker } },
  { files: ["scripts/**/*.js"], languageOptions: { globals: globals.browser } },
  // The unit tests run in Node, with fakes of the browser's globals.
  { files: ["tests/js/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
