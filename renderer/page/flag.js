// Paints the viewport's first and last pixel above all else, by which renderer/frames.py knows this page's frames.

let raised = null;

const pennant = (style) => {
  const element = document.createElement("fourup-flag");
  element.style.cssText = `all:initial;position:fixed;${style};`.replaceAll(";", "!important;");
  return element;
};

// With no colours, it takes the paint away. Each corner has a layer of its own, so that the page is not drawn again.
const flag = (colours) => {
  raised?.remove();
  if (!colours) return;
  const corner = (sides, colour) => pennant(`inset:${sides};width:8px;height:8px;will-change:opacity;background:#${colour}`);
  raised = Object.assign(pennant("inset:0 auto auto 0"), { popover: "manual" });
  raised.append(corner("0 auto auto 0", colours[0]), corner("auto 0 0 auto", colours[1]));
  document.documentElement.prepend(raised);
  raised.showPopover();
};
