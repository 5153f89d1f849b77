// Describe elements, and make the page match the description. An element that keeps its place and
// its name stays the same element, so that the button under a finger, and the focus, are kept.

// `name` is a tag with its classes, as "p.news". A child that is false keeps a place empty.
export const h = (name, attributes, ...children) => ({
  name,
  attributes: attributes ?? {},
  children: children.flat(),
});

const painted = new WeakMap();

function make({ name }) {
  if (!name) return new Text();
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return element;
}

function set(element, name, value) {
  if (name === "onclick") element.onclick = (event) => event.defaultPrevented || value?.(event);
  else if (value || value === "") element.setAttribute(name, value);
  else element.removeAttribute(name);
}

export function paint(parent, children) {
  children.forEach((child, index) => {
    const wanted = child?.name ? child : { text: child || child === 0 ? `${child}` : "" };
    let node = parent.childNodes[index];
    let old = painted.get(node);
    if (!old || old.name !== wanted.name) {
      const fresh = make(wanted);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      [node, old] = [fresh, { attributes: {} }];
    }
    painted.set(node, wanted);
    if (wanted.name) {
      for (const name in { ...old.attributes, ...wanted.attributes })
        if (old.attributes[name] !== wanted.attributes[name])
          set(node, name, wanted.attributes[name]);
      paint(node, wanted.children);
    } else if (old.text !== wanted.text) node.data = wanted.text;
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}
