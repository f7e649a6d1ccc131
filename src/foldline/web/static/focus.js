// Controls that are built afresh after each press would drop the keyboard's place. Inside an element with
// data-keeps-focus, it goes to the control with the same data-mark, or else to what that attribute selects.
(() => {
  let held = null;
  const watcher = new MutationObserver(() => {
    if (held.control.isConnected || document.activeElement !== document.body) return;
    const { within, control } = held;
    const same = control.dataset.mark && within.querySelector(`[data-mark="${CSS.escape(control.dataset.mark)}"]`);
    (same || within.querySelector(within.dataset.keepsFocus))?.focus({ preventScroll: true });
  });
  addEventListener("focusin", ({ target }) => {
    if (target.closest(".q-dialog")) return; // the deck, on its way back
    const within = target.closest("[data-keeps-focus]");
    held = within && { within, control: target };
    if (held) watcher.observe(document.body, { childList: true, subtree: true });
    else watcher.disconnect();
  });
})();
