import { MoveVertical, Plus, RotateCw } from "lucide-preact";
import { Spots } from "../findings/Spots";
import { marks } from "./painter";

const placed = ([x, y]: [number, number]) => ({ left: `${x}px`, top: `${y}px` });

/** The editor's handles, labels and marquee. The canvas below takes the pointer. */
export function Marks() {
  const { handles, labels, marquee } = marks.value;
  return (
    <div class="marks" aria-hidden="true">
      <Spots />
      {marquee && <Marquee from={marquee[0]} to={marquee[1]} />}
      {labels.map(({ at, text, ink }, index) => (
        <span key={index} class="mark-label" data-ink={ink} style={placed(at)}>
          {text}
        </span>
      ))}
      {handles.map(({ at, kind, hot }, index) => (
        <span key={index} class="handle" data-kind={kind} data-hot={hot} style={placed(at)}>
          {kind === "lift" && <MoveVertical />}
          {kind === "new_point" && <Plus />}
          {kind === "turn" && <RotateCw />}
        </span>
      ))}
    </div>
  );
}

function Marquee({ from, to }: Record<"from" | "to", [number, number]>) {
  const corner = placed([Math.min(from[0], to[0]), Math.min(from[1], to[1])]);
  const size = { width: `${Math.abs(to[0] - from[0])}px`, height: `${Math.abs(to[1] - from[1])}px` };
  return <div class="marquee" style={{ ...corner, ...size }} />;
}
