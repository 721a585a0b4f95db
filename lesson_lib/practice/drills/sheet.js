// Shows the questions that Python wrote, sends what is typed or clicked, and shows the replies.

const PATIENCE = 5000; // milliseconds that the kernel may take
const SILENT = "The kernel has not answered. If it is not busy, it was restarted: run this cell again.";

function render({ model, el }) {
  const all = (selector, within = el) => [...within.querySelectorAll(selector)];
  const say = (text) => (el.querySelector(".ll-status").textContent = text);
  const isExam = () => Boolean(el.querySelector(".ll-exam"));
  let waiting;

  function send(kind) {
    const answers = all("section").map((section) => all("input", section).map((box) => box.value));
    waiting ??= setTimeout(() => say(SILENT), PATIENCE);
    try {
      model.send({ kind, answers });
    } catch {
      say(SILENT); // JupyterLab has closed the line already
    }
  }

  // The reason for one part may tell the answer to another, so a drill is checked whole.
  function check() {
    const empty = all("input").find((box) => !box.value.trim());
    if (isExam() || !empty) return send("check");
    empty.focus();
    say("Fill in this box first.");
  }

  function pick(target) {
    const box = (target.closest(".ll-part") ?? target.closest("section")).querySelector("input");
    if (box.disabled) return;
    box.value = `${box.matches(".ll-order") ? box.value.trim() : ""} ${target.dataset.pick}`.trim();
    if (!isExam() && all("input").length === 1) send("click");
  }

  el.onclick = ({ target }) => {
    if (target.dataset.pick) pick(target);
    else if (target.name === "check") check();
    else if (target.name === "new") send("new");
  };

  // JupyterLab would take Enter and Space for itself.
  function onKey(event) {
    const { key, target } = event;
    if (!el.contains(target) || event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (!["Enter", " "].includes(key)) return;
    event.stopPropagation();
    if (key !== "Enter" || !target.matches("input")) return;
    isExam() ? all("input")[all("input").indexOf(target) + 1]?.focus() : check();
  }
  document.addEventListener("keydown", onKey, true);

  model.on("msg:custom", ({ replies = [], status = "", kept, closed }) => {
    waiting = clearTimeout(waiting);
    say(status);
    replies.forEach(([words, isRight], i) => {
      all(".ll-reply")[i].textContent = words;
      all(".ll-reply")[i].dataset.right = isRight;
    });
    if (kept !== undefined) el.querySelector("input").value = kept;
    if (closed) all("section input, section button, [name=check]").forEach((it) => (it.disabled = true));
  });

  function load() {
    const hadFocus = el.contains(document.activeElement);
    el.innerHTML = model.get("html"); // markup made by Python, which escapes all text
    if (hadFocus) el.querySelector("input").focus();
  }
  model.on("change:html", load);
  load();
  return () => document.removeEventListener("keydown", onKey, true);
}

export default { render };
