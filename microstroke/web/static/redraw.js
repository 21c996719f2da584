// Makes the page match a newly drawn one, and keeps the focus, the scroll and what is being typed.

const identify = (node) => [node.nodeName, node.id, node.name, node.dataset?.identity].join();

export function redraw(old, fresh, { isRefresh = false } = {}) {
  if (identify(old) !== identify(fresh)) {
    old.replaceWith(fresh);
  } else if (!(old instanceof Element)) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (!old.hasAttribute("data-script") && !old.isEqualNode(fresh)) {
    copyAttributes(old, fresh);
    redrawChildren(old, fresh, isRefresh);
  }
}

function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    const isUsers = ["open", "data-whole", "inputmode", "tabindex"].includes(name);
    if (!isUsers && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function redrawChildren(old, fresh, isRefresh) {
  // A passing message is one that only the reply to an action has. It stays until the next action.
  const isPassing = (node) => node.dataset?.passing !== undefined;
  const isDrawn = (node) => node instanceof Element || node.data.trim() || !hasPassing;
  const hasPassing = [...old.children, ...fresh.children].some(isPassing);
  if (!isRefresh) [...old.children].filter(isPassing).forEach((node) => node.remove());
  const olds = [...old.childNodes].filter((node) => isDrawn(node) && !isPassing(node));
  let last = null;
  for (const node of [...fresh.childNodes].filter(isDrawn)) {
    const match = isPassing(node) ? null : olds.shift();
    if (match) redraw(match, node, { isRefresh });
    else if (last) last.after(node);
    else old.prepend(node);
    last = match?.parentNode ? match : node;
  }
  olds.forEach((node) => node.remove());
}
