// The table of a clash report: filters, sorting, reviews, and saving them. It goes into the page as
// it is, without bundling, so it imports nothing.

/**
 * @typedef {{id: string, name: string, class: string, storey: string | null}} Element
 * @typedef {object} Clash
 * @property {string} id
 * @property {string} kind
 * @property {string} status
 * @property {string} comment
 * @property {string} rule
 * @property {Element} a
 * @property {Element} b
 * @property {number} depth
 * @property {number} distance
 * @property {number[]} at
 * @property {boolean} estimate
 * @property {boolean} crossing
 * @property {boolean} unchecked
 * @property {number | null} group
 */

// Only one page of rows is in the document, which is what keeps a long table quick.
const PAGE = 100;
const MOST_PRINTED = 2000;
const STATUSES = ["new", "active", "reviewed", "approved"];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children Strings become text, never markup.
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} id */
function readData(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @type {{groups: {name: string}[], clashes: Clash[], resolved: Clash[]}} */
const result = readData("result");
/** @type {number[][]} */
const pairs = readData("pairs");
const all = result.clashes.concat(result.resolved);
const itemsOf = new Map(result.clashes.map((clash, i) => [clash, pairs[i]]));

/** @param {Clash} clash */
const storeyOf = (clash) => clash.a.storey ?? clash.b.storey ?? "";

/** @type {{title: string, key: (clash: Clash) => string | number}[]} */
const COLUMNS = [
  { title: "Kind", key: (clash) => clash.kind },
  { title: "Size", key: (clash) => clash.depth - clash.distance },
  { title: "Element A", key: (clash) => clash.a.name },
  { title: "Element B", key: (clash) => clash.b.name },
  { title: "Storey", key: storeyOf },
  { title: "Status", key: (clash) => clash.status },
  { title: "Comment", key: (clash) => clash.comment },
];

/** @param {string[]} values */
function choice(values) {
  const select = make("select", {}, new Option("All", ""));
  for (const value of new Set(values)) if (value) select.add(new Option(value));
  return select;
}

const search = make("input", { type: "search", placeholder: "Name, class, id or comment" });
const kind = choice(all.map((clash) => clash.kind));
const storey = choice(all.map(storeyOf));
const status = choice([...STATUSES, "resolved"]);
const count = make("p", { role: "status", class: "quiet" });
const note = make("span", { role: "status", class: "wide quiet" });
const previous = make("button", {}, "Previous");
const next = make("button", {}, "Next");
const saver = make("button", { class: "main" }, "Save reviews as JSON");
const body = make("tbody", {});
const scroller = make("div", { class: "rows" });
const heads = COLUMNS.map(({ title }) => make("th", { scope: "col" }, make("button", {}, title)));

let order = all;
let shown = all;
let first = 0;
/** @type {number | undefined} */
let group;
let isSaved = true;

/** @param {Clash} clash */
function sizeCell(clash) {
  const isGap = clash.kind === "clearance";
  const millimetres = 1000 * (isGap ? clash.distance : clash.depth);
  const size = `${Number(millimetres.toFixed(millimetres < 10 ? 1 : 0))} mm`;
  const words = isGap ? "apart" : clash.estimate ? "deep, or more" : "deep";
  return make("td", {}, size, make("small", {}, clash.crossing ? `${words}; crosses` : words));
}

/** @param {Element} element */
function elementCell(element) {
  const id = make("span", { class: "id" }, element.class ? ` ${element.id}` : "");
  const name = make("bdi", {}, element.name || element.id);
  return make("td", { title: element.id }, name, make("small", {}, element.class, id));
}

function markUnsaved() {
  isSaved = false;
  note.textContent = "There are changes that are not saved.";
}

/** @param {Clash} clash */
function reviewCells(clash) {
  const about = `${clash.a.name} against ${clash.b.name}`;
  const select = make("select", { "aria-label": `Status of ${about}` });
  for (const value of STATUSES) select.add(new Option(value));
  select.value = clash.status;
  select.addEventListener("change", () => {
    clash.status = select.value;
    markUnsaved();
  });
  const comment = make("input", { type: "text", "aria-label": `Comment on ${about}` });
  comment.value = clash.comment;
  comment.addEventListener("input", () => {
    clash.comment = comment.value;
    markUnsaved();
  });
  const show = make("button", { class: "show", "aria-label": `Show ${about} in 3D` }, "Show");
  show.dataset.items = itemsOf.get(clash)?.join(" ");
  show.dataset.at = clash.at.join(" ");
  return [select, comment, show].map((control) => make("td", {}, control));
}

/**
 * @param {Clash} clash
 * @param {boolean} onPaper
 */
function row(clash, onPaper) {
  const remark = clash.unchecked ? "not checked this time" : clash.rule;
  const plain = () => [clash.status, clash.comment].map((text) => make("td", {}, text));
  return make(
    "tr",
    {},
    make("td", {}, clash.kind, make("small", {}, remark)),
    sizeCell(clash),
    elementCell(clash.a),
    elementCell(clash.b),
    make("td", {}, storeyOf(clash)),
    ...(onPaper || !itemsOf.has(clash) ? plain() : reviewCells(clash)),
  );
}

/**
 * @param {number} start
 * @param {boolean} [onPaper]
 */
function showRows(start, onPaper = false) {
  const rows = shown.slice(start, start + (onPaper ? MOST_PRINTED : PAGE));
  body.replaceChildren(...rows.map((clash) => row(clash, onPaper)));
  const filters = [result.groups[group ?? -1]?.name, kind.value, storey.value, status.value];
  const chosen = [...filters, search.value].filter(Boolean).join(", ");
  const range = rows.length ? `${start + 1} to ${start + rows.length} of ${shown.length}` : "None";
  count.textContent = chosen ? `${range}, filtered from ${all.length} by ${chosen}` : range;
}

/** @param {number} start */
function turnTo(start) {
  first = start;
  showRows(start);
  scroller.scrollTop = 0;
  previous.disabled = start === 0;
  next.disabled = start + PAGE >= shown.length;
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {Clash} clash */
  const hasWords = ({ id, comment, rule, a, b }) => {
    const text = [id, comment, rule, a.name, a.class, a.id, b.name, b.class, b.id].join("\n");
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
  shown = order.filter(
    (clash) =>
      (group === undefined || clash.group === group) &&
      (!kind.value || clash.kind === kind.value) &&
      (!storey.value || storeyOf(clash) === storey.value) &&
      (!status.value || clash.status === status.value) &&
      (words.length === 0 || hasWords(clash)),
  );
  turnTo(0);
}

/** @param {number} column */
function sortBy(column) {
  const { key, title } = COLUMNS[column];
  const before = heads[column].getAttribute("aria-sort");
  const falls = before ? before === "ascending" : title === "Size";
  for (const head of heads) head.removeAttribute("aria-sort");
  heads[column].setAttribute("aria-sort", falls ? "descending" : "ascending");
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  order = all.slice().sort((left, right) => {
    const [a, b] = falls ? [key(right), key(left)] : [key(left), key(right)];
    return typeof a === "string" ? compare(a, String(b)) : a - Number(b);
  });
  filter();
}

function save() {
  // A comment can hold half of a surrogate pair, which --previous would refuse.
  const mend = (/** @type {string} */ text) =>
    new TextDecoder().decode(new TextEncoder().encode(text));
  for (const clash of result.clashes) clash.comment &&= mend(clash.comment);
  const file = new Blob([JSON.stringify(result, null, 1), "\n"], { type: "application/json" });
  const link = make("a", { href: URL.createObjectURL(file), download: "clashes-reviewed.json" });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  isSaved = true;
  note.textContent = `Saved as ${link.download}. Give it to --previous in the next run.`;
}

function listen() {
  for (const control of [search, kind, storey, status]) control.addEventListener("input", filter);
  for (const [i, head] of heads.entries()) head.addEventListener("click", () => sortBy(i));
  previous.addEventListener("click", () => turnTo(first - PAGE));
  next.addEventListener("click", () => turnTo(first + PAGE));
  saver.addEventListener("click", save);
  const groups = document.querySelectorAll("[data-group]");
  for (const [index, button] of groups.entries()) {
    button.addEventListener("click", () => {
      groups[group ?? index].setAttribute("aria-pressed", "false");
      group = group === index ? undefined : index;
      button.setAttribute("aria-pressed", String(group === index));
      filter();
      scroller.scrollIntoView({ block: "nearest" });
    });
  }
  addEventListener("beforeprint", () => showRows(0, true));
  addEventListener("afterprint", () => showRows(first));
  addEventListener("beforeunload", (event) => isSaved || event.preventDefault());
}

if (all.length > 0) {
  const head = make("thead", {}, make("tr", {}, ...heads, make("td", {})));
  scroller.append(make("table", { "aria-label": "Clashes" }, head, body));
  document
    .getElementById("clashes")
    ?.replaceChildren(
      make("h2", {}, "Clashes"),
      make(
        "div",
        { class: "tools" },
        make("label", { class: "wide" }, "Search ", search),
        make("label", {}, "Kind ", kind),
        make("label", {}, "Storey ", storey),
        make("label", {}, "Status ", status),
      ),
      count,
      scroller,
      make("div", { class: "tools" }, previous, next, note, saver),
    );
  listen();
  turnTo(0);
}
