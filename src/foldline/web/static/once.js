// One press acts once. The second click of a double click is dropped on a control of the class `act` or `once`,
// and on any control that came under the pointer since the first. A held Enter presses no button.
(() => {
  let first = null;
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const clicked = (event) => {
    const control = event.target.closest("button, a, .q-dialog__backdrop");
    if (event.detail === 1) first = control;
    if (event.detail === 2 && control && (control !== first || control.closest(".act, .once"))) drop(event);
  };
  addEventListener("mousedown", clicked, true); // or it would take the focus
  addEventListener("click", clicked, true);
  addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && key.target.closest("button") && drop(key), true);
})();
