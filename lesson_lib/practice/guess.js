// Asks for a guess. Once there is one, guess.css lets the run and the next cell's reason be seen.

function render({ model, el }) {
  const { question, answer, options, colour } = model.get("asked");
  const add = (parent, tag, properties) => Object.assign(parent.appendChild(document.createElement(tag)), properties);
  const root = add(el, "div", { className: "ll-guess mathjax_ignore", tabIndex: -1 });
  root.style.borderColor = colour;
  add(root, "b", { textContent: "Guess first. " });
  root.append(question);
  const form = add(root, "form");
  const verdict = add(root, "div", { role: "status" });
  const box = options.length ? null : add(form, "input", { type: "number", step: "any", required: true, ariaLabel: question });
  for (const textContent of box ? ["That is my guess"] : options) add(form, "button", { textContent });

  function settle(guessed, answerThen) {
    const isRight = box ? Number(guessed) === Number(answer.replaceAll(",", "")) : guessed === answer;
    verdict.textContent = isRight ? `✓ You said ${answer}, and that is right.` : `You said ${guessed}. The answer is ${answer}.`;
    if (answerThen !== answer) verdict.textContent = `The answer was ${answerThen}. With your changes, it is ${answer}.`;
    root.dataset.done = "";
    form.remove();
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    const guessed = box ? box.value : event.submitter.textContent;
    root.focus({ preventScroll: true });
    settle(guessed, answer);
    root.closest(".jp-Cell, .cell")?.nextElementSibling?.querySelector("details.why")?.setAttribute("open", "");
    model.set("committed", [guessed, answer]);
    model.save_changes();
  };
  // JupyterLab would take these two for its own shortcuts.
  form.onkeydown = (event) => ["Enter", " "].includes(event.key) && !event.shiftKey ? event.stopPropagation() : undefined;
  if (model.get("committed")?.length) settle(...model.get("committed"));
}

export default { render };
