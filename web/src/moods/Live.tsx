import { Pause, Play, RotateCcw } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { describe } from "../state/notices";
import { held, hold, inHand, isPlaying, keysOf, PARTS, type Part, play } from "./playing";
import { message, mood, type Sheet } from "./state";

export function Live(now: Sheet) {
  useEffect(() => {
    const playing = new AbortController();
    play(playing.signal).catch((error) => {
      message.value = { refusals: [describe(error)] };
    });
    return () => playing.abort();
  }, []);
  return (
    <div class="live">
      <div>
        <p class="quiet">Hold an action's key, and a modifier's with it. A click keeps one on.</p>
        <div class="moves">
          {PARTS.map((part) => (
            <Moves key={part} now={now} part={part} />
          ))}
        </div>
      </div>
      <div>
        <Levels {...now} />
        <div class="control">
          <button type="button" onClick={() => (isPlaying.value = !isPlaying.value)}>
            {isPlaying.value ? <Pause /> : <Play />} {isPlaying.value ? "Hold still" : "Let time pass"}
          </button>
          <button type="button" onClick={() => (mood.value = now.atRest)}>
            <RotateCcw /> Back to rest
          </button>
        </div>
      </div>
    </div>
  );
}

function Moves({ now, part }: { now: Sheet; part: Part }) {
  const [keys, played] = [keysOf(now, part), inHand(now, part)];
  const choose = (name: string, isOn: boolean) => {
    held.value = held.value.filter((each) => each.part !== part);
    hold(part, name, isOn);
  };
  return (
    <section>
      <h3>{part === "actions" ? "Action" : "Modifier"}</h3>
      {now.rules[part].map((name, at) => (
        <button
          key={name}
          type="button"
          class="outlined"
          aria-pressed={at === played}
          onClick={() => choose(name, at !== played)}
        >
          <span class="clipped">{name}</span> {keys[at] && <kbd>{keys[at]}</kbd>}
        </button>
      ))}
    </section>
  );
}

function Levels({ rules: { affects }, atRest }: Sheet) {
  const { values, prevailing } = mood.value ?? atRest;
  return (
    <>
      <h3>Prevailing affect</h3>
      <p class="prevailing clipped" aria-live="polite">
        {affects[prevailing]?.name}
      </p>
      <ul class="levels-of-affect">
        {affects.map(({ name, equilibrium }, at) => (
          <li key={name} class={at === prevailing ? "prevails" : undefined}>
            <span class="clipped">{name}</span>
            <span class="rail" style={{ "--value": values[at], "--rest": equilibrium }} />
            <span>{values[at]?.toFixed(3)}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
