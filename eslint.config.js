import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  // Tests run in node, and hand functions to a page.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    // These scripts are joined into one and share their names, which tsc checks.
    files: ["web/**"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
