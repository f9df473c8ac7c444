import js from "@eslint/js";
import globals from "globals";

const markup = "Text from the server must stay text: use append or textContent.";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-shadow": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", varsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["server/**", "examples/horde/page/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: markup,
        })),
      ],
    },
  },
  { files: ["{tests,examples,scripts,client}/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/js/{page,horde}*.js"], languageOptions: { globals: globals.browser } },
];
