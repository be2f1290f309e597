// Updating a page in place, so that the focus, half-typed text and open sections stay as they are.

/**
 * Make the children of `live` like those of `fresh`. An element is the same one if it has the same tag and
 * `data-id`. One with `data-fixed` is never looked into: it stays while that attribute does.
 */
export function morph(live, fresh) {
  const spare = Map.groupBy(live.childNodes, identity);
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = spare.get(identity(node))?.shift();
    if (kept) update(kept, node);
    return kept ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((node, place) => {
    // Moving an element would take the focus from it, so whatever is in its way moves instead.
    while (node.contains(document.activeElement) && live.childNodes[place] !== node)
      live.append(live.childNodes[place]);
    if (live.childNodes[place] !== node) live.insertBefore(node, live.childNodes[place] ?? null);
  });
}

function identity({ nodeName, dataset, className }) {
  return JSON.stringify([nodeName, dataset?.id, dataset?.fixed, dataset?.id ? "" : className]);
}

function update(live, fresh) {
  if (live.nodeType !== Node.ELEMENT_NODE) {
    if (live.nodeValue !== fresh.nodeValue) live.nodeValue = fresh.nodeValue;
    return;
  }
  if (live.dataset.fixed) return;
  const { value, checked } = fresh;
  // The page may open a section, but only the user closes one.
  for (const { name } of [...live.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) live.removeAttribute(name);
  }
  for (const { name, value: text } of fresh.attributes) {
    if (live.getAttribute(name) !== text) live.setAttribute(name, text);
  }
  morph(live, fresh);
  if (live.type === "checkbox") live.checked = checked;
  else if (live.matches("input, select") && live.value !== value) {
    if (!(live.isBeingTyped && live === document.activeElement)) live.value = value;
  }
}
