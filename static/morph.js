// Make one tree like another in place, so that the button under a finger, and the focus, stay.
export function morph(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (shown.nodeName !== wanted.nodeName || !wanted.attributes) return shown.replaceWith(wanted);
  for (const name of shown.getAttributeNames())
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  const old = [...shown.childNodes];
  const fresh = [...wanted.childNodes];
  fresh.forEach((node, index) => (old[index] ? morph(old[index], node) : shown.append(node)));
  for (const extra of old.slice(fresh.length)) extra.remove();
}
