// What the player, the drills and the guesses share. Python puts this before each of their scripts.

const PATIENCE = 4000; // milliseconds that the kernel may take to answer
const SILENT = "The kernel has not answered. If it is not busy, it was restarted: choose Run ▸ Run All Cells.";

function add(parent, tag, className = "", text = "") {
  return Object.assign(parent.appendChild(document.createElement(tag)), { className, textContent: text });
}

// To JupyterLab, "a" inserts a cell and "d d" deletes one. So a key that is typed in a control stays
// there, unless it is a shortcut such as Ctrl+S. Esc goes back to the cell. `actionFor(event)` may give
// a function that answers the key, or "pass" to let it go on. Gives a function that ends all this.
function keepKeys(isOwn, actionFor) {
  function onKey(event) {
    if (!isOwn(event.target)) return;
    const action = actionFor(event);
    if (event.key === "Escape") event.target.closest(".jp-Cell")?.focus({ preventScroll: true });
    const runsTheCell = event.shiftKey && event.key === "Enter";
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey || runsTheCell || event.key === "Escape";
    if (action === "pass" || (isShortcut && !action)) return;
    event.stopPropagation();
    // A key that is held down on a button would answer one question after another.
    if (action || (event.repeat && event.key === "Enter")) event.preventDefault();
    action?.();
  }
  document.addEventListener("keydown", onKey, true);
  return () => document.removeEventListener("keydown", onKey, true);
}

// Gives a function that sends a message to the kernel, which answers each one.
function lineToKernel(model, onSilence) {
  let waiting;
  model.on("msg:custom", () => (waiting = clearTimeout(waiting)));
  return (message) => {
    waiting ??= setTimeout(onSilence, PATIENCE);
    try {
      model.send(message);
    } catch {
      onSilence(); // JupyterLab has closed the line already
    }
  };
}
