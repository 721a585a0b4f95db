// Runs the player in a page with no kernel: a stand-in for the widget's model, and a slider.

function mount(el, packed, step, last) {
  const film = Uint8Array.from(atob(packed), (char) => char.charCodeAt(0));
  const state = { film, step, last, mode: "step", said: "", cursor: "", input: "" };
  const events = new EventTarget();
  const model = {
    get: (name) => state[name],
    on: (event, listener) => events.addEventListener(event, listener),
    save_changes() {},
    set(name, value) {
      state[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
      Object.assign(slider, { max: state.last, value: state.step });
    },
  };
  const slider = Object.assign(add(el, "input"), { type: "range", max: last, value: step });
  slider.style.cssText = "width: 98%; max-width: 1100px";
  slider.setAttribute("aria-label", "Step");
  slider.oninput = () => model.set("step", Number(slider.value));
  render({ model, el });
}
