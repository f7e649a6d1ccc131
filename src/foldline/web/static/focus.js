// The keyboard keeps its place. A dialog gives it back to the control that had it. Inside data-keeps-focus, when a
// control is built afresh, it goes to the one with the same data-mark, or else to what that attribute selects.
(() => {
  let control, within, lent;
  addEventListener("focusin", ({ target }) => {
    lent = Boolean(target.closest(".q-dialog"));
    if (!lent && !target.closest(".q-menu")) [control, within] = [target, target.closest("[data-keeps-focus]")];
  });
  new MutationObserver(() => {
    if (!control || document.activeElement !== document.body || document.querySelector(".q-dialog")) return;
    if (control.isConnected) return lent && control.focus({ preventScroll: true });
    const same = control.dataset.mark && within?.querySelector(`[data-mark="${CSS.escape(control.dataset.mark)}"]`);
    (same || within?.querySelector(within.dataset.keepsFocus))?.focus({ preventScroll: true });
  }).observe(document, { childList: true, subtree: true });
})();

// Arrow keys move about a grid of 13 columns.
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 }[event.key];
  if (!step || !event.target.matches("[data-arrows] > *")) return;
  event.preventDefault();
  const cells = [...event.target.parentNode.children];
  let at = cells.indexOf(event.target) + step;
  while (cells[at]?.disabled) at += step;
  cells[at]?.focus();
});
