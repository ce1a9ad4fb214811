"use strict";

const collator = new Intl.Collator("en", { numeric: true });
/** @type {WeakMap<HTMLTableElement, HTMLTableRowElement[]>} */
const originalRows = new WeakMap();

/**
 * Cycles a column through ascending, descending and the original order. Cells without a number stay last.
 * @param {HTMLTableCellElement} header
 */
function sortBy(header) {
  const table = header.closest("table");
  const body = table.tBodies[0];
  if (!originalRows.has(table)) originalRows.set(table, [...body.rows]);
  const order = { null: "ascending", ascending: "descending" }[header.getAttribute("aria-sort")];
  for (const cell of header.parentElement.cells) cell.removeAttribute("aria-sort");
  const keyed = originalRows.get(table).map((row) => {
    const cell = row.cells[header.cellIndex];
    return { row, size: Number(cell.dataset.size ?? NaN), text: cell.textContent };
  });
  if (order) {
    header.setAttribute("aria-sort", order);
    const sign = order === "ascending" ? 1 : -1;
    keyed.sort((a, b) => isNaN(a.size) - isNaN(b.size)
      || sign * (isNaN(a.size) ? collator.compare(a.text, b.text) : a.size - b.size));
  }
  table.classList.toggle("sorted", Boolean(order));
  body.replaceChildren(...keyed.map(({ row }) => row));
}

/** @param {HTMLButtonElement} button */
async function copy(button) {
  const source = button.closest(".card").querySelector(`[data-source="${button.dataset.copy}"]`);
  const text = (source.content ?? source).textContent;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers withhold the clipboard from pages served without TLS.
    const dialog = document.querySelector("dialog");
    const area = dialog.querySelector("textarea");
    area.value = text;
    dialog.showModal();
    area.select();
    if (!document.execCommand("copy")) return;
    dialog.close();
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => { button.textContent = button.dataset.label; }, 1500);
}

/** @param {HTMLButtonElement} button */
function save(button) {
  const svg = new XMLSerializer().serializeToString(button.closest("figure").querySelector("svg"));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  link.download = button.dataset.save;
  link.click();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.copy) copy(button);
  else if (button?.dataset.save) save(button);
  else if (event.target.closest("th")) sortBy(event.target.closest("th"));
});
