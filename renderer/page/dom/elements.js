// Small questions about one element.

export const isRoot = (element) => element === document.documentElement || element === document.body;

export const ownText = (element) => {
  let length = 0;
  for (let node = element.firstChild; node; node = node.nextSibling)
    if (node.nodeType === 3) length += node.data.trim().length;
  return length;
};
