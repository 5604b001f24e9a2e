import { render } from "preact";
import sample from "../../levels/abbey.footfall.json?raw";
import { App } from "./App";
import { startEngine } from "./engine";
import { showLevel } from "./state/level";
import { describe, notify } from "./state/notices";
import { startRun } from "./state/run";
import "./style/base.css";
import "./style/layout.css";
import "./style/panel.css";

async function start(root: HTMLElement) {
  await startEngine();
  addEventListener("error", (event) => {
    if (event.error)
      notify("error", "Something went wrong. Save your level, then reload the page.", [
        describe(event.error),
      ]);
  });
  showLevel(sample, "abbey");
  root.replaceChildren();
  render(<App />, root);
  void startRun();
}

const root = document.getElementById("app") as HTMLElement;
start(root).catch((error) => {
  root.replaceChildren();
  render(
    <p class="plain-message" role="alert">
      Footfall could not start: {describe(error)}. It needs a recent browser with WebAssembly.
    </p>,
    root,
  );
});
