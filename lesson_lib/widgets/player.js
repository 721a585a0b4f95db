// Shows an animation. Python has decided what each frame holds; this applies it and reports input.

const SVG = "http://www.w3.org/2000/svg";
const SPEEDS = [1, 2, 4, 10, 30]; // steps a second

function addSvg(parent, [width, height], content) {
  const svg = parent.appendChild(document.createElementNS(SVG, "svg"));
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.style.setProperty("--pixels", width);
  svg.innerHTML = content; // markup made by Python, which escapes all text
  return svg;
}

// Makes the element hold changing words, with room for the longest. Gives a function that sets them.
function wordsIn(element, texts) {
  element.classList.add("ll-words");
  element.dataset.longest = texts.reduce((a, b) => (b.length > a.length ? b : a), "");
  const span = element.firstChild ?? add(element, "span");
  return (text) => {
    if (span.textContent !== text) span.textContent = text; // or a screen reader repeats it
  };
}

async function unpack(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

// A picture with its words. Gives a function that shows a frame.
function buildPanel(parent, panel, sentence, allCaptions) {
  const figure = add(parent, "div", "ll-panel");
  if (panel.title) add(figure, "div", "ll-title", panel.title);
  const [width, height] = panel.size;
  const holder = add(figure, "div", "ll-frame");
  holder.style.setProperty("--ratio", width / height);
  const background = panel.background ? `<image href="${panel.background}" width="${width}" height="${height}"/>` : "<g></g>";
  const svg = addSvg(holder, panel.size, background + "<g></g>".repeat(panel.tracks.length));
  svg.classList.add("ll-picture");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", `${panel.title} The picture that the sentence describes.`);
  const groups = [...svg.children].slice(1);
  const shown = groups.map(() => -1);
  sentence ??= Object.assign(add(figure, "div", "ll-sentence"), { ariaLive: "polite" });
  const say = wordsIn(sentence, allCaptions.map(([words, , , , , alarm]) => (alarm ? "" : words)));
  const count = wordsIn(add(figure, "div", "ll-counts"), allCaptions.map(([, totals]) => totals));
  return (frame, said) => {
    panel.tracks.forEach(([frames, marks], i) => {
      const latest = frames.findLastIndex((since) => since <= frame);
      if (latest !== shown[i]) groups[i].innerHTML = marks[latest] ?? "";
      shown[i] = latest;
    });
    const [words, totals, , , , alarm] = panel.captions[frame];
    say(said || words);
    count(totals);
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

// Takes out the chips that do not fit the strip, and counts them with those that were `hidden`.
function fit(strip, hidden, gap) {
  const afterGap = strip.children[gap];
  const more = add(strip, "span", "ll-chip");
  afterGap?.before(more);
  for (let count = hidden; ; count++) {
    more.textContent = `… ${count.toLocaleString("en")} more`;
    more.hidden = !count;
    if (strip.scrollWidth <= strip.clientWidth || strip.children.length <= 2) break;
    const before = [...strip.children].indexOf(more);
    (2 * before >= strip.children.length - 1 ? more.previousSibling : more.nextSibling).remove();
  }
  if (more.hidden) more.remove();
}

// The frontier. Gives a function that lists it, as buttons if one is to be picked.
function buildChips(parent, model, send) {
  const heading = add(parent, "div", "ll-heading");
  const strip = add(parent, "div", "ll-chips");
  let listed;
  function list(title, chips, second, hidden, gap) {
    const picking = model.get("input") === "pick";
    const hadFocus = strip.contains(document.activeElement);
    heading.textContent = chips.length || !title ? title : `${title}: empty`;
    strip.replaceChildren();
    chips.forEach(([name, numbers], index) => {
      const chip = add(strip, picking ? "button" : "span", "ll-chip");
      chip.classList.toggle("ll-second", index >= (second ?? Infinity));
      add(chip, "b", "", name);
      add(chip, "small", "", numbers);
      if (picking) chip.onclick = (event) => event.detail > 1 || send({ kind: "pick", index });
    });
    if (!picking) fit(strip, hidden, gap);
    if (hadFocus) (strip.firstChild ?? parent.closest(".ll-player")).focus({ preventScroll: true });
  }
  new ResizeObserver(() => listed && model.get("input") !== "pick" && list(...listed)).observe(strip);
  return (...caption) => caption[1] === listed?.[1] || list(...(listed = caption));
}

function render({ model, el }) {
  const root = Object.assign(add(el, "div", "ll-player ll-colours"), { tabIndex: 0, role: "group" });
  const bar = add(root, "div", "ll-bar");
  const steps = add(bar, "div", "ll-steps");
  const sentence = Object.assign(add(root, "div", "ll-sentence"), { ariaLive: "polite" });
  const silence = Object.assign(add(root, "div", "ll-sentence ll-alarm", SILENT), { hidden: true, role: "alert" });
  const body = add(root, "div", "ll-body");
  const box = () => root.closest(".ll-box"); // it also holds the slider, and any other controls
  const isFull = () => box()?.matches(".ll-full");
  let animation, showFrame, timer, outdated, loaded;

  const toKernel = lineToKernel(model, () => showSilence(true));
  const send = (message) => toKernel({ ...message, step: model.get("step") });
  function showSilence(isSilent) {
    silence.hidden = !isSilent;
    sentence.hidden = isSilent || animation.panels.length > 1;
  }
  model.on("msg:custom", () => showSilence(false));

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
    Object.assign(add(steps, "button", "", names[i]), { onclick }),
  );
  const playButton = buttons[2];
  const speed = add(add(steps, "label", "", "Speed "), "select");
  SPEEDS.forEach((rate) => speed.add(new Option(`${rate} a second`, rate, false, rate === 4)));
  const mode = add(add(steps, "label", "", "Step by "), "select");
  const position = add(steps, "span", "ll-position");

  function seek(name, step) {
    const last = Math.max(...animation.panels.map((panel) => panel.modes[name].length)) - 1;
    set("last", Math.max(model.get("last"), last)); // the slider keeps step ≤ last
    model.set("mode", name);
    set("step", Math.max(0, Math.min(step, last)));
    set("last", last);
  }
  mode.onchange = () => {
    const [panel] = animation.panels;
    pause();
    seek(mode.value, panel.modes[mode.value].findLastIndex((stop) => stop <= frameOf(panel)));
  };

  const again = Object.assign(add(bar, "button", "", "Start over"), { onclick: () => send({ kind: "again" }) });
  const fullButton = Object.assign(add(bar, "button"), { hidden: !document.fullscreenEnabled });
  fullButton.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : box().requestFullscreen());
  function fillOrNot() {
    const isOnFullScreen = Boolean(document.fullscreenElement) && document.fullscreenElement === box();
    const hasTheWindow = box()?.parentNode === document.body && innerWidth >= 900 && innerHeight >= 500;
    box()?.classList.toggle("ll-full", isOnFullScreen || hasTheWindow);
    fullButton.textContent = isOnFullScreen ? "Leave full screen" : "Full screen";
    if (isOnFullScreen) root.focus(); // so that Space plays, and does not press the button again
  }

  // What a key does here, if anything. A presenter's remote sends Page Down and Page Up, or arrows.
  function actionFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
    const [input, isArrow, presses] = [model.get("input"), key.startsWith("Arrow"), [" ", "Enter"].includes(key)];
    if (key === "F5" && document.fullscreenElement) return () => {}; // a remote's "start" would reload the page
    if (ctrlKey || metaKey || altKey || shiftKey || target.matches("[type=text]")) return;
    if (target.matches(".noUi-handle") && /Arrow|Home|End/.test(key)) return "pass"; // to that slider
    if (target.matches("select") ? !/Left|Right|Page/.test(key) : target.matches("button") && presses) return;
    if (input === "walk" && (isArrow || key === "Home")) return () => send({ kind: "key", key });
    if (input === "paint" && (isArrow || presses) && !bar.contains(target)) {
      return () => (root.focus({ preventScroll: true }), send({ kind: "key", key }));
    }
    if (input === "pick" && isArrow) {
      const sibling = /Left|Up/.test(key) ? "previousSibling" : "nextSibling";
      return () => (target.matches(".ll-chip") ? target[sibling] : root.querySelector(".ll-chip"))?.focus();
    }
    if (steps.hidden) return;
    if (isFull() && /Down|Up/.test(key)) return /Down/.test(key) ? moves.ArrowRight : moves.ArrowLeft;
    return moves[key];
  }
  const isOwn = (target) => isFull() || box()?.contains(target);
  const letKeysGo = keepKeys(isOwn, actionFor);

  // After a choice with the mouse in a menu, the arrow keys step again.
  const listening = new AbortController();
  const listen = (type, listener) => addEventListener(type, listener, { capture: true, signal: listening.signal });
  let byKeyboard = false;
  listen("pointerdown", () => (byKeyboard = false));
  listen("keydown", () => (byKeyboard = true));
  listen("change", ({ target }) => {
    if (!byKeyboard && target.matches("select") && isOwn(target)) root.focus({ preventScroll: true });
  });
  listen("fullscreenchange", fillOrNot);
  listen("resize", fillOrNot);
  fillOrNot();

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
    if (!animation) return;
    showFrame();
    mode.value = model.get("mode");
    position.textContent = `${model.get("step")} of ${model.get("last")}`;
    root.dataset.step = model.get("step");
  }

  async function load(isNew) {
    const bytes = model.get("animation");
    const unpacked = await unpack(bytes);
    if (bytes !== model.get("animation")) return; // a newer one is on its way
    animation = unpacked;
    const [first] = animation.panels;
    const alone = animation.panels.length === 1;
    body.replaceChildren();
    const top = add(body, "div", "ll-top");
    const left = add(top, "div", "ll-pictures");
    const grid = add(left, "div", "ll-grid");
    grid.style.setProperty("--columns", animation.columns);
    left.style.setProperty("--width", `${(first.size[0] + 10) * animation.columns - 10}px`);
    const captions = animation.panels.flatMap((panel) => panel.captions);
    const panels = animation.panels.map((panel) => buildPanel(grid, panel, alone ? sentence : null, captions));
    const [[, legendHeight], legendMarks] = animation.legend;
    if (legendHeight) {
      const legend = addSvg(left, [Math.max(520, first.size[0]), legendHeight], legendMarks);
      legend.classList.add("ll-legend");
      if (alone) grid.querySelector(".ll-frame").after(legend);
    }
    const side = animation.source.length ? add(top, "div", "ll-side") : null;
    const markRow = side && buildSource(side, animation.source);
    const listVariables = side && animation.variables.length ? buildPane(side, animation.variables) : null;
    const hasChips = first.captions.some(([, , heading]) => heading);
    const listChips = hasChips ? buildChips(add(body, "div", "ll-frontier"), model, send) : null;
    if (animation.note) add(body, "div", "ll-note", animation.note);
    const cursor = grid.querySelector(".ll-picture").appendChild(document.createElementNS(SVG, "g"));
    showFrame = () => {
      animation.panels.forEach((panel, i) => panels[i](frameOf(panel), outdated ? "" : model.get("said")));
      cursor.innerHTML = model.get("cursor"); // markup made by Python
      const [, , heading, chips, row, , variables, second, hidden, gap] = first.captions[frameOf(first)];
      markRow?.(row);
      listVariables?.(variables);
      listChips?.(heading, chips, second, hidden, gap);
    };
    const named = (name) => new Option(name === "step" ? animation.unit : name, name);
    mode.replaceChildren(...Object.keys(first.modes).sort().reverse().map(named));
    mode.parentNode.hidden = mode.length < 2;
    showSilence(false);
    root.setAttribute("aria-label", `Search player. ${model.get("input") ? animation.note : "The arrow keys step, and Space plays."}`);
    root.dataset.input = model.get("input");
    const kept = model.get("mode") in first.modes ? model.get("mode") : "step";
    const stay = model.get("step") < model.get("last") ? model.get("step") : Infinity;
    if (isNew) seek(kept, model.get("opening") < 0 ? stay : model.get("opening"));
    steps.hidden = ["pick", "walk"].includes(model.get("input")) || !model.get("last");
    again.hidden = model.get("input") !== "pick";
    loaded = bytes;
    update();
  }

  model.on("change:animation", () => (pause(), load(true)));
  // What the kernel has said belongs to one step. In a game, the kernel changes the step too.
  model.on("change:step", () => (outdated = !steps.hidden && loaded === model.get("animation")));
  model.on("change:said", () => (outdated = false));
  for (const name of ["step", "last", "mode", "said", "cursor"]) model.on(`change:${name}`, update);
  load(false);
  return () => (pause(), letKeysGo(), listening.abort());
}

export default { render };
