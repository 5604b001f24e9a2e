import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { StealthWay } from "../../../generated/outputs.js";
import { grouped } from "../../panel/format";
import { SelectField } from "../../ui/choices";
import { NumberField } from "../../ui/NumberField";
import { Dot, INKS } from "./showing";
import { nameOf, play, playWay, type Result, replay } from "./state";

const PAGE = 20;
const RISK = "Seconds in the open near a cone, each counted from 1 at its edge to 0 at 3 m";

const ORDERS: Record<string, { label: string; by(way: StealthWay): number }> = {
  quick: { label: "Quickest first", by: (way) => way.seconds },
  slow: { label: "Slowest first", by: (way) => -way.seconds },
  safe: { label: "Safest first", by: (way) => way.risk },
  risky: { label: "Riskiest first", by: (way) => -way.risk },
};

/** The fastest, the safest and every other solution, each of which can be replayed. */
export function Ways({ report, fastest, safest }: Result) {
  const best = [
    [fastest, INKS.fastest],
    [safest, INKS.safest],
  ] as const;
  return (
    <>
      <Table label="The best solutions">
        {best.map(
          ([line, ink]) =>
            line && (
              <Row
                key={line.label}
                way={line.way}
                isPlaying={replay.value === line}
                onPlay={() => play(line)}
              >
                <Dot ink={ink} /> {line.label}
              </Row>
            ),
        )}
      </Table>
      {report.found > 1 && <AllWays ways={report.solutions} />}
    </>
  );
}

function AllWays({ ways }: { ways: StealthWay[] }) {
  const [order, count] = [useSignal("quick"), useSignal(PAGE)];
  const by = ORDERS[order.value]?.by ?? (() => 0);
  const shown = [...ways].sort((a, b) => by(a) - by(b)).slice(0, count.value);
  const playing = replay.value?.way;
  const playNumber = (number: number) => {
    const way = ways.find((each) => each.number === number - 1);
    if (!way) throw new Error("no solution has that number");
    playWay(way);
  };
  return (
    <details>
      <summary>All {grouped(ways.length)} solutions</summary>
      <div class="fields two">
        <SelectField
          label="Order"
          value={order.value}
          choices={Object.entries(ORDERS).map(([value, { label }]) => ({ value, label }))}
          onCommit={(chosen) => (order.value = chosen)}
        />
        <NumberField
          label="Replay number"
          isWhole
          value={(playing?.number ?? -1) + 1}
          onCommit={playNumber}
        />
      </div>
      <Table label="All solutions">
        {shown.map((way) => (
          <Row key={way.number} way={way} isPlaying={playing === way} onPlay={() => playWay(way)}>
            {nameOf(way)}
          </Row>
        ))}
      </Table>
      {shown.length < ways.length && (
        <button type="button" class="outlined" onClick={() => (count.value += 5 * PAGE)}>
          Show more
        </button>
      )}
    </details>
  );
}

function Table({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <table class="entities" aria-label={label}>
      <thead>
        <tr>
          <th scope="col">Replay</th>
          <th scope="col">Time</th>
          <th scope="col" title={RISK}>
            Risk
          </th>
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

interface RowProps {
  way: StealthWay;
  isPlaying: boolean;
  onPlay(): void;
  children: ComponentChildren;
}

function Row({ way, isPlaying, onPlay, children }: RowProps) {
  return (
    <tr class={isPlaying ? "playing" : undefined} onClick={onPlay}>
      <th scope="row">
        <button type="button" class="clipped" aria-current={isPlaying}>
          {children}
        </button>
      </th>
      <td>{way.seconds.toFixed(1)} s</td>
      <td title={RISK}>{way.risk.toFixed(1)}</td>
    </tr>
  );
}
