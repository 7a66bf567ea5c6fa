// Makes the page's elements. Users' words only ever become text.
const part = (id) => document.getElementById(id);
const within = (least, value, most) => Math.min(Math.max(value, least), most);

function made(tag, properties, ...content) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...content.filter(Boolean));
  return element;
}

function drawn(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const small = (text) => text && made("small", {}, text);
const paragraph = (text, className = "") => text && made("p", { className }, text);
const button = (title, onclick, more = {}) => made("button", { type: "button", onclick, ...more }, title);
const buttons = (...content) => made("p", { className: "buttons" }, ...content);
const fill = (element, ...content) => element.replaceChildren(...content.filter(Boolean));
