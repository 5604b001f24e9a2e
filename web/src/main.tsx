import { render } from "preact";
import { App } from "./App";
import { startEngine } from "./engine";
import { registerFileActions } from "./panel/FileBar";
import { Halted } from "./panel/Halted";
import { registerShareActions } from "./share/actions";
import { followLinks, openFirstOrLink } from "./share/opening";
import { startAutosave } from "./state/autosave";
import { describe, notify } from "./state/notices";
import { keepForOffline } from "./state/offline";
import { halted, isPanic, onFault, watchForFaults } from "./state/recovery";
import { loadShelf } from "./store/shelf";
import "./style/base.css";
import "./style/layout.css";
import "./style/tools.css";
import "./style/marks.css";
import "./style/play.css";
import "./style/panel.css";
import "./style/field.css";
import "./style/dialog.css";
import "./style/side.css";

async function start(root: HTMLElement) {
  const restart = watchForFaults();
  halted.subscribe((cause) => {
    if (cause === undefined) return;
    // Unmounting would call the engine, so the old page is only taken out of sight.
    root.remove();
    render(<Halted cause={cause} />, document.body.appendChild(document.createElement("div")));
  });
  await Promise.all([startEngine(), loadShelf()]);
  startAutosave();
  const leftInAddress = await openFirstOrLink(restart);
  if (restart && !restart.isRepeated)
    notify("warning", "Footfall restarted after a fault", ["Your level is as you left it.", restart.cause]);
  registerFileActions();
  registerShareActions();
  root.replaceChildren();
  render(<App />, root);
  followLinks(leftInAddress);
  // Without it the page works all the same, online.
  keepForOffline().catch(() => {});
}

const root = document.getElementById("app") as HTMLElement;
start(root).catch((error) => {
  if (isPanic(error)) return onFault(error);
  root.replaceChildren();
  render(
    <p class="plain-message" role="alert">
      Footfall could not start: {describe(error)}. It needs a recent browser with WebAssembly.
    </p>,
    root,
  );
});
