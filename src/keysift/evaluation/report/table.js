// The table arrives as HTML. This puts an interval under each score and makes it sortable.

function enhanceTable(table, { systems, measure }) {
  const rows = [...table.tBodies[0].rows];
  const intervalColumn = [...table.rows[0].cells].findIndex(
    (heading) => heading.textContent === `${measure} 95% interval`,
  );
  for (const row of table.rows) row.deleteCell(intervalColumn);

  const headings = [...table.rows[0].cells];
  headings.forEach((heading, column) => {
    const name = heading.textContent;
    const isMeasure = name in systems[0].scores;
    const isWords = heading.style.textAlign === "left";
    const keys = rows.map((row, at) => {
      const shown = row.cells[column].textContent;
      if (isMeasure) return systems[at].scores[name];
      return isWords ? shown : parseFloat(shown.replace(/[,<]/g, ""));
    });
    if (isMeasure) {
      rows.forEach((row, at) => {
        const interval = systems[at].intervals[name].map(threePlaces).join("–");
        row.cells[column].append(element("small", {}, [interval]));
      });
    }
    if (name === measure) heading.setAttribute("aria-sort", "descending");

    replaceContent(heading, [element("button", {}, [name])]);
    heading.addEventListener("click", () => {
      const before = heading.getAttribute("aria-sort");
      const ascending = before ? before === "descending" : isWords;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      const order = [...rows.keys()].sort((a, b) => compareKeys(keys[a], keys[b], ascending));
      table.tBodies[0].append(...order.map((at) => rows[at]));
    });
  });
}

// Cells with no number go last, whichever way the column is sorted.
function compareKeys(a, b, ascending) {
  if (Number.isNaN(a) || Number.isNaN(b)) return Number.isNaN(a) - Number.isNaN(b);
  const order = typeof a === "string" ? a.localeCompare(b) : a - b;
  return ascending ? order : -order;
}
