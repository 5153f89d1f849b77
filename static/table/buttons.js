// The two kinds of button on the table screen.
import { h } from "./paint.js";

// A tap for the pad. The form's listener in table.js takes it.
export const tapButton = (name, value, attributes, ...label) =>
  h("button", { form: "tap", name, value, ...attributes }, ...label);

// One that only changes what this phone shows. `classes` is such as ".primary".
export const actionButton = (classes, onclick, attributes, ...label) =>
  h(`button${classes}`, { type: "button", onclick, ...attributes }, ...label);
