import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  {
    files: ["export/viewer/web/**"],
    languageOptions: { globals: globals.browser },
    // Users' text must stay text.
    rules: { "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }] },
  },
  { ignores: ["export/viewer/web/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/browser/**", "bench/**"], languageOptions: { globals: globals.browser } },
];
