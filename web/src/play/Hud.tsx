import { ArrowBigUp, LogOut, RotateCcw, SwitchCamera } from "lucide-preact";
import type { PlayHud } from "../../generated/outputs.js";
import { studio } from "../engine";
import { GuestWalk } from "../share/GuestWalk";
import { mode } from "../share/mode";
import { setup } from "../state/editor";
import { level } from "../state/level";
import { leavePlay, ownWalk, startPlaying, stopPlaying } from "../state/play";
import { isTouch } from "../ui/screen";
import { focusView } from "../view/keys";
import { isLocked, jump, STICK_REACH, stick } from "./controls";
import { Gear } from "./Gear";
import { Comparison } from "./OwnWalk";

/** What lies over the view while a person plays. */
export function Hud() {
  const walk = ownWalk.value;
  if (!walk) return null;
  const { jump_height: jumpHeight, view } = setup.value.player;
  const switchView = () => {
    studio.switchView();
    focusView();
  };
  return (
    <>
      <h1 class="unseen">Playing {level.value.name}</h1>
      <Gear walk={walk} />
      <section class="island bar hud" aria-label="Your walk">
        <b>{walk.seconds.toFixed(1)} s</b>
        <span>{walk.distance.toFixed(0)} m</span>
        {walk.mandatory_left > 0 && <span>{keyItems(walk)} to find</span>}
        <hr />
        {view !== "side" && (
          <button type="button" onClick={switchView}>
            <SwitchCamera /> <span class="words">Change view</span> {!isTouch.value && <kbd>V</kbd>}
          </button>
        )}
        <button type="button" onClick={leavePlay}>
          <LogOut /> <span class="words">Leave</span> {!isTouch.value && <kbd>Esc</kbd>}
        </button>
      </section>
      <p class="hud-news" aria-live="polite">
        {!walk.outcome && news(walk)}
      </p>
      {mode.value === "play" ? <GuestWalk /> : walk.outcome && <Ending walk={walk} />}
      {jumpHeight > 0 && (
        <button type="button" class="island jump" aria-label="Jump" onPointerDown={jump}>
          <ArrowBigUp />
        </button>
      )}
      <Stick />
      <div class="dock">
        <p class="hint">
          {view === "side" ? sideHint(jumpHeight > 0) : walk.hold ? HOLDS[walk.hold] : hint(jumpHeight > 0)}
        </p>
      </div>
    </>
  );
}

const HOLDS = {
  ladder: "Go forward to climb · Look down, or go back, to climb down",
  water: "Look down and go forward to dive · Swim against a low bank to climb out",
};

function keyItems({ mandatory_left: left }: PlayHud) {
  return left === 1 ? "1 key item" : `${left} key items`;
}

function news(walk: PlayHud) {
  if (walk.exit_is_shut) return `The exit is shut: ${keyItems(walk)} to find`;
  if (walk.deep_fall) return `A fall of ${walk.deep_fall.toFixed(1)} m, which simulated players do not take`;
  if (walk.advice) return walk.advice;
  const appeared = walk.just_appeared ? ` · ${walk.just_appeared} has appeared` : "";
  return (
    walk.just_visited && `${walk.just_destroyed ? "Destroyed" : "Found"}: ${walk.just_visited}${appeared}`
  );
}

function hint(jumps: boolean) {
  if (isTouch.value) return "Drag on the left to walk, and on the right to look";
  const shoots = ownWalk.value?.fight ? " · A click or F shoots" : "";
  const look = isLocked.value ? "The mouse looks" : "Click to look with the mouse";
  return `WASD or arrows to walk${jumps ? " · Space jumps" : ""}${shoots} · ${look}`;
}

function sideHint(jumps: boolean) {
  if (isTouch.value) return "Drag on the left to run";
  return `Left and right, or A and D, to run${jumps ? " · Space or up jumps" : ""}${ownWalk.value?.fight ? " · F shoots" : ""}`;
}

function Ending({ walk }: { walk: PlayHud }) {
  const again = () => {
    startPlaying();
    focusView();
  };
  return (
    <div class="island ending" role="alert">
      <h2>{walk.outcome === "finished" ? "You reached the exit" : "You died"}</h2>
      {walk.killer && <p>Killed by {walk.killer}</p>}
      <Comparison walk={walk} />
      <p>
        <button type="button" class="outlined" onClick={again}>
          <RotateCcw /> Again
        </button>
        <button type="button" class="primary" onClick={stopPlaying}>
          See your path
        </button>
      </p>
    </div>
  );
}

function Stick() {
  if (!stick.value) return null;
  const { x, y, right, down } = stick.value;
  return (
    <div class="stick" style={{ left: `${x}px`, top: `${y}px` }}>
      <span style={{ translate: `${right * STICK_REACH}px ${down * STICK_REACH}px` }} />
    </div>
  );
}
