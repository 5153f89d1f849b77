// Check static/ against the oldest supported browsers, and see that the check finds known faults.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { Linter } from "eslint";
import stylelint from "stylelint";
import scripts from "./scripts.js";
import styles from "./styles.js";

const STATIC = new URL("../../static/", import.meta.url);
const configBasedir = fileURLToPath(new URL(".", import.meta.url));

async function faultsIn(name, code) {
  if (name.endsWith(".js"))
    return new Linter().verify(code, scripts).map(({ line, column, endColumn, message }) => {
      const what = code.split("\n")[line - 1].slice(column - 1, endColumn);
      return `line ${line}, ${what}: ${message}`;
    });
  const { results } = await stylelint.lint({ code, config: styles, configBasedir });
  const [{ warnings, invalidOptionWarnings }] = results;
  return [...warnings, ...invalidOptionWarnings].map(({ line, text }) => `line ${line}: ${text}`);
}

const files = readdirSync(STATIC, { recursive: true });
for (const name of files.filter((name) => /\.(js|css)$/.test(name)))
  test(`${name} runs on the oldest browsers`, async () =>
    assert.deepEqual(await faultsIn(name, readFileSync(new URL(name, STATIC), "utf8")), []));

// Each fault, and the nearest thing to it that is sound.
const KNOWN = [
  [".js", "fetch('/', { signal: AbortSignal.timeout(8000) });", "fetch('/');"],
  [".js", "window.lines.at(-1);", "window.tap.at - 1;"],
  [".js", "window.lines.findLast(Boolean);", "window.lines.find(Boolean);"],
  [".js", "window.dialog.showModal();", "window.dialog.showModal?.();"],
  [".js", "onsubmit = (e) => e.submitter.name;", "onsubmit = (e) => e.submitter ?? e.target;"],
  [".js", "onsubmit = ({ submitter }) => submitter;", "onsubmit = ({ target }) => target;"],
  [".js", "structuredClone({});", "JSON.stringify({});"],
  [".js", "Object.hasOwn({}, 'a');", "Object.keys({});"],
  [".js", "/(?<=a)b/;", "/(?=a)b/;"],
  [".js", "export class A { static {} }", "export class A {}"],
  [".css", "a { font-size: 5cqw }", "a { font-size: 5vw }"],
  [".css", "a { --unit: 1cqw; margin: var(--unit) }", "a { --unit: 1vw; margin: var(--unit) }"],
  [".css", "a, b:has(i) { margin: 0 }", "a, b:is(i) { margin: 0 }"],
  [".css", "@media (width <= 30em) { a { top: 0 } }", "@media (max-width: 30em) { a { top: 0 } }"],
  [".css", "a { rotate: 45deg }", "a { transform: rotate(45deg) }"],
  [".css", "a { overflow-wrap: anywhere }", "a { overflow-wrap: break-word }"],
  [".css", "a { b { margin: 0 } }", "a b { margin: 0 }"],
];

for (const [kind, faulty, sound] of KNOWN)
  test(`the check refuses ${faulty}`, async () => {
    assert.notDeepEqual(await faultsIn(kind, faulty), []);
    assert.deepEqual(await faultsIn(kind, sound), []);
  });
