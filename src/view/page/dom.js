// Builds elements. Text only ever becomes a text node, so nothing in the input can be taken for markup.
"use strict";

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Child[]) => HTMLElement} */
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Child[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(element: Element, children: Child[]) => void} */
const refill = (element, children) => {
  element.replaceChildren();
  filled(element, {}, children);
};

/** @type {(...children: Child[]) => HTMLElement} */
const notice = (...children) => html("p", { class: "notice", role: "note" }, ...children);

/** @type {(text: string) => HTMLElement} */
const aside = (text) => html("span", { class: "aside" }, text);

/** @type {(text: string) => Child[]} with what stands between backticks set as code */
const prose = (text) => text.split("`").map((part, i) => (i % 2 === 0 ? part : html("code", {}, part)));

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string, length: number) => string} */
const shortened = (text, length) => (text.length > length ? text.slice(0, length - 1) + "\u2026" : text);

/**
 * @param {string} text
 * @param {() => void} action
 * @param {Record<string, string>} attributes
 */
function button(text, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", action);
  return element;
}

/**
 * Lets the mouse and the arrow keys choose among the options of a list.
 * @param {HTMLElement} list
 * @param {(option: HTMLElement, event: Event) => void} choose
 */
function makeChoosable(list, choose) {
  list.addEventListener("click", (event) => {
    const option = /** @type {HTMLElement} */ (event.target).closest("[role=option]");
    if (option instanceof HTMLElement) choose(option, event);
  });
  list.addEventListener("keydown", (event) => {
    const options = Array.from(list.querySelectorAll("[role=option]"));
    const at = options.findIndex((option) => option.getAttribute("aria-selected") === "true");
    /** @type {Record<string, number>} */
    const moves = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + 15, PageUp: at - 15, Home: 0, End: Infinity };
    if (!(event.key in moves) || options.length === 0) return;
    event.preventDefault();
    choose(/** @type {HTMLElement} */ (options[Math.max(0, Math.min(moves[event.key], options.length - 1))]), event);
  });
}

/**
 * @param {HTMLElement} list
 * @param {string | null} id of the option
 */
function showChoice(list, id) {
  for (const option of list.querySelectorAll("[aria-selected=true]")) option.setAttribute("aria-selected", "false");
  const chosen = id === null ? null : document.getElementById(id);
  list.removeAttribute("aria-activedescendant");
  if (!chosen || !list.contains(chosen)) return;
  chosen.setAttribute("aria-selected", "true");
  list.setAttribute("aria-activedescendant", chosen.id);
  chosen.scrollIntoView({ block: "nearest" });
}
