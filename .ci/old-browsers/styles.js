// What Stylelint is told about the style sheets. Its plugin misses container units, nesting and most
// keywords, so rules of Stylelint's own look for those.
import mdn from "@mdn/browser-compat-data/forLegacyNode";
import { BROWSERS, isTooNew } from "./browsers.js";

// A page is as usable where these are ignored, so they may be used anywhere.
const HARMLESS = [
  "at-rules.media.scripting",
  "at-rules.page",
  "at-rules.page.size",
  "properties.-webkit-tap-highlight-color",
  "properties.accent-color",
  "properties.contain-intrinsic-height",
  "properties.content-visibility",
  "properties.forced-color-adjust",
  "properties.outline",
  "properties.text-decoration-thickness",
  "selectors.file-selector-button",
  "selectors.focus-visible",
];
const ANY_KEYWORD = ["break-after", "break-before", "cursor"];

const newKeywords = Object.entries(mdn.css.properties)
  .filter(([name, property]) => !isTooNew(property) && !ANY_KEYWORD.includes(name))
  .map(([name, { __compat, ...values }]) => [
    name,
    Object.keys(values).filter((keyword) => values[keyword].__compat && isTooNew(values[keyword])),
  ]);

export default {
  plugins: ["stylelint-browser-compat"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { browserslist: BROWSERS, allow: { features: HARMLESS } }],
    "declaration-property-value-disallowed-list": Object.fromEntries(newKeywords),
    "max-nesting-depth": [0, { ignoreAtRules: ["supports", "/^(top|bottom)-/"] }],
    "unit-allowed-list": "% ch deg em fr mm ms pt px rem s vh vmax vmin vw".split(" "),
  },
};
