// What ESLint is told about the scripts. eslint-plugin-compat knows the globals. It cannot tell
// what `event.submitter` or `list.at()` belongs to, so members are judged by their names.
import mdn from "@mdn/browser-compat-data/forLegacyNode";
import compat from "eslint-plugin-compat";
import { BROWSERS, isTooNew } from "./browsers.js";

// Scorepad's own objects have members of these names too.
const OUR_OWN = [
  "forget",
  "hand",
  "last",
  "lines",
  "local",
  "lost",
  "negative",
  "number",
  "pad",
  "take",
  "when",
];
// The scripts look for the share sheet before they offer it.
const LOOKED_FOR = ["share"];

const { builtins } = mdn.javascript;
const members = Object.entries({ ...mdn.api, ...builtins, ...builtins.Intl })
  .flatMap(([owner, all]) => Object.entries(all).map(([name, data]) => ({ owner, name, data })))
  .filter(({ name, data }) => data.__compat && /^[a-z][a-zA-Z]*(_static)?$/.test(name))
  .map(({ owner, name, data }) => ({
    owner,
    name: name.replace("_static", ""),
    isStatic: name.endsWith("_static") || owner in builtins,
    isNew: isTooNew(data),
  }));
const old = members.filter(({ isNew }) => !isNew).map(({ name }) => name);
const known = new Set([...old, ...OUR_OWN, ...LOOKED_FOR]);
const newMembers = members.filter(({ isNew }) => isNew);
const names = newMembers.map(({ name }) => name).filter((name) => !known.has(name));
const statics = newMembers.filter(({ isStatic }) => isStatic);
const oneOf = (all) => `/^(${[...new Set(all)].join("|")})$/`;
// A tap's `at` is its time, so that name is a fault only where it is called.
const [methods, fields] = [oneOf(names), oneOf(names.filter((name) => name !== "at"))];
const guarded = "[optional=true] > .callee, [optional=true] > .object, [operator='??'] > .left";
const message = "The oldest supported browsers lack this. Allow for that with ?. or ??.";

export default {
  // The oldest browsers have all the syntax of 2021, but not all that of 2022.
  languageOptions: { ecmaVersion: 2021 },
  plugins: { compat },
  settings: { browsers: BROWSERS, lintAllEsApis: true },
  rules: {
    "compat/compat": "error",
    "no-unused-vars": ["error", { ignoreRestSiblings: true }],
    "no-restricted-properties": [
      "error",
      ...statics.map(({ owner, name }) => ({ object: owner, property: name, message })),
    ],
    "no-restricted-syntax": [
      "error",
      ...[
        `CallExpression[optional=false] > .callee[property.name=${methods}]`,
        `MemberExpression[computed=false][property.name=${fields}]:not(${guarded}, .callee)`,
        `ObjectPattern > Property[key.name=${fields}]`,
        "Literal[regex.pattern=/\\(\\?<[=!]/]",
      ].map((selector) => ({ selector, message })),
    ],
  },
};
