// Builds the page from elements and text nodes. No string is ever parsed as HTML, so users' text stays text.

const SVG_TAGS = new Set(["svg", "g", "line", "polyline", "circle", "text", "title"]);

export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), reporting(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

let noticeTimer;

export function notify(message) {
  const notice = fill(document.getElementById("notice"), message);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 5000);
}

export function reporting(handler) {
  return async (...values) => {
    try {
      await handler(...values);
    } catch (error) {
      notify(error.message);
    }
  };
}
