// Runs the player in a page with no kernel: a stand-in for the widget's model, and a slider.

function mount(box, packed, step, last) {
  const animation = Uint8Array.from(atob(packed), (char) => char.charCodeAt(0));
  const state = { animation, step, last, mode: "step", said: "", cursor: "", input: "" };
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
  const slider = Object.assign(add(box, "input"), { type: "range", max: last, value: step, ariaLabel: "Step" });
  slider.style.cssText = "width: 98%; max-width: 1100px";
  slider.oninput = () => model.set("step", Number(slider.value));
  render({ model, el: add(box, "div") });
}
