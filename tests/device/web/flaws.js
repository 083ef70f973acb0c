// Runs in the page, and lists what a reader would trip over.

const SMALLEST_CONTROL = 40;
const SLACK = 1.5; // pixels
// WCAG's level AA. All of the page's text is bold, and so counts as large from this size up.
const [CONTRAST, CONTRAST_IF_LARGE, LARGE] = [4.5, 3, 18.66];

const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);

function texts() {
  const found = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) found.push(walker.currentNode);
  const shown = ({ parentElement: parent }) => parent.checkVisibility() && !parent.closest(".unseen, svg, .moments");
  return found.filter((text) => text.data.trim() && shown(text));
}

function boxes(text, from = 0, to = text.length) {
  const range = new Range();
  range.setStart(text, from);
  range.setEnd(text, to);
  return [...range.getClientRects()];
}

function brokenWords(text) {
  const room = text.parentElement.closest("button, a, li, .panel, main, header, footer, body").getBoundingClientRect();
  const broken = ({ 0: word, index }) => {
    const [first, second] = boxes(text, index, index + word.length);
    return second || first?.left < room.left - SLACK || first?.right > room.right + SLACK;
  };
  return [...text.data.matchAll(/\p{L}{2,}/gu)].filter(broken).map(([word]) => `broken: ${word}`);
}

/** Hidden in part by an ancestor. What can be scrolled into view is not cut. */
function isCut(text) {
  const lines = boxes(text);
  for (const frame of ancestors(text.parentElement)) {
    const { overflowX, overflowY, position } = getComputedStyle(frame);
    const { left, right, top, bottom } = frame.getBoundingClientRect();
    const middle = (line) => line.top + line.height / 2;
    if (overflowX === "hidden" && lines.some((line) => line.left < left - SLACK || line.right > right + SLACK)) return true;
    if (overflowY === "hidden" && lines.some((line) => middle(line) < top || middle(line) > bottom)) return true;
    if (position === "fixed") break;
  }
  return false;
}

function choiceIsCut(select) {
  const ARROW = 20;
  const { font, paddingLeft, paddingRight } = getComputedStyle(select);
  const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font });
  const room = select.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight) - ARROW;
  return pen.measureText(select.selectedOptions[0]?.text ?? "").width > room;
}

function channels(colour) {
  const numbers = colour.match(/[\d.]+/g).map(Number);
  return numbers.map((each, index) => (index < 3 && colour.startsWith("rgb") ? each / 255 : each));
}

function luminance(colour) {
  const [red, green, blue] = colour.map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** What is switched off may be faint. */
function isFaint({ parentElement: element }) {
  if (element.closest(":disabled")) return false;
  const style = getComputedStyle(element);
  const grounds = ancestors(element).map((each) => channels(getComputedStyle(each).backgroundColor));
  const ground = grounds.find(([, , , alpha = 1]) => alpha > 0.5);
  const [dark, light] = [channels(style.color), ground].map(luminance).sort((one, other) => one - other);
  return (light + 0.05) / (dark + 0.05) < (Number.parseFloat(style.fontSize) >= LARGE ? CONTRAST_IF_LARGE : CONTRAST);
}

function hasNoName(control) {
  const named = control.ariaLabel || control.textContent.trim() || control.labels?.length;
  return !(named || control.querySelector("[aria-label]"));
}

function flaws(width) {
  const written = texts();
  const isSmall = (control) => Math.min(control.offsetWidth, control.offsetHeight) < SMALLEST_CONTROL;
  const report = (flaw, found, describe) => found.map((each) => `${flaw}: ${describe(each)}`);
  return [
    ...written.flatMap(brokenWords),
    ...report("cut", written.filter(isCut), (text) => text.data),
    ...report("cut", all("select").filter(choiceIsCut), (select) => select.selectedOptions[0].text),
    ...report("poor contrast", written.filter(isFaint), (text) => text.data),
    ...(document.documentElement.scrollWidth > width ? ["it scrolls sideways"] : []),
    ...report("no label", all("button, a, input, select").filter(hasNoName), (each) => each.outerHTML),
    ...report("too small", all("button, select").filter(isSmall), (each) => each.outerHTML),
    ...report("no alt", all("img:not([alt])"), (image) => image.src),
    ...report("not bundled", all("span.emoji"), (emoji) => emoji.textContent),
    ...(document.body.innerText.match(/undefined|\[object|NaN|\bnull\b|\{\w+\}/g) ?? []),
  ];
}
