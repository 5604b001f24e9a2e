/** What a person sees around a "play this" link: the task before the walk, and how to send it back after. */
import { useComputed, useSignal } from "@preact/signals";
import { Download, Flag, RotateCcw, Send } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { PlayHud } from "../../generated/outputs.js";
import { studio } from "../engine";
import { Comparison } from "../play/OwnWalk";
import { fileStem, saveBlob } from "../state/download";
import { isRefusal } from "../state/editor";
import { level } from "../state/level";
import { isWaiting, ownWalk, startPlaying, stopPlaying } from "../state/play";
import { Slot } from "../store/slot";
import { Labelled } from "../ui/Labelled";
import { focusView } from "../view/keys";
import { base } from "./address";
import { CopyBox } from "./CopyBox";
import { mode } from "./mode";

const lastName = new Slot<string>("localStorage", "walker");

export function GuestWalk() {
  const walk = ownWalk.value;
  if (walk?.outcome) return <SendBack walk={walk} />;
  if (!walk || !isWaiting.value) return null;
  return walk.seconds > 0 ? <Paused walk={walk} /> : <Task />;
}

function Task() {
  const hasExit = level.value.types.some(([name]) => name === "final_goal");
  return (
    <div class="island ending guest task">
      <h2>{level.value.name}</h2>
      <span>
        {hasExit ? "Find the exit." : "Explore, and choose Leave when you have seen enough."} The clock starts
        when you move. Afterwards you can send your walk to whoever made the level.
      </span>
    </div>
  );
}

function Paused({ walk }: { walk: PlayHud }) {
  const givesUp = useSignal(false);
  const giveUp = () => {
    givesUp.value = true;
  };
  const goOn = () => {
    isWaiting.value = false;
    focusView();
  };
  if (givesUp.value) return <SendBack walk={walk} />;
  return (
    <div class="island ending guest">
      <h2>Paused</h2>
      <p>
        <button type="button" class="outlined" onClick={giveUp}>
          <Flag /> Stop here
        </button>
        <button type="button" class="primary" onClick={goOn}>
          Keep going
        </button>
      </p>
    </div>
  );
}

function SendBack({ walk }: { walk: PlayHud }) {
  const name = useSignal(useMemo(() => lastName.read() ?? "", []));
  const url = useComputed(() => walkLink(name.value)).value;
  const rename = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    name.value = currentTarget.value;
    lastName.write(name.value);
  };
  const again = () => {
    startPlaying();
    focusView();
  };
  const lookAround = () => {
    stopPlaying();
    mode.value = "view";
  };
  const title =
    walk.outcome === "finished" ? "You reached the exit" : walk.outcome ? "You died" : "You stopped";
  return (
    <section class="island ending guest" aria-label="Send your walk back">
      <div role="alert">
        <h2>{title}</h2>
      </div>
      <Comparison walk={walk} />
      <Labelled label="Your name (optional)">
        {(id) => <input id={id} type="text" maxLength={40} value={name.value} onInput={rename} />}
      </Labelled>
      {url ? <Ways url={url} name={name.value} /> : <span>This walk is too long to send.</span>}
      <p class="onward">
        <button type="button" onClick={again}>
          <RotateCcw /> Again
        </button>
        <button type="button" onClick={lookAround}>
          See the whole level
        </button>
      </p>
    </section>
  );
}

function Ways({ url, name }: { url: string; name: string }) {
  const save = () =>
    saveBlob(
      new Blob([`${url}\n`], { type: "text/plain" }),
      `${fileStem(`${level.value.name} ${name}`)}.walk.txt`,
    );
  // It rejects when the person closes the phone's sheet.
  const hand = () => navigator.share({ text: url }).catch(() => {});
  return (
    <>
      <CopyBox label="Send this back to whoever made the level" verb="Copy" text={url} isMain />
      <p>
        <button type="button" class="outlined" onClick={save}>
          <Download /> Download as a file
        </button>
        {"share" in navigator && (
          <button type="button" class="outlined" onClick={hand}>
            <Send /> Send…
          </button>
        )}
      </p>
    </>
  );
}

function walkLink(name: string) {
  try {
    return studio.makeWalkLink(name, base.value).url;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return undefined;
  }
}
