// Pages describe themselves with h(), and patch() changes only what differs, so that a button being held or a name
// being typed survives each new snapshot. Strings only ever become text nodes: a name cannot turn into HTML.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];
const drawn = new WeakMap();

/** h("p.note.big", {lang: "de"}, ...children). The attributes may be left out; so are null and false children. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const first = rest[0];
  const given = first?.constructor === Object && !first.tag ? rest.shift() : {};
  const className = [...classes, given.class].flat().filter(Boolean).join(" ");
  return { tag, props: { ...given, class: className || null }, children: rest };
}

export function patch(parent, children) {
  // A child that is left out keeps its place as empty text, so its siblings are not rebuilt when it comes and goes.
  const wanted = children.flat(Infinity).map((child) => (child || child === 0 ? child : ""));
  wanted.forEach((child, index) => {
    let node = parent.childNodes[index];
    if (!node || !fits(node, child)) {
      const fresh = create(parent, child);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      node = fresh;
    }
    if (child.tag) update(node, child);
    else if (node.data !== String(child)) node.data = child;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function fits(node, child) {
  if (!child.tag) return node.nodeType === Node.TEXT_NODE;
  return node.localName === child.tag && drawn.get(node)?.key === child.props.key;
}

function create(parent, child) {
  if (!child.tag) return document.createTextNode("");
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(element, { props, children }) {
  const before = drawn.get(element) ?? {};
  drawn.set(element, props);
  for (const name of Object.keys({ ...before, ...props })) {
    if (before[name] !== props[name]) setProp(element, name, props[name]);
  }
  patch(element, children);
  // After the children, because a select can only take the value of an option that it has.
  for (const name of LIVE_PROPERTIES) {
    if (!(name in props) || String(element[name]) === String(props[name])) continue;
    const beingTyped = name === "value" && element === document.activeElement && element.localName === "input";
    if (!beingTyped || before[name] !== props[name]) element[name] = props[name];
  }
}

function setProp(element, name, value) {
  if (name === "key" || LIVE_PROPERTIES.includes(name)) return;
  if (name.startsWith("on")) element[name] = value;
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

let describe = () => [];
let pending = false;

export function show(describePage) {
  describe = describePage;
  redraw();
}

export function redraw() {
  if (pending) return;
  pending = true;
  queueMicrotask(() => {
    pending = false;
    patch(document.body, describe());
  });
}
