import { Download } from "lucide-preact";
import type { BattleReport, Combatant } from "../../../generated/outputs.js";
import { grouped } from "../../panel/format";
import { saveBlob } from "../../state/download";
import { Chart } from "../../ui/Chart";
import { NoSolution } from "../SolverControls";
import type { Answer } from "./state";

/** Rounds of the winning line that are listed. */
const MOST_ROUNDS = 100;

export function Outcome({ report, judgement, graph, spread, file }: Answer) {
  const { best_rounds: rounds, found, paths, found_rounds: wins, spreads } = report;
  const [least, most] = [wins[0]?.[0], wins.at(-1)?.[0]];
  const figures = [
    [report.is_fewest ? "Fewest rounds" : "Fewest rounds found", rounds ?? "–"],
    ["States explored", grouped(report.explored)],
    ...(paths > 1 ? [["Searches that won", `${grouped(found)} of ${grouped(paths)}`]] : []),
    ...(least === most ? [] : [["Their rounds", `${least} to ${most}`]]),
  ];
  return (
    <>
      <div class="control">
        <dl class="headline grow">
          {figures.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <button
          type="button"
          onClick={() => saveBlob(new Blob([file], { type: "image/svg+xml" }), "fight.svg")}
        >
          <Download /> Download SVG
        </button>
      </div>
      <NoSolution verdict={report.verdict} />
      <h3>Explored states</h3>
      <Chart label="Explored states" svg={graph} />
      <h3>{grouped(spreads[0]?.samples ?? 0)} fights in each of three ways</h3>
      <p class="judgement">{judgement}.</p>
      <Chart label="Spread of outcomes" svg={spread} />
      {report.line.length > 0 && <Line {...report} />}
    </>
  );
}

function blows(side: Combatant[], targets: (number | null)[], opponents: Combatant[]) {
  const each = targets.flatMap((target, at) =>
    target === null ? [] : `${side[at]?.name} → ${opponents[target]?.name}`,
  );
  return each.join(", ") || "–";
}

function Line({ line, party, enemies }: BattleReport) {
  return (
    <>
      <h3>
        The winning line{line.length > MOST_ROUNDS && `, to round ${MOST_ROUNDS}`}. It picks the enemies'
        targets too.
      </h3>
      <table class="line">
        <thead>
          <tr>
            <th scope="col">Round</th>
            <th scope="col">The party hits</th>
            <th scope="col">The enemies hit</th>
          </tr>
        </thead>
        <tbody>
          {line.slice(0, MOST_ROUNDS).map((round, at) => (
            <tr key={at}>
              <th scope="row">{at + 1}</th>
              <td>{blows(party, round.party_targets, enemies)}</td>
              <td>{blows(enemies, round.enemy_targets, party)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
