import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["examples/typescript/", "dist/", "runs/", ".cache/", "**/.venv/", "web/assets/bundle.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build nodes instead, so that a model's words stay text.",
        })),
      ],
    },
  },
];
