// The server sends each sentence whole, with `{places}` to fill.
export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
