// Asks for a guess. Once there is one, guess.css lets the reasons be seen, here and in the next cell.

function render({ model, el }) {
  const { question, answer, options, colour } = model.get("asked");
  const root = Object.assign(add(el, "div", "ll-guess mathjax_ignore"), { tabIndex: -1 });
  root.style.borderColor = colour;
  add(root, "b", "", "Guess first. ");
  root.append(question);
  const form = add(root, "form");
  const verdict = Object.assign(add(root, "div"), { role: "status" });
  const box = options.length ? null : add(form, "input");
  if (box) Object.assign(box, { type: "number", step: "any", required: true, ariaLabel: question });
  // A number box drops a comma, which would turn 1,5 into 15.
  box?.addEventListener("beforeinput", (event) => {
    if (event.data !== "," || !answer.includes(".") || Math.abs(answer) >= 1000) return;
    event.preventDefault();
    document.execCommand("insertText", false, ".");
  });
  for (const option of box ? ["That is my guess"] : options) add(form, "button", "", option);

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
  if (model.get("committed")?.length) settle(...model.get("committed"));
  return keepKeys(
    (target) => root.contains(target),
    ({ key, target }) => (key === "Enter" && target === box ? () => form.requestSubmit() : undefined),
  );
}

export default { render };
