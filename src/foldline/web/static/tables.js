// A table that is wider than its box is set tighter. If that is not enough it scrolls, and base.css says so.
(() => {
  const fit = ({ parentNode: box }) => {
    if (!box) return;
    delete box.dataset.fit;
    for (const step of ["tight", "scrolls"]) if (box.scrollWidth > box.clientWidth + 1) box.dataset.fit = step;
  };
  const tables = document.getElementsByTagName("table"), seen = new WeakSet();
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => [...tables].forEach(fit)));
  new MutationObserver(() => {
    for (const table of [...tables].filter((each) => !seen.has(each))) {
      seen.add(table);
      fit(table);
      [table, table.parentNode].forEach((part) => sizes.observe(part));
    }
  }).observe(document, { childList: true, subtree: true });
})();
