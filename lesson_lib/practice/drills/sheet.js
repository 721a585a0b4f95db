// Shows the questions that Python wrote, sends what is typed or clicked, and shows the replies.

function render({ model, el }) {
  const all = (selector, within = el) => [...within.querySelectorAll(selector)];
  const say = (text) => (el.querySelector(".ll-status").textContent = text);
  const isExam = () => Boolean(el.querySelector(".ll-exam"));
  const typed = () => all("section").map((section) => all("input", section).map((box) => box.value));
  const toKernel = lineToKernel(model, () => say(SILENT));
  // What the kernel has not confirmed, as after a restart, waits in the browser for the next run.
  const unconfirmed = () => `lesson_lib ${el.querySelector(".ll-note").textContent}`;

  function send(kind) {
    model.set("typed", typed()); // for a new view of this widget
    if (kind !== "new") sessionStorage.setItem(unconfirmed(), JSON.stringify(typed()));
    toKernel({ kind, answers: typed() });
  }

  function showReplies(replies) {
    all(".ll-reply").forEach((reply, i) => ([reply.textContent, reply.dataset.right] = replies[i] ?? ["", ""]));
  }

  // A reply belongs to the answer that it was given for.
  function changed(kind) {
    say("");
    showReplies([]);
    send(kind);
  }

  // The reason for one part may tell the answer to another, so a drill is checked whole.
  // An exam can be handed in only once, so a key does not do that by accident.
  function check(isByKey) {
    const empty = all("input").find((box) => !box.value.trim());
    if (el.querySelector("[name=check]").disabled) return;
    say("");
    if (!empty || (isExam() && !isByKey)) return send("check");
    empty.focus();
    say(isExam() ? "Some boxes are empty. Fill them in, or press the button to hand in anyway." : "Fill in this box first.");
  }

  function pick(target, isDouble) {
    const box = (target.closest(".ll-part") ?? target.closest("section")).querySelector("input");
    box.focus({ preventScroll: true });
    if (box.disabled) return;
    if (isDouble) return say("A double click counts once. To enter a state twice, wait a moment between the clicks.");
    box.value = `${box.matches(".ll-order") ? box.value.trim() : ""} ${target.dataset.pick}`.trim();
    changed(!isExam() && all("input").length === 1 ? "click" : "typed");
  }

  el.oninput = () => changed("typed");
  el.onclick = ({ target, detail }) => {
    if (target.dataset.pick) pick(target, detail > 1);
    else if (target.name === "check" && detail < 2) check(false);
    else if (target.name === "new" && detail < 2) send("new");
  };

  function actionFor({ key, target, shiftKey, ctrlKey, metaKey, repeat }) {
    const submits = shiftKey || ctrlKey || metaKey;
    if (key !== "Enter" || !(submits || target.matches("input"))) return;
    if (repeat) return () => {};
    if (submits || !isExam()) return () => check(true);
    return () => all("input")[all("input").indexOf(target) + 1]?.focus();
  }

  model.on("msg:custom", ({ answers, replies, status = "", kept, closed }) => {
    if (status || closed || el.querySelector(".ll-status").textContent === SILENT) say(status);
    if (!closed && JSON.stringify(answers) !== JSON.stringify(typed())) return; // they have changed since
    sessionStorage.removeItem(unconfirmed());
    if (replies) showReplies(replies);
    if (kept !== undefined) {
      el.querySelector("input").value = kept;
      model.set("typed", typed());
    }
    if (closed) {
      el.firstChild.focus({ preventScroll: true });
      el.querySelector(".ll-status").scrollIntoView({ block: "nearest" });
      all("section input, section button, [name=check]").forEach((it) => (it.disabled = true));
    }
  });

  function load() {
    const hadFocus = el.contains(document.activeElement);
    el.innerHTML = model.get("html"); // markup made by Python, which escapes all text
    if (hadFocus) el.querySelector("input").focus();
  }
  model.on("change:html", () => (load(), model.set("typed", [])));
  load();
  const waiting = JSON.parse(sessionStorage.getItem(unconfirmed()));
  const texts = (waiting ?? model.get("typed")).flat();
  all("input").forEach((box, i) => (box.value = texts[i] ?? ""));
  if (waiting) send("typed");
  return keepKeys((target) => el.contains(target), actionFor);
}

export default { render };
