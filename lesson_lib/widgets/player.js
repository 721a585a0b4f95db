// Shows a film. Python has decided what every frame holds; this applies it and reports input.

const SVG = "http://www.w3.org/2000/svg";
const SPEEDS = [1, 2, 4, 10, 30]; // steps a second
const PATIENCE = 2000; // milliseconds that the kernel may take to hear a click
const SILENT = "The kernel has not answered. If it is not busy, it was restarted: choose Run ▸ Run All Cells.";

function add(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

function addSvg(parent, [width, height], content) {
  const svg = parent.appendChild(document.createElementNS(SVG, "svg"));
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.style.maxWidth = `${width}px`;
  svg.innerHTML = content; // markup made by Python, which escapes all text
  return svg;
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text; // or a screen reader repeats it
}

async function unpack(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

// A picture with its words. Gives a function that shows a frame.
function buildPanel(parent, panel, sentence) {
  const figure = add(parent, "div", "ll-panel");
  if (panel.title) add(figure, "div", "ll-title", panel.title);
  const [width, height] = panel.size;
  const backdrop = `<image href="${panel.backdrop}" width="${width}" height="${height}"/>`;
  const svg = addSvg(figure, panel.size, backdrop + "<g></g>".repeat(panel.tracks.length));
  svg.classList.add("ll-picture");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", `${panel.title} The picture that the sentence describes.`);
  const groups = [...svg.children].slice(1);
  const shown = groups.map(() => -1);
  sentence ??= Object.assign(add(figure, "div", "ll-sentence"), { ariaLive: "polite" });
  const counts = add(figure, "div", "ll-counts");
  return (frame, said) => {
    panel.tracks.forEach(([frames, marks], i) => {
      const latest = frames.findLastIndex((since) => since <= frame);
      if (latest !== shown[i]) groups[i].innerHTML = marks[latest] ?? "";
      shown[i] = latest;
    });
    const [words, totals, , , , alarm] = panel.captions[frame];
    setText(sentence, said || words);
    setText(counts, totals);
    sentence.classList.toggle("ll-alarm", alarm);
  };
}

// The source. Gives a function that marks a row, and scrolls this box alone to it.
function buildSource(parent, source) {
  const box = add(parent, "div", "ll-source");
  const rows = source.map(([number, html]) => {
    const row = add(box, "div");
    add(row, "span", "ll-number", number);
    add(row, "code").innerHTML = html; // markup made by Python, which escapes all text
    return row;
  });
  const lengths = rows.map((row) => row.lastChild.textContent.length);
  parent.style.setProperty("--letters", Math.max(45, ...lengths.filter((it) => it <= 72)));
  return (index) => {
    box.querySelector(".ll-running")?.classList.remove("ll-running");
    const row = rows[index];
    if (!row) return;
    row.classList.add("ll-running");
    const top = row.offsetTop - box.scrollTop;
    if (top < 0 || top > box.clientHeight - 30) box.scrollTop = row.offsetTop - box.clientHeight / 2;
  };
}

// The variables. Gives a function that lists them, and keeps in view the first that has changed.
function buildPane(parent, rows) {
  const box = add(parent, "div", "ll-variables");
  box.setAttribute("aria-label", "Variables. Those that have just changed are marked.");
  return (shown) => {
    const top = box.scrollTop;
    box.replaceChildren();
    for (const [name, text, isNew] of shown.map((index) => rows[index])) {
      if (!name) {
        add(box, "div", "ll-call", text);
        continue;
      }
      const row = add(box, "div", isNew ? "ll-changed" : "");
      add(row, "b", "", name);
      add(row, "span", "", ` = ${text}`);
    }
    box.scrollTop = top;
    const { offsetTop } = box.querySelector(".ll-changed") ?? { offsetTop: top };
    if (offsetTop < top || offsetTop > top + box.clientHeight - 15) box.scrollTop = offsetTop;
  };
}

// Counts the chips that do not fit the strip, in place of cutting them off.
function fit(strip) {
  let more = [...strip.children].find((chip) => /^… [\d,]+ more$/.test(chip.textContent));
  while (strip.scrollWidth > strip.clientWidth && strip.children.length > (more ? 2 : 1)) {
    more ??= add(strip, "span", "ll-chip");
    const before = more.previousSibling;
    (before?.previousSibling || !more.nextSibling ? before : more.nextSibling).remove();
    const count = Number(more.textContent.replace(/\D/g, "")) + 1;
    more.textContent = `… ${count.toLocaleString("en")} more`;
  }
}

// The frontier. Gives a function that lists it, as buttons if one is to be picked.
function buildChips(parent, model, send) {
  const heading = add(parent, "div", "ll-heading");
  const strip = add(parent, "div", "ll-chips");
  let listed;
  function list(title, chips, second) {
    const picking = model.get("input") === "pick";
    const hadFocus = strip.contains(document.activeElement);
    setText(heading, chips.length || !title ? title : `${title}: empty`);
    strip.replaceChildren();
    chips.forEach(([name, numbers], index) => {
      const chip = add(strip, picking ? "button" : "span", "ll-chip");
      chip.classList.toggle("ll-second", index >= (second ?? Infinity));
      add(chip, "b", "", name);
      add(chip, "small", "", numbers);
      if (picking) chip.onclick = (event) => event.detail > 1 || send({ kind: "pick", index });
    });
    if (!picking) fit(strip);
    if (hadFocus) (strip.firstChild ?? parent.closest(".ll-player")).focus({ preventScroll: true });
  }
  new ResizeObserver(() => listed && model.get("input") !== "pick" && list(...listed)).observe(strip);
  return (...caption) => caption[1] === listed?.[1] || list(...(listed = caption));
}

function render({ model, el }) {
  const root = add(el, "div", "ll-player");
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  const bar = add(root, "div", "ll-bar");
  const sentence = add(root, "div", "ll-sentence");
  sentence.setAttribute("aria-live", "polite");
  const silence = Object.assign(add(root, "div", "ll-sentence ll-alarm", SILENT), { hidden: true });
  silence.setAttribute("role", "alert");
  const body = add(root, "div", "ll-body");
  let film, showFrame, timer, waiting, outdated, loaded;

  function send(message) {
    waiting ??= setTimeout(() => showSilence(true), PATIENCE);
    try {
      model.send({ ...message, step: model.get("step") });
    } catch {
      showSilence(true); // JupyterLab has closed the line already
    }
  }
  function showSilence(isSilent) {
    silence.hidden = !isSilent;
    sentence.hidden = isSilent || film.panels.length > 1;
  }
  model.on("msg:custom", () => ((waiting = clearTimeout(waiting)), showSilence(false)));

  const set = (name, value) => (model.set(name, value), model.save_changes());
  const go = (step) => set("step", Math.max(0, Math.min(step, model.get("last"))));
  const stops = (panel) => panel.modes[model.get("mode")] ?? panel.modes.step;
  const frameOf = (panel) => stops(panel)[model.get("step")] ?? stops(panel).at(-1);

  function pause() {
    timer = clearTimeout(timer);
    playButton.textContent = "Play";
  }
  function tick() {
    // One step for each painting of the page, so that a slow machine skips nothing.
    const advance = () => {
      if (timer !== mine) return;
      go(model.get("step") + 1);
      model.get("step") < model.get("last") ? tick() : pause();
    };
    const mine = (timer = setTimeout(() => requestAnimationFrame(advance), 1000 / speed.value));
  }
  function playOrPause() {
    if (timer) return pause();
    if (model.get("step") >= model.get("last")) go(0);
    playButton.textContent = "Pause";
    tick();
  }
  const jump = (step) => (pause(), go(step));
  const moves = {
    Home: () => jump(0),
    ArrowLeft: () => jump(model.get("step") - 1),
    " ": playOrPause,
    ArrowRight: () => jump(model.get("step") + 1),
    End: () => jump(Infinity),
  };
  const names = ["Start", "◂ Back", "Play", "Forward ▸", "End"];
  const buttons = Object.values(moves).map((onclick, i) =>
    Object.assign(add(bar, "button", "", names[i]), { onclick }),
  );
  const playButton = buttons[2];
  const speed = add(add(bar, "label", "", "Speed "), "select");
  SPEEDS.forEach((rate) => speed.add(new Option(`${rate} a second`, rate, false, rate === 4)));
  const mode = add(add(bar, "label", "", "Step by "), "select");
  const position = add(bar, "span", "ll-position");

  function seek(name, step) {
    const last = Math.max(...film.panels.map((panel) => panel.modes[name].length)) - 1;
    set("last", Math.max(model.get("last"), last)); // the slider keeps step ≤ last
    model.set("mode", name);
    set("step", Math.max(0, Math.min(step, last)));
    set("last", last);
  }
  mode.onchange = () => {
    const [panel] = film.panels;
    pause();
    seek(mode.value, panel.modes[mode.value].findLastIndex((stop) => stop <= frameOf(panel)));
  };

  // What a key does here, if anything. In a menu, ↑ and ↓ stay the menu's.
  function actionFor({ key, target }) {
    const [input, isArrow] = [model.get("input"), key.startsWith("Arrow")];
    const presses = [" ", "Enter"].includes(key);
    if (target.matches("select") ? !/Left|Right/.test(key) : target.matches("button") && presses) return;
    if (input === "walk" && (isArrow || key === "Home")) return () => send({ kind: "key", key });
    if (input === "paint" && (isArrow || presses) && !bar.contains(target)) {
      return () => (root.focus({ preventScroll: true }), send({ kind: "key", key }));
    }
    if (input === "pick" && isArrow) {
      const sibling = /Left|Up/.test(key) ? "previousSibling" : "nextSibling";
      return () => (target.matches(".ll-chip") ? target[sibling] : root.querySelector(".ll-chip"))?.focus();
    }
    return bar.hidden ? undefined : moves[key];
  }

  // The buttons and menus above a player count as its own. Sliders and text boxes keep their keys.
  const isOwn = (target) =>
    root.contains(target) || (target.matches("button, select") && root.closest(".ll-box")?.contains(target));
  const listening = new AbortController();
  const listen = (type, listener) =>
    document.addEventListener(type, (event) => isOwn(event.target) && listener(event), {
      capture: true,
      signal: listening.signal,
    });
  let byKeyboard = false;
  listen("pointerdown", () => (byKeyboard = false));
  listen("change", () => byKeyboard || root.focus({ preventScroll: true }));

  // JupyterLab hears each key that is let through. Stop those used here, and no others: Ctrl+S must save.
  listen("keydown", (event) => {
    const { key, target } = event;
    byKeyboard = true;
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || key === "Escape") return;
    const action = actionFor(event);
    const isNative = target.matches("select") || (target.matches("button") && [" ", "Enter"].includes(key));
    if (action || (event.repeat && target.matches(".ll-chip"))) event.preventDefault();
    if (action || isNative) event.stopPropagation();
    action?.();
  });

  let dragged; // where the pointer was last reported
  function report(kind, event) {
    const toPicture = body.querySelector(".ll-picture").getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
    if (kind === "drag" && Math.hypot(x - dragged.x, y - dragged.y) < 4) return;
    dragged = { x, y };
    send({ kind, x, y });
  }
  const isOnPicture = (event) => !event.button && event.target.closest(".ll-picture");
  // The second half of a double click would answer the next question.
  body.onclick = (event) => {
    if (model.get("input") === "pick" && isOnPicture(event) && event.detail < 2) report("press", event);
  };
  body.onpointerdown = (event) => {
    if (!["paint", "walk"].includes(model.get("input")) || !isOnPicture(event)) return;
    body.setPointerCapture(event.pointerId);
    pause();
    report("press", event);
  };
  const isDragging = (event) => body.hasPointerCapture(event.pointerId);
  body.onpointermove = (event) => isDragging(event) && report("drag", event);
  body.onlostpointercapture = () => send({ kind: "release" });

  function update() {
    if (!film) return;
    showFrame();
    mode.value = model.get("mode");
    position.textContent = `${model.get("step")} of ${model.get("last")}`;
    root.dataset.step = model.get("step");
  }

  async function load(isNew) {
    const bytes = model.get("film");
    const unpacked = await unpack(bytes);
    if (bytes !== model.get("film")) return; // a newer one is on its way
    film = unpacked;
    const [first] = film.panels;
    const alone = film.panels.length === 1;
    body.replaceChildren();
    const top = add(body, "div", "ll-top");
    const left = add(top, "div", "ll-pictures");
    const grid = add(left, "div", "ll-grid");
    grid.style.setProperty("--columns", film.columns);
    left.style.flexBasis = `${(first.size[0] + 10) * film.columns - 10}px`;
    const panels = film.panels.map((panel) => buildPanel(grid, panel, alone ? sentence : null));
    if (film.legend) {
      const legend = addSvg(left, [Math.max(520, first.size[0]), 24], film.legend);
      legend.classList.add("ll-legend");
      if (alone) grid.querySelector(".ll-picture").after(legend);
    }
    const side = film.source.length ? add(top, "div", "ll-side") : null;
    const markRow = side && buildSource(side, film.source);
    const listVariables = side && film.variables.length ? buildPane(side, film.variables) : null;
    const hasChips = first.captions.some(([, , heading]) => heading);
    const listChips = hasChips ? buildChips(add(body, "div", "ll-frontier"), model, send) : null;
    if (film.note) add(body, "div", "ll-note", film.note);
    const cursor = grid.querySelector(".ll-picture").appendChild(document.createElementNS(SVG, "g"));
    showFrame = () => {
      film.panels.forEach((panel, i) => panels[i](frameOf(panel), outdated ? "" : model.get("said")));
      cursor.innerHTML = model.get("cursor"); // markup made by Python
      const [, , heading, chips, row, , variables, second] = first.captions[frameOf(first)];
      markRow?.(row);
      listVariables?.(variables);
      listChips?.(heading, chips, second);
    };
    const named = (name) => new Option(name === "step" ? film.unit : name, name);
    mode.replaceChildren(...Object.keys(first.modes).sort().reverse().map(named));
    mode.parentNode.hidden = mode.length < 2;
    showSilence(false);
    root.setAttribute("aria-label", `Search player. ${model.get("input") ? film.note : "The arrow keys step, and Space plays."}`);
    root.dataset.input = model.get("input");
    const kept = model.get("mode") in first.modes ? model.get("mode") : "step";
    const stay = model.get("step") < model.get("last") ? model.get("step") : Infinity;
    if (isNew) seek(kept, model.get("opening") < 0 ? stay : model.get("opening"));
    bar.hidden = ["pick", "walk"].includes(model.get("input")) || !model.get("last");
    loaded = bytes;
    update();
  }

  model.on("change:film", () => (pause(), load(true)));
  // What the kernel has said belongs to one step. In a game, the kernel changes the step too.
  model.on("change:step", () => (outdated = !bar.hidden && loaded === model.get("film")));
  model.on("change:said", () => (outdated = false));
  for (const name of ["step", "last", "mode", "said", "cursor"]) model.on(`change:${name}`, update);
  load(false);
  return () => (pause(), listening.abort());
}

export default { render };
