import { EntityTable } from "../panel/EntityTable";
import { stale } from "../state/run";
import { Dialog } from "../ui/Dialog";
import { CombatPlots } from "./CombatPlots";
import { FilterFields } from "./FilterFields";
import { FilterNote } from "./FilterNote";
import { FinishPlot, FunnelPlot, OutcomePlot } from "./plots";
import { crowd, showsFigures } from "./state";
import "./figures.css";

function close() {
  showsFigures.value = false;
}

export function FiguresDialog() {
  const report = crowd.value;
  return (
    <Dialog
      title={stale.value ? "Plots, from before your last change" : "Plots"}
      class="figures"
      onClose={close}
    >
      <FilterFields />
      <div class="answers">
        <FilterNote />
        {report?.summary.agents ? (
          <>
            <div class="plots">
              <OutcomePlot {...report} />
              <FinishPlot {...report} />
              <FunnelPlot {...report} />
            </div>
            {report.summary.combat && (
              <CombatPlots {...report.summary.combat} agents={report.summary.agents} />
            )}
            <EntityTable summary={report.summary} isWide onGo={close} />
          </>
        ) : (
          <p class="note">No player matches the filter.</p>
        )}
      </div>
    </Dialog>
  );
}
