import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "site", "my-course"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, stopwatch: "readonly" } } },
  { files: ["web/builder/*.js"], languageOptions: { globals: globals.node } },
];
